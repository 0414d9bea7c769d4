package dev.quern.planner;

import dev.quern.expression.Expressions;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.plan.Step;
import dev.quern.plan.Step.Aggregate.Phase;
import dev.quern.sql.Relation.Measure;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * The steps and exchanges of one aggregate node.
 *
 * <p>DISTINCT measures take two groupings. The first is by the keys and the distinct arguments, which leaves each
 * argument once a group, and carries the plain measures along as states. The second is by the keys alone.
 *
 * <p>Grouping sets copy the states of the finest groups, not the rows, once for each set.
 */
final class Grouping {
    private static final double MANY_GROUPS = 100_000;

    /** So many groups spread evenly enough over the partitions. */
    private static final double SPREAD_GROUPS = 1_000;

    /** Up to so many values, a sketch of their number lists them all. */
    private static final double SKETCHED_ROWS = 512;

    /** So many groups are merged faster in partitions that fit the processor's cache, even by one thread. */
    private static final double UNCACHED_GROUPS = 1_000_000;

    private final StageBuilder builder;
    private final Node.Aggregate node;
    private final List<Measure> measures = new ArrayList<>();
    private final List<Expr> columns;

    /** The different argument lists of the DISTINCT measures. */
    private final List<List<Expr>> distinctArguments = new ArrayList<>();

    /** The DISTINCT measures that count bits, whose words the first grouping fills. */
    private final List<Measure> bitmaps = new ArrayList<>();

    /** Leaves out the measures that are not needed. */
    Grouping(StageBuilder builder, Node.Aggregate node, BitSet needed) {
        this.builder = builder;
        this.node = node;
        this.columns = new ArrayList<>(node.keyColumns());
        for (int i = 0; i < node.measures().size(); i++) {
            Expr.Column column = node.measureColumns().get(i);
            Measure measure = node.measures().get(i);
            if (needed.get(column.index())) {
                columns.add(column);
                measures.add(measure);
                if (measure.distinct()) {
                    Columns.intern(distinctArguments, DistinctBitmaps.keysOf(measure));
                }
                if (DistinctBitmaps.countsBits(measure)) {
                    Columns.intern(bitmaps, measure);
                }
            }
        }
    }

    /** Emits at least {@code enough} of the groups, which may be fewer than all only if there are no measures. */
    Pipeline build(long enough) {
        if (columns.isEmpty()) {
            return builder.literalRows(new Node.Rows(List.of(List.of()), List.of()), new BitSet());
        }

        return IndexCount.of(builder, node, measures, columns).orElseGet(() -> aggregate(enough));
    }

