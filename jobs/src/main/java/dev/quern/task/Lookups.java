package dev.quern.task;

import dev.quern.join.JoinTable;
import dev.quern.join.KeyFilter;
import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/** The join tables and key filters of one stage, built once from its broadcasts and shared by all its threads. */
final class Lookups implements AutoCloseable {
    private static final int MIN_PARALLEL_ROWS = 2 * Batch.DEFAULT_ROWS;

    private final MemoryAccount memory;
    private final JoinTable[] tablesByStep;
    private final KeyFilter[] keyFilters;

    private record Build(long rows, Runnable action) {}

    Lookups(JobPlan plan, Stage stage, IntFunction<List<Batch>> broadcasts, MemoryAccount statementMemory) {
        List<Input.JoinFilter> joinFilters = stage.input() instanceof Input.Scan scan ? scan.joinFilters() : List.of();
        this.memory = statementMemory.child();
        this.tablesByStep = new JoinTable[stage.steps().size()];
        this.keyFilters = new KeyFilter[joinFilters.size()];

        List<Build> builds = new ArrayList<>();
        for (int i = 0; i < tablesByStep.length; i++) {
            if (stage.steps().get(i) instanceof Step.Join join
                    && plan.stage(join.buildStage()).output() instanceof Output.Broadcast) {
                int step = i;
                List<Batch> rows = broadcasts.apply(join.buildStage());
                List<DataType> types = plan.stage(join.buildStage()).outputTypes();
                builds.add(new Build(
                        Batch.totalRows(rows), () -> tablesByStep[step] = new JoinTable(join, rows, types, memory)));
            }
        }
        builds.sort(Comparator.comparingLong(Build::rows).reversed());
        for (int i = 0; i < keyFilters.length; i++) {
            int index = i;
            Input.JoinFilter filter = joinFilters.get(i);
            List<Batch> rows = broadcasts.apply(filter.buildStage());
            DataType type = plan.stage(filter.buildStage()).outputTypes().get(filter.buildColumn());
            builds.add(new Build(
                    Batch.totalRows(rows),
                    () -> keyFilters[index] = new KeyFilter(rows, filter.buildColumn(), type, memory)));
        }
        int threads = builds.stream().mapToLong(Build::rows).sum() < MIN_PARALLEL_ROWS
                ? 1
                : plan.options().threads();
        new Workers(() -> {}).forEach(builds.size(), threads, i -> {
            builds.get(i).action().run();
            return true;
        });
    }

    JoinTable table(int step) {
        return tablesByStep[step];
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
