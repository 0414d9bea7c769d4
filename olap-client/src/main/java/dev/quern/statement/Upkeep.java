package dev.quern.statement;

import dev.quern.table.ChunkSplit;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What follows a write's commit: any compaction that is due, and then any reclaiming of files. */
final class Upkeep {
    private static final int MAX_ATTEMPTS = 3;

    private final Warehouse warehouse;
    private final Execution execution;
    private final Consumer<String> notices;

    Upkeep(Warehouse warehouse, Execution execution, Consumer<String> notices) {
        this.warehouse = warehouse;
        this.execution = execution;
        this.notices = notices;
    }

    /** Never fails, since the write has been committed. What is left undone is still due after the next one. */
    void after(TableName name) {
        attempt("compact", name, this::compact);
        reclaim(name);
    }

    /** The second half alone, after a commit that should leave the chunks as they are. */
    void reclaim(TableName name) {
        attempt("vacuum", name, table -> {
            table.reclaimIfDue(execution.retention(), execution.cancellation()::check);
            warehouse.reclaimLeftovers(execution.cancellation()::check);
        });
    }

    private void attempt(String verb, TableName name, Consumer<Table> work) {
        try {
            execution.cancellation().check();
            warehouse.findTable(name).ifPresent(work);
        } catch (RuntimeException | OutOfMemoryError thrown) {
            QuernException failure = QuernException.from(thrown);
            if (failure.code() != ErrorCode.WRITE_CONFLICT && failure.code() != ErrorCode.CANCELLED) {
                notices.accept("the write is committed, but Quern could not %s table \"%s\" afterwards: %s"
                        .formatted(verb, name, failure.getMessage()));
            }
        }
    }

    /** After a conflict it leaves out the chunks that changed, or rows that others keep updating would starve it. */
    private void compact(Table found) {
        Table table = found;
        List<ChunkSplit> chosen = new CompactionPolicy(table.snapshot().splits(), execution.chunkBytes()).overdue();
        for (int attempt = 1; !chosen.isEmpty(); attempt++) {
            try {
                new Compaction(execution.aside()).rewrite(table, chosen);
                return;
            } catch (QuernException failure) {
                if (failure.code() != ErrorCode.WRITE_CONFLICT || attempt == MAX_ATTEMPTS) {
                    throw failure;
                }
            }
            Optional<Table> now = warehouse.findTable(table.name());
            table = now.orElse(table);
            chosen = now.isEmpty() ? List.of() : unchanged(chosen, table);
        }
    }

    private static List<ChunkSplit> unchanged(List<ChunkSplit> before, Table now) {
        Map<Optional<String>, Long> ghosts =
                before.stream().collect(Collectors.toMap(ChunkSplit::location, ChunkSplit::ghostRows));
        return now.snapshot().splits().stream()
                .filter(chunk -> ghosts.getOrDefault(chunk.location(), -1L) == chunk.ghostRows())
                .toList();
    }
}
