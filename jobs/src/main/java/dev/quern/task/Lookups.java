package dev.quern.task;

import static java.util.Objects.requireNonNull;

import dev.quern.join.BuildSide;
import dev.quern.join.Crew;
import dev.quern.join.KeyFilter;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.shuffle.Spool;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The build sides and key filters of one stage, made once from its broadcasts and shared by all its threads. */
final class Lookups implements AutoCloseable {
    private static final int MIN_PARALLEL_ROWS = 2 * Batch.DEFAULT_ROWS;

    private final MemoryAccount memory;
    private final BuildSide[] buildsByStep;
    private final KeyFilter[] keyFilters;

    private record Build(long rows, Runnable action) {}

    /** The inputs are the stage's broadcasts, by id. */
    Lookups(JobPlan plan, Stage stage, Map<Integer, Spool> inputs, OperatorContext context) {
        List<Input.JoinFilter> joinFilters = stage.input() instanceof Input.Scan scan ? scan.joinFilters() : List.of();

        this.memory = context.memory().child();
        this.buildsByStep = new BuildSide[stage.steps().size()];
        this.keyFilters = new KeyFilter[joinFilters.size()];
        MemoryAccount tables = memory.capped(context.lookupAllowance());
        Crew crew = Workers.crew(plan.options().threads());
        List<Build> builds = new ArrayList<>();
        for (int i = 0; i < buildsByStep.length; i++) {
            int step = i;
            if (stage.steps().get(i) instanceof Step.Join join && inputs.containsKey(join.buildStage())) {
                Spool rows = requireNonNull(inputs.get(join.buildStage()));
                builds.add(new Build(
                        rows.rows(),
                        () -> buildsByStep[step] = BuildSide.of(join, rows, tables, memory, context, crew)));
            }
        }
        builds.sort(Comparator.comparingLong(Build::rows).reversed());
        for (int i = 0; i < keyFilters.length; i++) {
            int index = i;
            Input.JoinFilter filter = joinFilters.get(i);
            if (filter.summary() != null) {
                keyFilters[i] = KeyFilter.ofSummary(filter, context.query(), memory);
            } else {
                Spool rows = requireNonNull(inputs.get(filter.buildStage()));
                builds.add(new Build(
                        rows.rows(), () -> keyFilters[index] = KeyFilter.of(filter, rows, context.query(), memory)));
            }
        }
        boolean small = builds.stream().mapToLong(Build::rows).sum() < MIN_PARALLEL_ROWS;
        (small ? Crew.ALONE : crew)
                .forEach(builds.size(), i -> builds.get(i).action().run());
    }

    BuildSide build(int step) {
        return buildsByStep[step];
    }

    boolean anySpilled() {
        return Stream.of(buildsByStep).anyMatch(build -> build != null && build.isSpilled());
    }

    /** In the order of the scan's join filters. */
    List<KeyFilter> keyFilters() {
        return List.of(keyFilters);
    }

    @Override
    public void close() {
        memory.close();
    }
}
