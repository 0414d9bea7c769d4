package dev.quern.planner;

import static java.util.Objects.requireNonNull;

import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.table.TableSource;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stages of a plan while it is being built. A subplan is built after all its readers, when it is known which of its
 * columns they need; until then they name it by its number.
 */
final class StageList implements Pipeline.Stages {
    private final List<Stage> stages = new ArrayList<>();
    private final List<Long> estimatedRows = new ArrayList<>();
    private final List<TableSource> sources = new ArrayList<>();

    /** By subplan: the position among its stage's columns of each output that is read. */
    private final TreeMap<Integer, Map<Integer, Integer>> unbuilt = new TreeMap<>();

    private final Map<Integer, Integer> stageOfSubplan = new HashMap<>();

    /** Builds the stage that broadcasts some outputs of a subplan, and returns its id. */
    interface SubplanBuilder {
        int build(int subplan, List<Integer> outputs);
    }

    int addSource(TableSource source) {
        sources.add(source);
        return sources.size() - 1;
    }

    Input.Shared readSubplan(int subplan, List<Integer> outputs, List<DataType> types) {
        unbuilt.computeIfAbsent(subplan, unused -> new LinkedHashMap<>());
        return new Input.Shared(
                subplan, outputs.stream().map(output -> column(subplan, output)).toList(), types);
    }

    private int column(int subplan, int output) {
        Map<Integer, Integer> columns = unbuilt.computeIfAbsent(subplan, unused -> new LinkedHashMap<>());
        return columns.computeIfAbsent(output, unused -> columns.size());
    }

    @Override
    public int add(Input input, List<Step> steps, Output output, double rows) {
        stages.add(new Stage(stages.size(), input, steps, output)
                .withScalars(scalar ->
                        new Expr.Scalar(scalar.stage(), column(scalar.stage(), scalar.column()), scalar.type())));
        estimatedRows.add(Math.round(rows));
        return stages.size() - 1;
    }

    /** The stage that was added last is the job's result. */
    PlannedJob finish(SubplanBuilder builder, PlannerOptions options) {
        int result = stages.size() - 1;
        // A subplan reads only those with lower numbers.
        while (!unbuilt.isEmpty()) {
            Map.Entry<Integer, Map<Integer, Integer>> next = unbuilt.pollLastEntry();
            stageOfSubplan.put(
                    next.getKey(),
                    builder.build(next.getKey(), List.copyOf(next.getValue().keySet())));
        }
        List<Stage> linked = stageOfSubplan.isEmpty()
                ? List.copyOf(stages)
                : stages.stream().map(this::link).toList();
        return new PlannedJob(
                new JobPlan(linked, result, options.context(), options.execution()),
                List.copyOf(sources),
                List.copyOf(estimatedRows));
    }

    private Stage link(Stage stage) {
        Input input = stage.input();
        if (input instanceof Input.Shared shared) {
            input = new Input.Shared(stageOf(shared.stage()), shared.columns(), shared.types());
        } else if (input instanceof Input.Recursion rounds) {
            input = new Input.Recursion(stageOf(rounds.start()), rounds.step(), rounds.distinct(), rounds.types());
        }
        return new Stage(stage.id(), input, stage.steps(), stage.output())
                .withScalars(scalar -> new Expr.Scalar(stageOf(scalar.stage()), scalar.column(), scalar.type()));
    }

    private int stageOf(int subplan) {
        return requireNonNull(stageOfSubplan.get(subplan));
    }
}
