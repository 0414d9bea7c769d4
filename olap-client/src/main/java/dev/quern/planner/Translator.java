package dev.quern.planner;

import static java.util.Objects.requireNonNull;

import dev.quern.expression.Evaluator;
import dev.quern.expression.Expressions;
import dev.quern.expression.Simplifier;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.QueryContext;
import dev.quern.plan.SortKey;
import dev.quern.plan.Step.Join.Kind;
import dev.quern.sql.Relation;
import dev.quern.sql.Relation.Measure;
import dev.quern.sql.Reusable;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Turns a relation into nodes, with column ids of their own. Expressions are simplified, subqueries become joins, and a
 * column that only renames or repeats another is replaced by it, so that nothing hides a join or a filter from later passes.
 */
final class Translator {
    private final Map<Integer, Column> translations = new HashMap<>();
    private final Map<Reusable, Supplier<Subplans.Reading>> readings = new HashMap<>();
    private final Set<Reusable> correlated = new HashSet<>();
    private final QueryContext context;
    private final Estimator estimator;
    private final Subplans subplans;
    private final PartitionTotals totals;

    Translator(QueryContext context, Estimator estimator, Subplans subplans) {
        this.context = context;
        this.estimator = estimator;
        this.subplans = subplans;
        this.totals = new PartitionTotals(estimator, subplans);
    }

    /** Sorts are dropped unless {@code ordered} says that something depends on the order of the rows. */
    Node translate(Relation relation, boolean ordered) {
        if (relation instanceof Relation.Scan scan) {
            List<Column> columns = define(scan.columns());
            estimator.defineScan(scan, columns);
            return new Node.Scan(scan, columns, List.of());
        } else if (relation instanceof Relation.Rows rows) {
            return new Node.Rows(
                    rows.rows().stream()
                            .map(row -> row.stream().map(this::constant).toList())
                            .toList(),
                    define(rows.columns()));
        } else if (relation instanceof Relation.Filter filter) {
            Node input = translate(filter.input(), ordered);
            return Node.Filter.over(input, Conditions.split(rewrite(filter.condition())));
        } else if (relation instanceof Relation.Project project) {
            return compute(translate(project.input(), ordered), project.expressions(), project.columns());
        } else if (relation instanceof Relation.Extend extend) {
            return compute(translate(extend.input(), ordered), extend.expressions(), extend.added());
        } else if (relation instanceof Relation.Join join) {
            Node left = translate(join.left(), false);
            Node right = translate(join.right(), false);
            return join(
                    join.kind(),
                    left,
                    Expr.Literal.TRUE,
                    right,
                    Conditions.split(rewrite(join.condition())),
                    List.of());
        } else if (relation instanceof Relation.Summary summary) {
            Node input = translate(summary.input(), ordered);
            return inOrderOf(input, ordered, summary(input, rewrite(summary.reached()), aggregate(summary.row())));
        } else if (relation instanceof Relation.Exists exists) {
            Node input = translate(exists.input(), ordered);
            return inOrderOf(
                    input,
                    ordered,
                    exists(
                            input,
                            rewrite(exists.reached()),
                            translate(exists.subquery(), false),
                            define(List.of(exists.mark()))));
        } else if (relation instanceof Relation.Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (relation instanceof Relation.Window window) {
            Node input = translate(
                    window.input(),
                    window.use().order().isEmpty() && window.use().partition().isEmpty());
            Relation.WindowUse use = window.use().map(this::rewrite);
            List<Column> column = define(window.added());
            Node totalled = totals.tryAdd(input, use, column.get(0));
            return totalled != null ? totalled : window(input, use, column);
        } else if (relation instanceof Relation.Generate generate) {
            return new Node.Generate(
                    translate(generate.input(), ordered),
                    generate.kind(),
                    rewrite(generate.arguments()),
                    define(generate.added()));
        } else if (relation instanceof Relation.Union union) {
            return union(union, ordered);
        } else if (relation instanceof Relation.Use use) {
            return use(use, ordered);
        } else if (relation instanceof Relation.Recursion recursion) {
            return recursion(recursion);
        } else if (relation instanceof Relation.Sort sort) {
            Node input = translate(sort.input(), false);
            return ordered
                    ? new Node.Sort(
                            input,
                            sort.keys().stream()
                                    .map(key -> key.map(this::rewrite))
                                    .toList())
                    : input;
        }
        Relation.Limit limit = (Relation.Limit) relation;
        return new Node.Limit(translate(limit.input(), true), limit.offset(), limit.count());
    }

    /** The expressions over the columns that stand for those of the relations translated so far. */
    List<Expr> rewrite(List<? extends Expr> expressions) {
        List<Expr> rewritten = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            rewritten.add(rewrite(expression));
        }
        return rewritten;
    }

    private Expr rewrite(Expr expression) {
        return Simplifier.simplify(
                expression.rewrite(node -> node instanceof Column column ? translated(column) : node), context);
    }

