package dev.quern.statement;

import dev.quern.table.ChunkCheck;
import dev.quern.table.ChunkSplit;
import dev.quern.table.ChunkStore;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Verifies the current snapshot of a table: its metadata, every chunk and deletion vector, and its key. */
public final class Checker {
    private static final Set<ErrorCode> FAULTS =
            Set.of(ErrorCode.DAMAGED_DATA, ErrorCode.IO_ERROR, ErrorCode.NOT_SUPPORTED);

    private final Warehouse warehouse;
    private final ChunkStore store;
    private final Execution execution;

    /** By message, since the vectors of many chunks may lie in one file. */
    private final Map<String, QuernException> faults = Collections.synchronizedMap(new TreeMap<>());

    private long rows;
    private List<ChunkSplit> chunks = List.of();

    /** For one check. Footers, manifests and vectors that this process has read already are not read again. */
    public Checker(Warehouse warehouse, ChunkStore store, Execution execution) {
        this.warehouse = warehouse;
        this.store = store;
        this.execution = execution;
    }

    public CheckResult check(TableName name) {
        if (warehouse.isAttached(name)) {
            throw new QuernException(
                    ErrorCode.WRONG_OBJECT_TYPE,
                    "\"%s\" is attached, and Quern has no checksums of files that others write".formatted(name));
        }
        noting(() -> verify(warehouse.table(name)));
        long bytes = chunks.stream().mapToLong(ChunkSplit::storedBytes).sum();
        return new CheckResult(rows, chunks.size(), bytes, List.copyOf(faults.values()));
    }

    private void verify(Table table) {
        TableSnapshot snapshot = table.snapshot();
        chunks = snapshot.splits();
        rows = snapshot.liveRows();
        chunks.parallelStream()
                .forEach(chunk -> noting(() -> ChunkCheck.verify(
                        chunk, snapshot.fields(), store, execution.memory(), execution.cancellation()::check)));
        if (faults.isEmpty()) {
            new Keys(execution).findRepeated(table).ifPresent(key -> note(new QuernException(
                    ErrorCode.DAMAGED_DATA,
                    "more than one row of table \"%s\" has the primary key %s".formatted(table.name(), key))));
        }
        noting(table::sources);
    }

    private void noting(Runnable step) {
        try {
            step.run();
        } catch (QuernException | UncheckedIOException e) {
            QuernException failure = QuernException.from(e);
            if (!FAULTS.contains(failure.code())) {
                throw failure;
            }
            note(failure);
        }
    }

    private void note(QuernException fault) {
        faults.put(fault.describe(), fault);
    }
}
