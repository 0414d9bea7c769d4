package dev.quern.statement;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.Operator;
import dev.quern.plan.Output;
import dev.quern.planner.PlannedJob;
import dev.quern.planner.Planner;
import dev.quern.planner.PlannerOptions;
import dev.quern.sql.Relation;
import dev.quern.table.StagedWrite;
import dev.quern.table.WrittenChunk;
import dev.quern.task.Job;
import dev.quern.task.Runner;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * What one statement or load runs with. Its caller closes the memory account.
 *
 * @param chunkBytes the largest chunk that a write makes
 * @param zoneRows the rows in each zone of those chunks
 */
public record Execution(
        Runner runner,
        PlannerOptions options,
        long chunkBytes,
        int zoneRows,
        MemoryAccount memory,
        Cancellation cancellation,
        JobMetrics metrics) {

    /**
     * Runs the rows, which have exactly the types of the write's fields, into new chunks in the write's layout, and
     * commits them, with any old rows that the write must store again. The caller closes the write.
     *
     * @return the chunks of the new rows
     */
    public List<WrittenChunk> write(Relation rows, StagedWrite write) {
        return write(planWrite(rows, write), write);
    }

    /** The same, with a last step before the commit, which may throw to prevent it. */
    public List<WrittenChunk> write(Relation rows, StagedWrite write, Consumer<StagedWrite> beforeCommit) {
        return commit(runner.write(job(planWrite(rows, write))), write, beforeCommit);
    }

    PlannedJob planWrite(Relation rows, StagedWrite write) {
        return Planner.plan(
                WrittenRows.arranged(rows, write), new Output.Write(write.target(chunkBytes, zoneRows)), options);
    }

    List<WrittenChunk> write(PlannedJob planned, StagedWrite write) {
        return commit(runner.write(job(planned)), write, unused -> {});
    }

    /** Finishes a write whose new rows are in these chunks, and returns them. */
    List<WrittenChunk> commit(List<WrittenChunk> added, StagedWrite write, Consumer<StagedWrite> beforeCommit) {
        List<WrittenChunk> chunks = new ArrayList<>();
        write.oldRows(added)
                .ifPresent(old ->
                        chunks.addAll(runner.write(job(planWrite(WrittenRows.of(old, write.fields()), write)))));
        chunks.addAll(added);
        beforeCommit.accept(write);
        cancellation.check();
        write.commit(chunks);
        return added;
    }

    PlannedJob planQuery(Relation rows) {
        return Planner.plan(rows, new Output.Gather(), options);
    }

    /** Returns the number of rows. */
    long query(PlannedJob planned, Consumer<Batch> consumer) {
        AtomicLong rows = new AtomicLong();
        runner.query(job(planned), new Operator() {
            @Override
            public boolean push(Batch batch) {
                cancellation.check();
                rows.addAndGet(batch.rowCount());
                consumer.accept(batch);
                return true;
            }

            @Override
            public void finish() {}
        });
        return rows.get();
    }

    private Job job(PlannedJob planned) {
        return new Job(planned.plan(), planned.sources(), memory, cancellation, metrics);
    }
}
