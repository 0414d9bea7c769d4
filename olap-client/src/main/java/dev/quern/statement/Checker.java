package dev.quern.statement;

import dev.quern.table.ChunkCheck;
import dev.quern.table.ChunkSplit;
import dev.quern.table.ChunkStore;
import dev.quern.table.Ghosts;
import dev.quern.table.Moment;
import dev.quern.table.Table;
import dev.quern.table.TableHistory;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.VectorFiles;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Verifies a table: its metadata, every chunk and deletion vector, and its key. */
public final class Checker {
    private static final Set<ErrorCode> FAULTS =
            Set.of(ErrorCode.DAMAGED_DATA, ErrorCode.IO_ERROR, ErrorCode.NOT_SUPPORTED);

    private final Warehouse warehouse;
    private final ChunkStore store;
    private final Execution execution;

    /** By message, since chunks and snapshots share files. */
    private final Map<String, QuernException> faults = Collections.synchronizedMap(new TreeMap<>());

    private final Set<String> seenFiles = new HashSet<>();
    private long rows;
    private List<ChunkSplit> chunks = List.of();

    /** Which snapshots to verify. */
    public enum Reach {
        CURRENT,
        ALL_KEPT
    }

    /** For one check. Footers, manifests and vectors that this process has read already are not read again. */
    public Checker(Warehouse warehouse, ChunkStore store, Execution execution) {
        this.warehouse = warehouse;
        this.store = store;
        this.execution = execution;
    }

    public CheckResult check(TableName name, Reach reach) {
        if (warehouse.isAttached(name)) {
            throw new QuernException(
                    ErrorCode.WRONG_OBJECT_TYPE,
                    "\"%s\" is attached, and Quern has no checksums of files that others write".formatted(name));
        }
        noting(() -> {
            Table table = warehouse.table(name);
            noting(() -> verifyCurrent(table));
            noting(table::sources);
            TableHistory history = warehouse.history(table);
            // Listing the snapshots verifies their archive.
            List<TableHistory.Entry> entries = history.entries();
            if (reach == Reach.ALL_KEPT) {
                entries.forEach(entry -> noting(() -> verifyPast(history, entry)));
            }
        });
        long bytes = chunks.stream().mapToLong(ChunkSplit::storedBytes).sum();
        return new CheckResult(rows, chunks.size(), bytes, List.copyOf(faults.values()));
    }

    private void verifyCurrent(Table table) {
        chunks = table.snapshot().splits();
        rows = table.snapshot().liveRows();
        verifyFiles(table.snapshot());
        if (faults.isEmpty()) {
            new Keys(execution)
                    .findRepeated(table)
                    .ifPresent(key -> note(new QuernException(
                            ErrorCode.DAMAGED_DATA,
                            "more than one row of table \"%s\" has the primary key %s".formatted(table.name(), key))));
        }
    }

    private void verifyPast(TableHistory history, TableHistory.Entry entry) {
        execution.cancellation().check();
        try {
            verifyFiles(history.snapshot(new Moment.OfVersion(entry.version())));
        } catch (QuernException failure) {
            // It may have been reclaimed since it was listed.
            if (failure.code() != ErrorCode.UNKNOWN_SNAPSHOT) {
                throw failure;
            }
        }
    }

    private void verifyFiles(TableSnapshot snapshot) {
        List<ChunkSplit> unseen = snapshot.splits().stream()
                .filter(chunk -> seenFiles.add(chunk.handle().location()))
                .toList();
        unseen.parallelStream()
                .forEach(chunk -> noting(() -> ChunkCheck.verify(
                        chunk, snapshot.fields(), store, execution.memory(), execution.cancellation()::check)));
        for (ChunkSplit chunk : snapshot.splits()) {
            if (chunk.handle().ghosts() instanceof Ghosts.Stored vector
                    && seenFiles.add(vector.location())
                    && faults.keySet().stream().noneMatch(fault -> fault.contains(vector.location()))) {
                noting(() -> VectorFiles.verify(vector, store));
            }
        }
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