    private Pipeline aggregate(long enough) {
        List<Expr> keys = new ArrayList<>(node.keys());
        distinctArguments.forEach(keys::addAll);
        double firstGroups = Math.min(builder.estimator.groups(keys), builder.rows(node.input()));
        // Few groups would each have their plain states split over very many distinct values.
        boolean plainApart = !distinctArguments.isEmpty()
                && measures.stream().anyMatch(measure -> !measure.distinct())
                && firstGroups > Math.max(MANY_GROUPS, 16 * builder.rows(node));
        boolean expands = plainApart || distinctArguments.size() > 1;
        List<Measure> plain = measures.stream()
                .filter(measure -> !measure.distinct())
                .map(measure ->
                        expands && measure.arguments().isEmpty() ? measure.over(List.of(Expr.Literal.TRUE)) : measure)
                .toList();
        // Expansion blanks columns, so then the plain measures cannot share theirs with a distinct argument.
        Set<Expr> shared = Set.copyOf(expands ? List.of() : keys);
        List<Expr> others = plain.stream()
                .flatMap(measure -> measure.arguments().stream())
                .filter(argument -> !shared.contains(argument))
                .distinct()
                .toList();
        List<Expr> inputs = Columns.concat(keys, others);
        int firstBit = inputs.size();
        bitmaps.forEach(bitmap -> inputs.add(bitmap.arguments().get(1)));
        Layout arguments = new Layout(expands ? others : inputs);
        List<AggregateCall> calls = plain.stream()
                .map(measure -> call(
                        measure,
                        arguments.positions(measure.arguments()).stream()
                                .map(position -> position + (expands ? keys.size() : 0))
                                .toList()))
                .collect(Collectors.toCollection(ArrayList::new));
        for (int bit = firstBit; bit < inputs.size(); bit++) {
            calls.add(call(Measure.of(AggregateFunction.BIT_OR, inputs.get(bit)), List.of(bit)));
        }

        Pipeline pipeline = builder.build(node.input(), Columns.of(inputs));
        pipeline.project(inputs);
        if (builder.stages.serial && firstGroups > UNCACHED_GROUPS) {
            pipeline.allowPartitions();
        }
        boolean together = node.sets().isEmpty() && pipeline.isPartitionedBy(node.keys());
        pipeline.keepKeys(node.keys(), node.sets().isEmpty() ? node.keyColumns() : List.of());
        if (!together
                && node.sets().isEmpty()
                && distinctArguments.isEmpty()
                && (statesOutweighRows() || (enough == Long.MAX_VALUE && wideRowsSeldomRepeat()))) {
            // A constant, such as a separator, need not travel with each row.
            pipeline.project(Columns.concat(
                    keys,
                    others.stream()
                            .filter(other -> !(other instanceof Expr.Literal))
                            .toList()));
            pipeline.exchange(new Output.Hash(Columns.range(0, keys.size())), builder.rows(node.input()));
            pipeline.project(inputs);
            together = true;
        }
        if (expands) {
            pipeline.add(forEachDistinctList(pipeline.types(), keys.size(), firstBit, plainApart));
        } else if (enough != Long.MAX_VALUE) {
            pipeline.add(new Step.FirstKeys(enough, pipeline.types()));
        }
        if (!node.sets().isEmpty()) {
            calls = forEachSet(pipeline, Columns.types(keys), calls, firstGroups);
            // States that hold every value get no smaller by being merged before the exchange.
            if (distinctArguments.isEmpty()
                    && !pipeline.runsOnce()
                    && measures.stream().anyMatch(measure -> measure.function().isHolistic())) {
                pipeline.exchange(new Output.Hash(Columns.range(0, keys.size())), builder.rows(node));
                together = true;
            }
        }
        if (!distinctArguments.isEmpty()) {
            // Partitions by the keys alone serve both groupings, which saves an exchange.
            boolean byKeys = builder.rows(node) >= SPREAD_GROUPS && node.sets().isEmpty() && !together;
            group(
                    pipeline,
                    together,
                    Columns.types(keys),
                    byKeys ? node.keys().size() : keys.size(),
                    calls,
                    Phase.INTERMEDIATE,
                    firstGroups);
            together |= byKeys;
            calls = overDistinctRows(AggregateCall.merging(calls, keys.size()));
        }
        group(
                pipeline,
                together,
                Columns.types(node.keys()),
                node.keys().size(),
                calls,
                Phase.FINAL,
                builder.rows(node));
        pipeline.layOut(columns);
        pipeline.assumePartitionedBy(node.keyColumns());
        return pipeline;
    }

    /** Whether partial states would hold nearly every row, so that making them and taking them apart is wasted. */
    private boolean statesOutweighRows() {
        double groups = builder.rows(node);
        return !node.keys().isEmpty()
                && measures.stream()
                        .map(Measure::function)
                        .anyMatch(function -> function == AggregateFunction.STRING_AGG
                                || (function.isHolistic() && groups > MANY_GROUPS / 4)
                                || (function == AggregateFunction.APPROX_COUNT_DISTINCT
                                        && groups >= SPREAD_GROUPS
                                        && builder.rows(node.input()) < groups * SKETCHED_ROWS));
    }

    /** Whether a partial DISTINCT would copy wide rows once more, and drop few of them. */
    private boolean wideRowsSeldomRepeat() {
        return measures.isEmpty()
                && LoneRows.hasWideKeys(node)
                && node.keys().stream()
                        .anyMatch(key -> builder.estimator.countedValues(key)
                                >= builder.estimator.estimate(node.input()).unfilteredRows() / 3);
    }

    private static AggregateCall call(Measure measure, List<Integer> inputs) {
        return new AggregateCall(
                measure.function(), measure.parameters(), Columns.types(measure.arguments()), inputs, false);
    }

    /** One copy of each row for each list of distinct arguments. The plain measures see only the first, or one of their own. */
    private Step.Expand forEachDistinctList(List<DataType> types, int plainStart, int firstBit, boolean plainApart) {
        IntPredicate isPlain = i -> i >= plainStart && i < firstBit;
        List<Step.Project> projections = new ArrayList<>();
        if (plainApart) {
            projections.add(new Step.Project(keeping(types, i -> i < node.keys().size() || isPlain.test(i))));
        }
        for (List<Expr> arguments : distinctArguments) {
            int start = startOf(arguments);
            boolean first = projections.isEmpty();
            projections.add(new Step.Project(keeping(
                    types,
                    i -> i < node.keys().size()
                            || (i >= start && i < start + arguments.size())
                            || (i >= firstBit
                                    && DistinctBitmaps.keysOf(bitmaps.get(i - firstBit))
                                            .equals(arguments))
                            || (first && isPlain.test(i)))));
        }
        return new Step.Expand(projections);
    }

