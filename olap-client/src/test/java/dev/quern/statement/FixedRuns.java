package dev.quern.statement;

import dev.quern.cost.Parallelism;
import dev.quern.cost.Rates;
import dev.quern.hadoop.ClusterCapacity;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.QueryContext;
import dev.quern.planner.PlannerOptions;
import dev.quern.sql.ParallelHint;
import dev.quern.table.ChunkStore;
import dev.quern.task.Runner;
import java.time.Duration;

/** The parts of an {@link Execution} whose jobs run on three threads of a given runner. */
final class FixedRuns {
    private static final Parallelism THREE =
            new Parallelism(Parallelism.Place.LOCAL, true, 3, Duration.ZERO, 3, 3, 8, 8, ParallelHint.NONE);

    static final PlannerOptions OPTIONS = new PlannerOptions(
            new QueryContext("UTC", 0, 0),
            new ExecutionOptions(3, 1000, true, true, true, true, false, Long.MAX_VALUE, ""),
            true,
            Long.MAX_VALUE,
            false,
            Long.MAX_VALUE,
            THREE);

    private FixedRuns() {}

    static Dispatcher dispatcher(ChunkStore store, Runner runner) {
        return new Dispatcher(
                new Machine(store, new Rates(null)),
                THREE,
                decision -> runner,
                threads -> ClusterCapacity.NONE,
                JobObserver.NONE);
    }
}
