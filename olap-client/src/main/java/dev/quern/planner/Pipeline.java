package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The stages that are being built for a stream of rows: one, or after a union one for each input, which all get the
 * further steps. An exchange finishes them, and goes on in a stage that reads them.
 */
final class Pipeline {
    /** Where finished stages go. */
    interface Stages {
        /** Returns the new stage's id. */
        int add(Input input, List<Step> steps, Output output, double estimatedRows);
    }

    private static final class Branch {
        final Input input;
        final List<Step> steps = new ArrayList<>();
        final List<Input.JoinFilter> joinFilters = new ArrayList<>();

        /** The field of the scan that each column is, while a join filter may still be added. */
        Map<Expr, Integer> filterable = Map.of();

        Branch(Input input) {
            this.input = input;
        }

        /** A scan may or may not apply a join filter, so those of later joins must not decide whether these fail. */
        void evaluates(List<Expr> expressions) {
            if (!filterable.isEmpty() && expressions.stream().anyMatch(Conditions::canFail)) {
                filterable = Map.of();
            }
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
                steps.add(step);
                evaluates(step.expressions());
            }
        }
    }

    private final Stages stages;
    private final List<Branch> branches = new ArrayList<>();
    private Layout layout;
    private boolean runsOnce;

    /** Rows that agree on these values are in the same partition; empty if that is not so of any. */
    private List<Expr> partitioning = List.of();

    Pipeline(Stages stages, Input input, List<Expr> layout) {
        this.stages = stages;
        this.layout = new Layout(layout);
        this.runsOnce = input instanceof Input.Rows || input instanceof Input.Recursion;
        branches.add(new Branch(input));
    }

    /** Lets the scan, whose fields are these columns, take join filters. */
    void acceptJoinFilters(List<Expr> fields) {
        Branch scan = branches.get(0);
        scan.filterable = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            scan.filterable.put(fields.get(i), i);
        }
        scan.evaluates(((Input.Scan) scan.input).filters());
    }

    /** Whether one copy of the steps sees every row. */
    boolean runsOnce() {
        return runsOnce;
    }

    Layout layout() {
        return layout;
    }

    List<DataType> types() {
        Branch any = branches.get(0);
        return any.steps.isEmpty()
                ? any.input.types()
                : any.steps.get(any.steps.size() - 1).types();
    }

    /** Adds a step that keeps the layout, or after which the caller sets it. */
    void add(Step step) {
        branches.forEach(branch -> branch.add(step));
    }

    void layOut(List<? extends Expr> columns) {
        layout = new Layout(columns);
    }

    /** Gives the positions other names, under which they can still take join filters. */
    void rename(List<Expr> columns) {
        for (Branch branch : branches) {
            Map<Expr, Integer> renamed = new HashMap<>();
            for (int i = 0; i < columns.size(); i++) {
                Integer field = branch.filterable.get(layout.expressions().get(i));
                if (field != null) {
                    renamed.put(columns.get(i), field);
                }
            }
            branch.filterable = renamed;
        }
        layOut(columns);
    }

    /** Adds the rows of another pipeline, which have the same types. */
    void append(Pipeline other) {
        branches.addAll(other.branches);
        runsOnce = false;
        partitioning = List.of();
    }

    void filter(List<Expr> conjuncts) {
        if (!conjuncts.isEmpty()) {
            add(new Step.Filter(layout.bind(Conditions.and(conjuncts)), types()));
        }
    }

    /** Makes the batches hold exactly these expressions. */
    void project(List<Expr> expressions) {
        if (!expressions.equals(layout.expressions())) {
            add(new Step.Project(expressions.stream()
                    .map(expression -> layout.has(expression)
                            ? new Column(layout.position(expression), expression.type())
                            : layout.bind(expression))
                    .toList()));
            layOut(expressions);
        }
    }

    /** Makes them hold the columns that have these ids and the expressions, each once, and nothing else. */
    void retain(BitSet ids, List<Expr> expressions) {
        List<Expr> bare = expressions.stream().filter(Column.class::isInstance).toList();
        project(Layout.distinct(layout.among(Columns.union(ids, Columns.of(bare))), expressions));
    }

    /** Has the scan drop the rows that a join on this key will, if the key comes straight from it. */
    void offerJoinFilter(Expr probeKey, int buildStage, int buildColumn) {
        for (Branch branch : branches) {
            Integer field = branch.filterable.get(probeKey);
            if (field != null) {
                branch.joinFilters.add(new Input.JoinFilter(field, buildStage, buildColumn));
            }
        }
    }

    /** Brings the rows that agree on these values, which the layout has, to one copy of the further steps. */
    void partition(List<Expr> keys, double estimatedRows) {
        if (!runsOnce && (partitioning.isEmpty() || !keys.containsAll(partitioning))) {
            exchange(keys.isEmpty() ? new Output.Gather() : new Output.Hash(layout.positions(keys)), estimatedRows);
            partitioning = keys;
        }
    }

    /** Sends the rows on to a new stage, which becomes the one being built. */
    void exchange(Output output, double estimatedRows) {
        Input input = new Input.FromStages(
                branches.stream()
                        .map(branch -> finish(branch, output, estimatedRows / branches.size()))
                        .toList(),
                types());
        branches.clear();
        branches.add(new Branch(input));
        runsOnce = output instanceof Output.Gather;
        partitioning = List.of();
    }

    /** Returns the id of the one stage that has all the rows. */
    int finish(Output output, double estimatedRows) {
        if (branches.size() > 1) {
            exchange(new Output.Gather(), estimatedRows);
        }
        return finish(branches.get(0), output, estimatedRows);
    }

    private int finish(Branch branch, Output output, double estimatedRows) {
        Input complete =
                branch.input instanceof Input.Scan scan ? scan.withJoinFilters(branch.joinFilters) : branch.input;
        return stages.add(complete, List.copyOf(branch.steps), output, estimatedRows);
    }
}
