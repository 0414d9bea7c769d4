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
 * @param outputStage the reduce stage, or the one map stage if the job has no reducers
 * @param splitters the encoded rows at which a range output is cut, if there are several reducers
 * @param memoryLimit the most that one task may hold, if its heap allows
 * @param parts of the broadcasts that earlier jobs wrote
 */
record TaskPlan(
        JobPlan plan,
        List<MapStage> maps,
        int outputStage,
        int reducers,
        byte[] splitters,
        long memoryLimit,
        List<TaskInputs.Part> parts) {
    /** The bounds are those of its scan's fields, if it has one. */
    record MapStage(int id, List<ColumnBounds> bounds) {}

    Stage output() {
        return plan.stage(outputStage);
    }

    List<ColumnBounds> bounds(Stage scan) {
        return maps.stream()
                .filter(map -> map.id() == scan.id())
                .findFirst()
                .orElseThrow()
                .bounds();
    }

    /** The step that merges the maps' states into fewer of the same form, if they emit states. */
    Step.@Nullable Aggregate combiner() {
        return reducers > 0
                        && !output().steps().isEmpty()
                        && output().steps().get(0) instanceof Step.Aggregate merge
                        && plan.stage(maps.get(0).id()).output() instanceof Output.Hash
                        && merge.calls().stream().allMatch(AggregateCall::merging)
                ? new Step.Aggregate(merge.keyTypes(), merge.calls(), Step.Aggregate.Phase.PARTIAL)
                : null;
    }
}
