package dev.quern.planner;

import dev.quern.expression.ConditionRange;
import dev.quern.plan.Expr;
import dev.quern.plan.Output;
import dev.quern.plan.SortKey;
import dev.quern.plan.Step;
import dev.quern.plan.WindowFunction;
import dev.quern.sql.Relation.Ordering;
import dev.quern.sql.Relation.WindowUse;
import dev.quern.vector.LongRange;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** The steps and exchanges of the nodes that depend on the order of rows: sorts, limits and windows. */
final class Sorting {
    /** Rows that cannot exceed this many batches are sorted by the client alone, which is quicker than sampling and partitioning them. */
    private static final int FEW_BATCHES = 16;

    /** A row that enters the best of its group moves up to this many others. */
    private static final int MAX_PLACES = 128;

    /** Each thread holds up to this many keys, and cannot spill them. */
    private static final int MAX_FIRST_KEYS = 10_000;

    private final StageBuilder builder;
    private final BitSet needed;

    Sorting(StageBuilder builder, BitSet needed) {
        this.builder = builder;
        this.needed = needed;
    }

    Pipeline build(Node.Passing node) {
        if (node instanceof Node.Window window) {
            return window(window, List.of());
        }
        return node instanceof Node.Limit limit ? limit(limit) : sort((Node.Sort) node, Long.MAX_VALUE);
    }

    /** Emits at least the first {@code limit} rows, in order. */
    private Pipeline sort(Node.Sort sort, long limit) {
        Pipeline pipeline = holding(sort.input(), sort.mentions());
        sort(pipeline, sort.input(), sort.keys(), limit);
        return pipeline;
    }

    private Pipeline holding(Node input, List<Expr> expressions) {
        Pipeline pipeline = builder.build(input, needed, expressions);
        pipeline.retain(needed, expressions);
        return pipeline;
    }

    private void sort(Pipeline pipeline, Node input, List<Ordering> order, long limit) {
        List<SortKey> keys = pipeline.layout().sortKeys(order);
        Step step = new Step.Sort(keys, limit, pipeline.types());
        double few = (double) FEW_BATCHES * builder.options.execution().batchRows();
        boolean dropsMost = limit != Long.MAX_VALUE && (double) limit <= Math.max(few, builder.rows(input) / 16);
        if (dropsMost) {
            pipeline.offerTop(order.get(0));
        }
        if (!pipeline.runsOnce()) {
            // Sorting on both sides of the exchange pays only if the first drops most rows.
            if (dropsMost) {
                pipeline.add(step);
            }
            boolean many = (double) limit > few && new RowLimits(builder.estimator).maxRows(input) > few;
            pipeline.exchange(
                    many ? new Output.Range(keys) : new Output.Gather(), Math.min(builder.rows(input), (double) limit));
        }
        pipeline.add(step);
    }

    private Pipeline limit(Node.Limit limit) {
        Pipeline pipeline = limit.input() instanceof Node.Sort sort
                ? sort(sort, limit.end())
                : limit.input() instanceof Node.Aggregate groups
                                && groups.measures().isEmpty()
                                && groups.sets().isEmpty()
                                && limit.end() <= MAX_FIRST_KEYS
                        ? new Grouping(builder, groups, needed).build(limit.end())
                        : builder.build(limit.input(), needed);
        if (!pipeline.runsOnce()) {
            pipeline.retain(needed, List.of());
            if (limit.end() != Long.MAX_VALUE) {
                pipeline.add(new Step.Limit(0, limit.end(), pipeline.types()));
            }
            pipeline.exchange(new Output.Gather(), Math.min(builder.rows(limit.input()), (double) limit.end()));
        }
        pipeline.add(new Step.Limit(limit.offset(), limit.count(), pipeline.types()));
        return pipeline;
    }

    /** The conjuncts are those that its rows must pass next. */
    Pipeline window(Node.Window window, List<Expr> conjuncts) {
        List<Expr> defined = Columns.among(window.defined(), needed);
        if (defined.isEmpty()) {
            return builder.build(window.input(), needed);
        }
        List<WindowUse> uses = new Layout(window.defined())
                .positions(defined).stream().map(window.uses()::get).toList();
        Pipeline pipeline = holding(
                window.input(),
                uses.stream().flatMap(use -> use.expressions().stream()).toList());
        Layout layout = pipeline.layout();
        List<Expr> partition = window.partition();
        pipeline.keepKeys(partition, partition);
        long places = places(uses, defined, conjuncts);
        List<Ordering> within = window.order().stream()
                .filter(key -> !partition.contains(key.value()))
                .toList();
        if (places <= MAX_PLACES && !within.isEmpty()) {
            pipeline.add(new Step.Contenders(
                    layout.positions(partition),
                    layout.sortKeys(within).get(0),
                    (int) Math.max(1, places),
                    pipeline.types()));
        }
        if (partition.isEmpty() && !window.order().isEmpty()) {
            sort(pipeline, window.input(), window.order(), Long.MAX_VALUE);
        }
        pipeline.partition(partition, builder.rows(window));
        if (!partition.isEmpty()) {
            List<Ordering> order = Columns.concat(
                    partition.stream()
                            .map(key -> new Ordering(key, false, false))
                            .toList(),
                    within);
            pipeline.add(new Step.Sort(layout.sortKeys(order), Long.MAX_VALUE, pipeline.types()));
        }
        List<Expr> columns = Columns.concat(layout.expressions(), defined);
        pipeline.add(new Step.Window(
                layout.positions(partition),
                layout.sortKeys(window.order()),
                uses.stream()
                        .map(use -> new Step.Window.Call(use.function(), layout.positions(use.arguments())))
                        .toList(),
                Columns.types(columns)));
        pipeline.layOut(columns);
        return pipeline;
    }

    /** How many of the first rows of each partition matter. */
    private static long places(List<WindowUse> uses, List<Expr> columns, List<Expr> conjuncts) {
        if (!uses.stream()
                .map(WindowUse::function)
                .allMatch(List.of(WindowFunction.ROW_NUMBER, WindowFunction.RANK)::contains)) {
            return Long.MAX_VALUE;
        }
        return conjuncts.stream()
                .filter(conjunct ->
                        columns.stream().anyMatch(column -> conjunct.columns().equals(column.columns())))
                .map(ConditionRange::of)
                .filter(Objects::nonNull)
                .mapToLong(LongRange::high)
                .min()
                .orElse(Long.MAX_VALUE);
    }
}