    /** Leaves states in the pipeline, and returns the calls that merge them. */
    private List<AggregateCall> forEachSet(
            Pipeline pipeline, List<DataType> keyTypes, List<AggregateCall> calls, double finestGroups) {
        pipeline.add(new Step.Aggregate(keyTypes, calls, Phase.PARTIAL));
        pipeline.expect(finestGroups);
        List<DataType> types = pipeline.types();
        List<Step.Project> copies = new ArrayList<>();
        List<Step.Project> totals = new ArrayList<>();
        for (BitSet set : node.sets()) {
            List<Expr> copy = keeping(types, i -> i >= node.keys().size() || set.get(i));
            copy.set(0, Expressions.integer(copies.size()));
            copies.add(new Step.Project(copy));
            if (set.cardinality() == 1) {
                List<Expr> total = keeping(types, i -> i >= keyTypes.size());
                total.set(0, copy.get(0));
                totals.add(new Step.Project(total.stream()
                        .map(column -> column.mapColumns(i -> i - keyTypes.size()))
                        .toList()));
            }
        }
        pipeline.add(new Step.Expand(copies));
        if (!totals.isEmpty()) {
            // A grand total has a row even if nothing else has: an aggregate without keys gives it the empty states.
            Pipeline empty = new Pipeline(
                    builder.stages,
                    new Draft(new Input.Rows(Columns.types(pipeline.layout().expressions()), List.of())),
                    List.of());
            empty.add(new Step.Aggregate(List.of(), calls, Phase.PARTIAL));
            empty.add(new Step.Expand(totals));
            pipeline.append(empty);
        }
        return AggregateCall.merging(calls, keyTypes.size());
    }

    /** The columns at the positions that pass the test, and NULL at the others. */
    private static List<Expr> keeping(List<DataType> types, IntPredicate kept) {
        List<Expr> row = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            row.add(kept.test(i) ? new Expr.Column(i, types.get(i)) : new Expr.Literal(Value.NULL, types.get(i)));
        }
        return row;
    }

    /** The calls of the second grouping, in the order of the measures. The first one's plain states precede its words. */
    private List<AggregateCall> overDistinctRows(List<AggregateCall> merges) {
        Iterator<AggregateCall> plain = merges.iterator();
        List<AggregateCall> words = merges.subList(merges.size() - bitmaps.size(), merges.size());
        List<AggregateCall> calls = new ArrayList<>();
        for (Measure measure : measures) {
            List<Expr> arguments = measure.arguments();
            if (DistinctBitmaps.countsBits(measure)) {
                calls.add(call(
                        measure.over(arguments.subList(1, 2)),
                        words.get(bitmaps.indexOf(measure)).inputs()));
            } else if (measure.distinct()) {
                calls.add(call(measure, Columns.range(startOf(arguments), arguments.size())));
            } else {
                calls.add(plain.next());
            }
        }
        return calls;
    }

    /** Where a list of distinct arguments lies among the keys of the first grouping. */
    private int startOf(List<Expr> arguments) {
        int start = node.keys().size();
        for (List<Expr> earlier : distinctArguments.subList(0, distinctArguments.indexOf(arguments))) {
            start += earlier.size();
        }
        return start;
    }

    /** {@code together} says that the rows of each group already reach one copy of the steps. If not, they are partitioned by the first {@code partitionKeys} keys. */
    private static void group(
            Pipeline pipeline,
            boolean together,
            List<DataType> keyTypes,
            int partitionKeys,
            List<AggregateCall> calls,
            Phase last,
            double estimatedRows) {
        if (together || pipeline.runsOnce()) {
            pipeline.add(new Step.Aggregate(keyTypes, calls, last));
            pipeline.expect(estimatedRows);
            return;
        }
        pipeline.add(new Step.Aggregate(keyTypes, calls, Phase.PARTIAL));
        pipeline.exchange(
                keyTypes.isEmpty() ? new Output.Gather() : new Output.Hash(Columns.range(0, partitionKeys)),
                estimatedRows);
        pipeline.add(new Step.Aggregate(keyTypes, AggregateCall.merging(calls, keyTypes.size()), last));
    }
}