    private Column translated(Column column) {
        return requireNonNull(translations.get(column.index()));
    }

    private List<Column> define(List<Column> written) {
        return alias(
                written,
                written.stream()
                        .map(column -> subplans.newColumn(column.type()))
                        .toList());
    }

    private List<Column> alias(List<Column> written, List<Column> columns) {
        for (int i = 0; i < written.size(); i++) {
            Column earlier = translations.put(written.get(i).index(), columns.get(i));
            if (earlier != null && !earlier.equals(columns.get(i))) {
                // A subquery is being translated for a second place, where its shared rows read other outer columns.
                readings.keySet().removeAll(correlated);
                correlated.clear();
            }
        }
        return columns;
    }

    private Value constant(Expr expression) {
        return expression instanceof Expr.Literal literal
                ? literal.value()
                : Evaluator.of(expression, context).evaluate(Batch.of(1)).value(0);
    }

    private Node compute(Node input, List<Expr> expressions, List<Column> written) {
        Map<Expr, Column> defined = new LinkedHashMap<>();
        BitSet own = input.ids();
        List<Column> columns = new ArrayList<>();
        for (Expr expression : rewrite(expressions)) {
            // An outer column needs a copy, which an outer join can make NULL and a grouping can hide.
            columns.add(
                    expression instanceof Column renamed
                                    && own.get(renamed.index())
                                    && renamed.type()
                                            .equals(written.get(columns.size()).type())
                            ? renamed
                            : defined.computeIfAbsent(expression, subplans::newColumn));
        }
        alias(written, columns);
        return Node.Compute.over(input, List.copyOf(defined.keySet()), List.copyOf(defined.values()));
    }

