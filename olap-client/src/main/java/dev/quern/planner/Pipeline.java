package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.SortKey;
import dev.quern.plan.Step;
import dev.quern.sql.Relation;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The stages that are being built for a stream of rows: one, or after a union one for each input, which all get the
 * further steps. An exchange finishes them, and goes on in a stage that reads them.
 */
final class Pipeline {
    private final StageList stages;
    private final List<Draft> drafts = new ArrayList<>();
    private Layout layout;
    private KeyFlow keyFlow = new KeyFlow();
    private boolean runsOnce;

    /** Rows that agree on these values are in the same partition; empty if that is not so of any. */
    private List<Expr> partitioning = List.of();

    Pipeline(StageList stages, Draft first, List<Expr> layout) {
        this.stages = stages;
        this.layout = new Layout(layout);
        this.runsOnce = stages.serial || first.input instanceof Input.Rows || first.input instanceof Input.Recursion;
        drafts.add(first);
    }

    /** Whether one copy of the steps sees every row. */
    boolean runsOnce() {
        return runsOnce;
    }

    Layout layout() {
        return layout;
    }

    KeyFlow keyFlow() {
        return keyFlow;
    }

    List<DataType> types() {
        return drafts.get(0).types();
    }

    /** Adds a step that keeps the layout, or after which the caller sets it. */
    void add(Step step) {
        drafts.forEach(draft -> draft.add(step));
        keyFlow.evaluates(step.expressions());
        if (step instanceof Step.Limit
                || step instanceof Step.FirstKeys
                || (step instanceof Step.Sort sort && sort.limit() != Long.MAX_VALUE)) {
            keyFlow.dropTargets();
        }
    }

    /** Estimates the rows after the steps so far. The inputs of a union keep their proportions. */
    void expect(double rows) {
        double before = 0;
        for (Draft draft : drafts) {
            before += draft.lastRows();
        }
        for (Draft draft : drafts) {
            draft.expect(before > 0 ? rows * draft.lastRows() / before : rows / drafts.size());
        }
    }

    /** Has the next grouping partition its rows even on one thread. */
    void allowPartitions() {
        runsOnce &= !stages.serial;
    }

    void layOut(List<? extends Expr> columns) {
        layout = new Layout(columns);
    }

    /** Keeps what is known of some columns' keys under other names, and forgets the rest. */
    void keepKeys(List<? extends Expr> columns, List<? extends Expr> names) {
        KeyFlow kept = new KeyFlow();
        kept.adopt(keyFlow, columns, names);
        keyFlow = kept;
    }

    /** Adds the rows of another pipeline, which has the same layout. */
    void append(Pipeline other) {
        drafts.addAll(other.drafts);
        keyFlow.adopt(other.keyFlow, layout.expressions(), layout.expressions());
        keyFlow.dropSources();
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

    /** Tells the scans of these stages that a top-N follows, if its first key comes straight from them. */
    void offerTop(Relation.Ordering key) {
        for (KeyFlow.Target target : keyFlow.targets(key.value())) {
            if (drafts.contains(target.scan()) && target.scan().streams() && target.value() instanceof Column) {
                target.scan().top = List.of(new SortKey(target.field(), key.descending(), key.nullsFirst()));
            }
        }
    }

    /** Whether the rows that agree on these values reach one copy of the further steps. */
    boolean isPartitionedBy(List<Expr> keys) {
        return runsOnce || (!partitioning.isEmpty() && keys.containsAll(partitioning));
    }

    /** Says that they do. */
    void assumePartitionedBy(List<? extends Expr> keys) {
        partitioning = List.copyOf(keys);
    }

    /** Makes sure that they do. The layout has the values. */
    void partition(List<Expr> keys, double estimatedRows) {
        if (!isPartitionedBy(keys)) {
            exchange(keys.isEmpty() ? new Output.Gather() : new Output.Hash(layout.positions(keys)), estimatedRows);
            partitioning = keys;
        }
    }

    /** Sends the rows on to a new stage, which becomes the one being built. */
    void exchange(Output output, double estimatedRows) {
        expect(estimatedRows);
        goOnFrom(new Input.FromStages(
                drafts.stream()
                        .map(draft -> stages.add(draft, output, draft.lastRows()))
                        .toList(),
                types()));
        expect(estimatedRows);
        runsOnce = output instanceof Output.Gather;
    }

    /** Broadcasts the rows, and goes on from there. Returns the id of the stage that does. */
    int hold(double estimatedRows) {
        int stage = finish(new Output.Broadcast(), estimatedRows);
        goOnFrom(new Input.Shared(stage, Columns.range(0, types().size()), types()));
        expect(estimatedRows);
        runsOnce = stages.serial;
        return stage;
    }

    private void goOnFrom(Input input) {
        drafts.clear();
        drafts.add(new Draft(input));
        partitioning = List.of();
    }

    /** Returns the id of the one stage that has all the rows. */
    int finish(Output output, double estimatedRows) {
        if (drafts.size() > 1) {
            exchange(new Output.Gather(), estimatedRows);
        }
        return stages.add(drafts.get(0), output, estimatedRows);
    }
}
