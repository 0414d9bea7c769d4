package dev.quern.planner;

import dev.quern.cost.Parallelism;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.QueryContext;

/**
 * What a plan depends on besides its query.
 *
 * @param joinFilters whether scans are told which keys their joins can match
 * @param broadcastBytes the largest estimate of a join side that is broadcast rather than partitioned
 * @param broadcastChosen whether the user set that, so that it holds on any runner
 * @param groupBytes the most that the values of one group may take
 */
public record PlannerOptions(
        QueryContext context,
        ExecutionOptions execution,
        boolean joinFilters,
        long broadcastBytes,
        boolean broadcastChosen,
        long groupBytes,
        Parallelism parallelism) {
    /** What the operators of a task have in a container of the default size. */
    private static final long TASK_MEMORY = 1000L << 20;

    /** The usual limits for operators that have so much memory. */
    public static long broadcastBytesIn(long memory) {
        return memory / 5;
    }

    public static long groupBytesIn(long memory) {
        return memory / 2;
    }

    /** With no more than fits a MapReduce task. */
    PlannerOptions forTasks() {
        return new PlannerOptions(
                context,
                execution,
                joinFilters,
                broadcastChosen ? broadcastBytes : Math.min(broadcastBytes, broadcastBytesIn(TASK_MEMORY)),
                broadcastChosen,
                Math.min(groupBytes, groupBytesIn(TASK_MEMORY)),
                parallelism);
    }

    public PlannerOptions with(Parallelism other) {
        return new PlannerOptions(
                context,
                execution.withThreads(other.mostThreads()),
                joinFilters,
                broadcastBytes,
                broadcastChosen,
                groupBytes,
                other);
    }
}