    private Node join(Kind kind, Node left, Expr reached, Node right, List<Expr> conjuncts, List<Column> mark) {
        OuterRows outer = OuterRows.of(left, reached, right, subplans);
        if (outer.parameters.isEmpty()) {
            return new Node.Join(kind, left, right, List.of(), conjuncts, mark);
        } else if (kind == Kind.FULL) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "a subquery that reads both sides of a FULL JOIN is not supported in its ON.");
        }
        return new Unnesting(outer, subplans).join(kind, right, conjuncts, mark);
    }

    /** A subquery must not disturb sorted rows, but the join that answers it does once it is partitioned or spills. */
    private static Node inOrderOf(Node input, boolean ordered, Node answered) {
        List<Relation.Ordering> order = ordered ? input.sortedBy() : List.of();
        return order.isEmpty() ? answered : new Node.Sort(answered, order);
    }

    private Node summary(Node input, Expr reached, Node.Aggregate row) {
        if (isConstant(reached, row)) {
            return new Node.Compute(input, scalars(row), row.columns());
        }
        OuterRows outer = OuterRows.of(input, reached, row, subplans);
        return outer.parameters.isEmpty()
                ? Node.Join.of(Kind.INNER, input, row, List.of())
                : new Unnesting(outer, subplans).summary(row);
    }

    private static boolean isConstant(Expr reached, Node subquery) {
        return Subplans.outerIds(subquery).isEmpty() && !OuterRows.needsGuard(reached, subquery);
    }

    private List<Expr> scalars(Node.Aggregate row) {
        int number = subplans.hold(row, row.columns()).number;
        return IntStream.range(0, row.columns().size())
                .<Expr>mapToObj(
                        i -> new Expr.Scalar(number, i, row.columns().get(i).type()))
                .toList();
    }

    private Node exists(Node input, Expr reached, Node subquery, List<Column> mark) {
        if (!isConstant(reached, subquery)) {
            return join(Kind.MARK, input, reached, subquery, List.of(), mark);
        }
        Expr count = scalars(new Node.Aggregate(
                        new Node.Limit(subquery, 0, 1),
                        List.of(),
                        List.of(Measure.COUNT_ROWS),
                        List.of(),
                        List.of(subplans.newColumn(DataType.BIGINT))))
                .get(0);
        return new Node.Compute(input, List.of(Expressions.compare(">", count, Expressions.integer(0))), mark);
    }

    private Node.Aggregate aggregate(Relation.Aggregate aggregate) {
        Node input = translate(aggregate.input(), aggregate.measures().stream().anyMatch(Translator::takesInputOrder));
        List<Expr> keys = new ArrayList<>();
        List<Column> defined = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        Map<Expr, Column> known = new HashMap<>();
        for (Expr key : rewrite(aggregate.keys())) {
            // Grouping sets can tell equal keys apart.
            Column column = aggregate.sets().isEmpty() ? known.get(key) : null;
            if (column == null) {
                column = aggregate.sets().isEmpty() || !keys.isEmpty()
                        ? subplans.newColumn(key)
                        : subplans.newColumn(key.type());
                known.put(key, column);
                keys.add(key);
                defined.add(column);
            }
            columns.add(column);
        }
        Map<Measure, Column> measures = new LinkedHashMap<>();
        for (Measure measure : aggregate.measures()) {
            columns.add(
                    measures.computeIfAbsent(simplest(measure, input), unused -> subplans.newColumn(measure.type())));
        }
        alias(aggregate.columns(), columns);
        return new Node.Aggregate(
                input,
                keys,
                List.copyOf(measures.keySet()),
                aggregate.sets(),
                Columns.concat(defined, List.copyOf(measures.values())));
    }

    private static boolean takesInputOrder(Measure measure) {
        return measure.function() == AggregateFunction.STRING_AGG
                && measure.parameters().isEmpty()
                && !measure.distinct();
    }

    private Measure simplest(Measure measure, Node input) {
        List<Expr> arguments = rewrite(measure.arguments());
        if (takesInputOrder(measure)) {
            List<Value> order = new ArrayList<>();
            for (Relation.Ordering key : input.sortedBy()) {
                order.add(AggregateCall.parameter(new SortKey(arguments.size(), key.descending(), key.nullsFirst())));
                arguments.add(key.value());
            }
            return new Measure(measure.function(), order, arguments, false);
        }
        boolean countsRows = measure.function() == AggregateFunction.COUNT
                && !measure.distinct()
                && arguments.stream()
                        .allMatch(argument -> argument instanceof Expr.Literal literal
                                && !literal.value().isNull());
        return countsRows ? Measure.COUNT_ROWS : measure.over(arguments);
    }

    /** Uses of one window share a node, and so a sort. */
    private static Node window(Node input, Relation.WindowUse use, List<Column> column) {
        BitSet read = Columns.of(use.expressions());
        Deque<Node.Window> others = new ArrayDeque<>();
        for (Node below = input;
                below instanceof Node.Window window && !read.intersects(Columns.of(window.defined()));
                below = window.input()) {
            if (window.partition().equals(use.partition()) && window.order().equals(use.order())) {
                Node merged = new Node.Window(
                        window.input(),
                        Columns.concat(window.uses(), List.of(use)),
                        Columns.concat(window.defined(), column));
                for (Node.Window other : others) {
                    merged = other.over(merged);
                }
                return merged;
            }
            others.push(window);
        }
        return new Node.Window(input, List.of(use), column);
    }

    private Node union(Relation.Union union, boolean ordered) {
        List<Node> inputs = new ArrayList<>();
        List<List<Expr>> sources = new ArrayList<>();
        for (Relation input : union.inputs()) {
            inputs.add(translate(input, ordered));
            sources.add(rewrite(input.columns()));
        }
        List<Column> columns = define(union.columns());
        for (int i = 0; i < columns.size(); i++) {
            int position = i;
            estimator.defineUnion(
                    columns.get(i),
                    sources.stream().map(row -> row.get(position)).toList());
        }
        return new Node.Union(inputs, sources, columns);
    }

    private Node use(Relation.Use use, boolean ordered) {
        Reusable rows = use.rows();
        if (rows.uses() == 1 && !readings.containsKey(rows)) {
            Node node = translate(rows.relation(), ordered);
            alias(use.columns(), outputs(rows));
            return node;
        }
        Supplier<Subplans.Reading> reader = readings.get(rows);
        if (reader == null) {
            reader = reader(rows);
        }
        Subplans.Reading reading = reader.get();
        alias(use.columns(), reading.columns());
        return reading.node();
    }

    private Supplier<Subplans.Reading> reader(Reusable rows) {
        Node body = translate(rows.relation(), true);
        List<Column> outputs = outputs(rows);
        boolean copies = switch (rows.advice()) {
            case MATERIALIZED -> false;
            case NOT_MATERIALIZED -> Subplans.canCopy(body);
            case NONE -> subplans.isCheaperToCopy(body);
        };
        Subplan held = copies ? null : subplans.hold(body, outputs);
        Supplier<Subplans.Reading> reader = () -> held == null ? subplans.copy(body, outputs) : subplans.read(held);
        readings.put(rows, reader);
        if (!Subplans.outerIds(body).isEmpty()) {
            correlated.add(rows);
        }
        return reader;
    }

    private Node recursion(Relation.Recursion recursion) {
        Subplan start = subplans.hold(translate(recursion.start().relation(), true), outputs(recursion.start()));
        start.startsRounds = true;
        readings.put(recursion.start(), () -> subplans.read(start));
        Node step = translate(recursion.step(), false);
        if (!start.outerIds.isEmpty() || !Subplans.outerIds(step).isEmpty()) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "a recursive query that reads a column of a query around it is not supported yet.");
        }
        return new Node.Recursion(
                start, step, rewrite(recursion.step().columns()), recursion.distinct(), define(recursion.columns()));
    }

    private List<Column> outputs(Reusable rows) {
        return rows.relation().columns().stream().map(this::translated).toList();
    }
}
