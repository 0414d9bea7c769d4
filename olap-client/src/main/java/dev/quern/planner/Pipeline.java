package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The stage that is being built for a stream of rows. An exchange finishes it, and goes on in a stage that reads it.
 *
 * <p>The layout says, in terms of column ids, what each position of the batches holds at this point.
 */
final class Pipeline {
    /** Where finished stages go. */
    interface Stages {
        /** Returns the new stage's id. */
        int add(Input input, List<Step> steps, Output output, double estimatedRows);
    }

    private final Stages stages;
    private final List<Step> steps = new ArrayList<>();
    private final List<Input.JoinFilter> joinFilters = new ArrayList<>();
    private Input input;
    private List<Expr> layout;

    /** The column that each field of the scan is; none if the input takes no join filters. */
    private List<Expr> filterable;

    private boolean runsOnce;

    Pipeline(Stages stages, Input input, List<Expr> layout, List<Expr> filterable) {
        this.stages = stages;
        this.input = input;
        this.layout = layout;
        this.filterable = filterable;
        this.runsOnce = input instanceof Input.Rows;
        if (input instanceof Input.Scan scan) {
            evaluates(scan.filters());
        }
    }

    /** Whether one copy of the steps sees every row. */
    boolean runsOnce() {
        return runsOnce;
    }

    List<Expr> layout() {
        return layout;
    }

    List<DataType> types() {
        return steps.isEmpty() ? input.types() : steps.get(steps.size() - 1).types();
    }

    /** The expression with each column id replaced by its position in the layout. */
    static Expr bind(Expr expression, List<Expr> layout) {
        return expression.mapColumns(id -> position(id, layout));
    }

    static int position(int id, List<Expr> layout) {
        for (int i = 0; i < layout.size(); i++) {
            if (layout.get(i) instanceof Column column && column.index() == id) {
                return i;
            }
        }
        throw new IllegalStateException("column " + id + " is not among " + layout);
    }

    /** Adds a step that keeps the layout, or after which the caller sets it. */
    void add(Step step) {
        steps.add(step);
        if (step instanceof Step.Filter filter) {
            evaluates(List.of(filter.condition()));
        } else if (step instanceof Step.Project project) {
            evaluates(project.columns());
        } else if (step instanceof Step.Join join) {
            evaluates(List.of(join.residual()));
        }
    }

    /** A scan may or may not apply a join filter, so those of later joins must not decide whether these fail. */
    private void evaluates(List<Expr> expressions) {
        if (expressions.stream().anyMatch(Conditions::canFail)) {
            filterable = List.of();
        }
    }

    void layOut(List<Expr> columns) {
        layout = columns;
    }

    void filter(List<Expr> conjuncts) {
        if (!conjuncts.isEmpty()) {
            add(new Step.Filter(bind(Conditions.and(conjuncts), layout), types()));
        }
    }

    /** Makes the batches hold exactly these expressions. */
    void project(List<Expr> expressions) {
        if (expressions.equals(layout)) {
            return;
        }
        List<Expr> bound = new ArrayList<>(expressions.size());
        boolean onlyArranges = true;
        for (Expr expression : expressions) {
            bound.add(bind(expression, layout));
            onlyArranges &= expression instanceof Column;
        }
        if (onlyArranges && !steps.isEmpty() && steps.get(steps.size() - 1) instanceof Step.Project previous) {
            steps.remove(steps.size() - 1);
            bound.replaceAll(column -> previous.columns().get(((Column) column).index()));
        }
        add(new Step.Project(bound));
        layout = expressions;
    }

    /** Drops the other columns, as is due before rows are held or sent. */
    void retain(BitSet ids) {
        project(Columns.among(layout, ids));
    }

    /** Has the scan drop the rows that an inner join on this key will, if the key comes straight from it. */
    void offerJoinFilter(Expr probeKey, int buildStage, int buildColumn) {
        int field = filterable.indexOf(probeKey);
        if (field >= 0) {
            joinFilters.add(new Input.JoinFilter(field, buildStage, buildColumn));
        }
    }

    /** Sends the rows on to a new stage, which becomes the one being built. */
    void exchange(Output output, double estimatedRows) {
        input = new Input.FromStage(finish(output, estimatedRows), types());
        steps.clear();
        filterable = List.of();
        runsOnce = output instanceof Output.Gather;
    }

    /** Returns the stage's id. */
    int finish(Output output, double estimatedRows) {
        Input complete = input instanceof Input.Scan scan ? scan.withJoinFilters(joinFilters) : input;
        return stages.add(complete, List.copyOf(steps), output, estimatedRows);
    }
}
