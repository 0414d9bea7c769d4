package dev.quern.planner;

import dev.quern.plan.Expr.Column;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.SortKey;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** A stage that is being built. Its scan may still gain join filters after its steps are complete. */
final class Draft {
    final Input input;
    final List<Step> steps = new ArrayList<>();

    /** The estimated rows of its input, and after each step. */
    final List<Double> rows = new ArrayList<>(List.of(0.0));

    final List<Input.JoinFilter> joinFilters = new ArrayList<>();

    /** Whether its input names a subplan, which has no stage yet. */
    boolean readsSubplan;

    boolean finished;

    List<SortKey> top = List.of();

    Draft(Input input) {
        this.input = input;
    }

    List<DataType> types() {
        return steps.isEmpty() ? input.types() : steps.get(steps.size() - 1).types();
    }

    double lastRows() {
        return rows.get(steps.size());
    }

    /** Estimates the rows after the steps so far. */
    void expect(double estimate) {
        rows.set(steps.size(), estimate);
    }

    /** Whether its rows flow through all the steps so far while its input is still being read. */
    boolean streams() {
        return steps.stream()
                .noneMatch(step ->
                        step instanceof Step.Sort || step instanceof Step.Aggregate || step instanceof Step.Window);
    }

    void add(Step step) {
        if (step instanceof Step.Project project
                && !steps.isEmpty()
                && steps.get(steps.size() - 1) instanceof Step.Project previous
                && project.columns().stream().allMatch(Column.class::isInstance)) {
            steps.set(
                    steps.size() - 1,
                    new Step.Project(project.columns().stream()
                            .map(column -> previous.columns().get(((Column) column).index()))
                            .toList()));
        } else {
            rows.add(lastRows());
            steps.add(step);
        }
    }

    /** The stages that it reads, apart from subplans. */
    List<Integer> inputs() {
        List<Integer> inputs = new ArrayList<>(new Stage(0, input, steps, new Output.Gather()).buildInputs());
        joinFilters.forEach(filter -> inputs.add(filter.buildStage()));
        if (input instanceof Input.FromStages from) {
            inputs.addAll(from.stages());
        } else if (input instanceof Input.Shared shared && !readsSubplan) {
            inputs.add(shared.stage());
        }
        return inputs;
    }
}
