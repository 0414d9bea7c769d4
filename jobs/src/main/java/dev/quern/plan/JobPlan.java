package dev.quern.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A graph of stages, without cycles. A stage's id is its index.
 *
 * @param result the stage that gathers or writes the statement's rows
 */
public record JobPlan(List<Stage> stages, int result, QueryContext context, ExecutionOptions options) {
    public Stage stage(int id) {
        return stages.get(id);
    }

    public Stage last() {
        return stages.get(result);
    }

    /** Input files are worth a job only on their way into a table. */
    public boolean readsInputInTasks() {
        return last().output() instanceof Output.Write;
    }

    /** Whether a stage runs once for each partition of what it reads. */
    public boolean isReduce(Stage stage) {
        return stage.input() instanceof Input.FromStages from
                && !(stage(from.stages().get(0)).output() instanceof Output.Gather);
    }

    public JobPlan withThreads(int count) {
        return new JobPlan(stages, result, context, options.withThreads(count));
    }

    /** The same plan, with scans of chunks that skip their deletion vectors. */
    public JobPlan withFastScan() {
        return new JobPlan(stages, result, context, options.withFastScan());
    }

    /** The same plan, with these in place of the stages that have their ids. */
    public JobPlan withStages(List<Stage> others) {
        List<Stage> all = new ArrayList<>(stages);
        others.forEach(stage -> all.set(stage.id(), stage));
        return new JobPlan(List.copyOf(all), result, context, options);
    }

    /** The columns of a stage's output that join filters are made from. */
    public List<Integer> filteringColumns(Stage build) {
        return stages.stream()
                .flatMap(stage -> stage.input() instanceof Input.Scan scan ? scan.joinFilters().stream() : Stream.of())
                .filter(filter -> filter.buildStage() == build.id())
                .map(Input.JoinFilter::buildColumn)
                .distinct()
                .toList();
    }

    /** Whether a stage is the build side of a shuffle join, and must be complete before the other side is scanned. */
    public boolean filtersAheadOfShuffle(Stage build) {
        return build.output() instanceof Output.Hash && !filteringColumns(build).isEmpty();
    }

    /** The stages whose whole output a stage needs before it can start: broadcasts, and what its join filters name. */
    public List<Integer> broadcastInputs(Stage reader) {
        return Stream.concat(
                        reader.scalarInputs().stream(),
                        reader.buildInputs().stream()
                                .filter(id -> stage(id).output() instanceof Output.Broadcast
                                        || reader.filterInputs().contains(id)))
                .toList();
    }

    /** The stage that is partitioned like a reduce stage's input, for its first step to build on, if there is one. */
    public Optional<Stage> partitionedBuild(Stage reader) {
        return !reader.steps().isEmpty()
                        && reader.steps().get(0) instanceof Step.Join join
                        && stage(join.buildStage()).output() instanceof Output.Hash
                ? Optional.of(stage(join.buildStage()))
                : Optional.empty();
    }

    /** Every stage that a stage reads. */
    public List<Integer> inputs(Stage reader) {
        List<Integer> inputs = new ArrayList<>(broadcastInputs(reader));
        producers(reader).forEach(producer -> inputs.add(producer.id()));
        if (reader.input() instanceof Input.Shared shared) {
            inputs.add(shared.stage());
        } else if (reader.input() instanceof Input.Recursion recursion) {
            inputs.addAll(List.of(recursion.start(), recursion.step()));
        }
        return inputs;
    }

    /** The stages whose rows stream into a stage, after any that its partitions build on. */
    public List<Stage> producers(Stage reader) {
        return reader.input() instanceof Input.FromStages from
                ? Stream.concat(
                                partitionedBuild(reader).stream(),
                                from.stages().stream().map(this::stage))
                        .toList()
                : List.of();
    }
}
