package dev.quern.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as EXPLAIN shows it. These records are the JSON form, so their components' names are part of the product. What
 * was not asked for, or not measured, is null.
 *
 * @param result the id of the stage that gives or writes the statement's rows
 * @param stages in the order of their ids
 */
record PlanView(
        int result, List<StageView> stages, @Nullable Summary summary, Degree parallelism) {
    /**
     * @param distribution gather, broadcast, hash, range or write
     * @param output the same in words, with its keys
     * @param steps in the order in which rows pass them, starting with the input
     * @param scalarInputs the stages whose one row gives it constants
     */
    record StageView(
            int id,
            String side,
            String distribution,
            String output,
            List<String> columns,
            @Nullable Estimated estimated,
            @Nullable Actual actual,
            @Nullable HadoopJob hadoopJob,
            List<StepView> steps,
            List<Integer> scalarInputs) {}

    /** The time is that of one thread. */
    record Estimated(long rows, double ms, long spilledBytes) {}

    /** The time is summed over the threads. */
    record Actual(long rows, @Nullable Double ms, long bytes, long spilledBytes) {}

    record HadoopJob(long maps, long reducers, long localChunks, long shuffledBytes) {}

    /** The inputs are the stages whose rows it takes. */
    record StepView(
            String operator,
            String text,
            List<String> details,
            List<Integer> inputs,
            @Nullable Long estimatedRows,
            @Nullable Long actualRows,
            @Nullable Double actualMs,
            @Nullable ScanView scan) {}

    /** A run in this process that outlasts its estimate may be widened to more threads than its degree. */
    record Summary(double ms, @Nullable Integer widenedTo, List<String> jobIds, Funnel bytes) {}

    /** The tasks are null unless they were sized for the cluster. */
    record Degree(
            int degree,
            String runner,
            @Nullable Double serialMs,
            @Nullable Integer maps,
            @Nullable Integer reducers,
            List<String> reasons) {}

    StageView stage(int id) {
        return stages.get(id);
    }

    /** To the microsecond. */
    static double millis(long nanos) {
        return (double) Math.round((double) nanos / 1e3) / 1e3;
    }
}
