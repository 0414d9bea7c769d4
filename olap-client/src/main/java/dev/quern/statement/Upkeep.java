package dev.quern.statement;

import dev.quern.table.ChunkSplit;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.table.WriteTarget;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.function.Consumer;

/** What follows a write's commit: any compaction that is due, and then any reclaiming of files. */
public final class Upkeep {
    /** Bounds what one write pays for. Later writes do the rest. */
    private static final long MAX_BYTES = 512_000_000;

    /** Well below any real rate, so that a compaction ends before the statement's timeout. */
    private static final long BYTES_PER_MILLISECOND = 10_000;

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
            // A transaction leaves it until after its commit.
            warehouse.findTable(name).filter(table -> !table.isInTransaction()).ifPresent(work);
        } catch (RuntimeException | OutOfMemoryError thrown) {
            QuernException failure = QuernException.from(thrown);
            if (failure.code() != ErrorCode.WRITE_CONFLICT && failure.code() != ErrorCode.CANCELLED) {
                notices.accept("the write is committed, but Quern could not %s table \"%s\" afterwards: %s"
                        .formatted(verb, name, failure.getMessage()));
            }
        }
    }

    private void compact(Table table) {
        CompactionPolicy policy = new CompactionPolicy(table.snapshot().splits(), execution.chunkBytes());
        if (execution.dispatcher().compactor().offer(table.name()) && !policy.isFarBehind()) {
            return;
        }
        new Compaction(warehouse, execution.aside()).rewrite(table, policy.overdue(mostBytes(execution)));
    }

    private static long mostBytes(Execution execution) {
        return execution
                .cancellation()
                .timeLeft()
                .map(left -> Math.min(MAX_BYTES, left.toMillis() * BYTES_PER_MILLISECOND))
                .orElse(MAX_BYTES);
    }

    /** Whether a compaction in the background has work. While a table is quiet, that is worth it sooner. */
    public static boolean isDue(Table table, boolean quiet) {
        return !due(table, WriteTarget.MAX_CHUNK_BYTES, MAX_BYTES, quiet).isEmpty();
    }

    /** Rewrites what {@link #isDue}, and returns the number of its live rows. */
    public static long compactDue(Warehouse warehouse, Execution execution, TableName name, boolean quiet) {
        Table table = warehouse.table(name);
        List<ChunkSplit> due = due(table, execution.chunkBytes(), mostBytes(execution), quiet);
        new Compaction(warehouse, execution).rewrite(table, due);
        return due.stream().mapToLong(ChunkSplit::liveRows).sum();
    }

    private static List<ChunkSplit> due(Table table, long chunkBytes, long mostBytes, boolean quiet) {
        CompactionPolicy policy = new CompactionPolicy(table.snapshot().splits(), chunkBytes);
        return (quiet ? policy.eager() : policy).overdue(mostBytes);
    }
}
