package dev.quern.statement;

import dev.quern.cost.Parallelism;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.plan.Output;
import dev.quern.planner.PlannedJob;
import dev.quern.planner.Planner;
import dev.quern.planner.PlannerOptions;
import dev.quern.sql.ParallelHint;
import dev.quern.sql.Relation;
import dev.quern.table.StagedWrite;
import dev.quern.table.TableSnapshot;
import dev.quern.table.WriteTarget;
import dev.quern.table.WrittenChunk;
import dev.quern.vector.Batch;
import dev.quern.write.Written;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What one statement or load runs with. Its caller closes the memory account.
 *
 * @param chunkBytes the largest chunk that a write makes
 * @param zoneRows the rows in each zone of those chunks
 * @param retention how long a replaced snapshot is kept
 */
public record Execution(
        Dispatcher dispatcher,
        PlannerOptions options,
        long chunkBytes,
        int zoneRows,
        Duration retention,
        MemoryAccount memory,
        Cancellation cancellation,
        JobMetrics metrics) {

    /** The chunks of a write's new rows, and how many old rows these replaced by their keys. */
    record Committed(List<WrittenChunk> chunks, long replacedRows) {
        long rowCount() {
            return WrittenChunk.rowsIn(chunks);
        }
    }

    /**
     * Runs the rows, which have exactly the types of the write's fields, into new chunks in the write's layout, and
     * commits them, with any old rows that the write must store again. The caller closes the write.
     */
    Committed write(Relation rows, StagedWrite write) {
        return write(rows, write, OnDuplicate.FAIL, unused -> {});
    }

    /** The same, with a last step before the commit, which may throw to prevent it. */
    Committed write(Relation rows, StagedWrite write, OnDuplicate onDuplicate, Consumer<StagedWrite> beforeCommit) {
        List<WrittenChunk> added = write(planWrite(rows, write)).chunks();
        return new Committed(added, commit(added, write, onDuplicate, beforeCommit));
    }

    PlannedJob planWrite(Relation rows, StagedWrite write) {
        return plan(WrittenRows.arranged(rows, write), new Output.Write(target(write), null));
    }

    /** For rows that also name rows of the snapshot to delete, as {@link Output.Write} describes. */
    PlannedJob planChange(Relation rows, StagedWrite write, TableSnapshot changed) {
        List<String> chunks = changed.splits().stream()
                .map(chunk -> chunk.location().orElseThrow())
                .toList();
        return plan(
                rows.columns().size() == Output.Write.CHANGE_COLUMNS ? rows : WrittenRows.arranged(rows, write),
                new Output.Write(target(write), chunks));
    }

    private WriteTarget target(StagedWrite write) {
        WriteTarget target = write.target(chunkBytes, zoneRows);
        return options.execution().columnCache() ? target : target.uncached();
    }

    /** Runs the job of a write, and commits nothing. */
    Written write(PlannedJob planned) {
        return dispatcher.write(planned, this);
    }

    /** Finishes a write whose new rows are in these chunks. Returns how many old rows they replaced by their keys. */
    long commit(
            List<WrittenChunk> added, StagedWrite write, OnDuplicate onDuplicate, Consumer<StagedWrite> beforeCommit) {
        long replaced = 0;
        if (onDuplicate == OnDuplicate.IMPOSSIBLE) {
            write.keepKeys();
        } else {
            replaced = new Keys(this).enforce(write, added, onDuplicate);
        }
        List<WrittenChunk> chunks = new ArrayList<>();
        write.oldRows(added)
                .ifPresent(old -> chunks.addAll(write(planWrite(WrittenRows.of(old, write.fields()), write))
                        .chunks()));
        chunks.addAll(added);
        beforeCommit.accept(write);
        cancellation.check();
        write.commit(chunks);
        return replaced;
    }

    /** The same, for jobs whose counts are not those of the statement's plan. */
    public Execution aside() {
        return new Execution(
                dispatcher, options, chunkBytes, zoneRows, retention, memory, cancellation, new JobMetrics());
    }

    /** The same, under a statement's hint. */
    public Execution hinted(ParallelHint hint) {
        return hint.kind() == ParallelHint.Kind.NONE
                ? this
                : with(options.parallelism().with(hint));
    }

    /** The same, with jobs that stay in this process unless {@code runner=hadoop} forbids it. */
    Execution preferringLocal() {
        return with(options.parallelism().preferringLocal());
    }

    /** Whether its jobs are sure to run in this process. */
    boolean isLocal() {
        return options.parallelism().runner() == Parallelism.Place.LOCAL;
    }

    private Execution with(Parallelism parallelism) {
        return new Execution(
                dispatcher, options.with(parallelism), chunkBytes, zoneRows, retention, memory, cancellation, metrics);
    }

    private PlannedJob plan(Relation rows, Output output) {
        return Planner.plan(rows, output, options, dispatcher.surroundings(memory, cancellation));
    }

    PlannedJob planQuery(Relation rows) {
        return plan(rows, new Output.Gather());
    }

    /** Returns the number of rows. */
    long query(PlannedJob planned, Consumer<Batch> consumer) {
        AtomicLong rows = new AtomicLong();
        queryWhile(planned, batch -> {
            rows.addAndGet(batch.rowCount());
            consumer.accept(batch);
            return true;
        });
        return rows.get();
    }

    /** The consumer says whether it wants more. */
    void queryWhile(PlannedJob planned, Predicate<Batch> consumer) {
        dispatcher.query(planned, this, consumer);
    }
}
