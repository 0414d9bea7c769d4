package dev.quern.hadoop;

import dev.quern.plan.AggregateCall;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.type.ColumnBounds;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every task of one MapReduce job is told.
 *
 * @param outputStage the reduce stage, or the map stage itself if the job has no reducers
 * @param partitions how many a hash output is dealt into, for this job's reducers or the next job's
 * @param memoryLimit the most that one task may hold, if its heap allows
 * @param parts of the broadcasts that earlier jobs wrote
 */
record TaskPlan(
        JobPlan plan,
        int mapStage,
        int outputStage,
        int partitions,
        List<ColumnBounds> scanBounds,
        long memoryLimit,
        List<TaskInputs.Part> parts) {

    Stage map() {
        return plan.stage(mapStage);
    }

    Stage output() {
        return plan.stage(outputStage);
    }

    int reducers() {
        if (outputStage == mapStage) {
            return 0;
        }
        return map().output() instanceof Output.Hash ? partitions : 1;
    }

    /** The step that merges the map stage's states into fewer of the same form, if it emits states. */
    Step.@Nullable Aggregate combiner() {
        return reducers() > 0
                        && !output().steps().isEmpty()
                        && output().steps().get(0) instanceof Step.Aggregate merge
                        && map().output() instanceof Output.Hash
                        && merge.calls().stream().allMatch(AggregateCall::merging)
                ? new Step.Aggregate(merge.keyTypes(), merge.calls(), Step.Aggregate.Phase.PARTIAL)
                : null;
    }
}
