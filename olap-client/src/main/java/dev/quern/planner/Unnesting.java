package dev.quern.planner;

import static java.util.Objects.requireNonNull;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step.Join.Kind;
import dev.quern.plan.WindowFunction;
import dev.quern.sql.Relation.WindowUse;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Turns a subquery that reads outer columns into one that does not, and the conditions on which the outer rows join it.
 * So it runs once, and not once for each row.
 *
 * <p>Correlated conditions are lifted out. An equality passes a grouping, a window or a limit by becoming one of its keys.
 * Where that is not enough, or where something could fail for a row that no outer row asks about, the subquery is first
 * joined with the distinct outer values, and reads those instead.
 */
final class Unnesting {
    private final Subplans subplans;
    private final OuterRows outer;
    private final BitSet parameterIds;
    private final Map<Subplan, Lifted> liftedSubplans = new HashMap<>();

    /**
     * The rows of the node that meet the conditions are the subquery's rows for one outer row.
     *
     * @param copies if not empty, the node's columns that hold the parameters; then the conditions say only that
     */
    private record Lifted(Node node, List<Expr> conditions, List<Column> copies) {
        Lifted over(Node other) {
            return new Lifted(other, conditions, copies);
        }
    }

    Unnesting(OuterRows outer, Subplans subplans) {
        this.subplans = subplans;
        this.outer = outer;
        this.parameterIds = Columns.of(outer.parameters);
    }

    /** An inner, left or mark join of the outer rows with the subquery. */
    Node join(Kind kind, Node subquery, List<Expr> conjuncts, List<Column> mark) {
        Lifted lifted = lift(subquery);
        return new Node.Join(
                kind, outer.node(), lifted.node(), List.of(), Columns.concat(lifted.conditions(), conjuncts), mark);
    }

    /** The outer rows, each with the one row of an aggregate that has no keys. */
    Node summary(Node.Aggregate row) {
        List<Column> found = subplans.newColumns(row.columns());
        Lifted groups = group(new Node.Aggregate(row.input(), List.of(), row.measures(), List.of(), found));
        return withEmptyGroups(Node.Join.of(Kind.LEFT, outer.node(), groups.node(), groups.conditions()), row, found);
    }

    private static Node withEmptyGroups(Node joined, Node.Aggregate row, List<Column> found) {
        List<Expr> values = new ArrayList<>();
        for (Column column : found) {
            Value empty = row.measures().get(values.size()).function().ofNoRows();
            values.add(
                    empty.isNull()
                            ? column
                            : new Expr.Coalesce(
                                    List.of(column, new Expr.Literal(empty, column.type())), column.type()));
        }
        return Node.Compute.over(joined, values, row.measureColumns());
    }

    private Lifted lift(Node node) {
        if (isSameForEveryRow(node)) {
            return new Lifted(node, outer.guard, List.of());
        } else if (node instanceof Node.Filter filter) {
            return filter(lift(filter.input()), filter.conjuncts());
        } else if (node instanceof Node.Join join) {
            return join(join);
        } else if (node instanceof Node.Aggregate aggregate) {
            return aggregate.keys().isEmpty()
                    ? total(aggregate)
                    : aggregate.hasTotal() ? setsWithTotals(aggregate) : group(aggregate);
        } else if (node instanceof Node.Window window) {
            return window(window);
        } else if (node instanceof Node.Limit limit) {
            return limit(limit);
        } else if (node instanceof Node.Sort sort) {
            return lift(sort.input());
        } else if (node instanceof Node.Union union) {
            return union(union);
        } else if (node instanceof Node.Shared shared) {
            return shared(shared);
        }
        Node.Passing adding = (Node.Passing) node;
        Lifted input =
                adding.drawsRandom() ? bind(lift(adding.input())) : prepare(lift(adding.input()), adding.mentions());
        return input.over(adding.map(unused -> input.node(), inside(input)));
    }

    private boolean isSameForEveryRow(Node node) {
        return node instanceof Node.Recursion
                || !(Subplans.outerIds(node).intersects(parameterIds)
                        || node.contains(Node::drawsRandom)
                        || (!outer.guard.isEmpty() && OuterRows.canFail(node)));
    }

    private Lifted filter(Lifted input, List<Expr> conjuncts) {
        if (!input.copies().isEmpty()) {
            return input.over(Node.Filter.over(
                    input.node(), conjuncts.stream().map(inside(input)).toList()));
        }
        List<Expr> kept = new ArrayList<>();
        List<Expr> lifted = new ArrayList<>(input.conditions());
        for (Expr conjunct : conjuncts) {
            (isCorrelated(conjunct) || (!lifted.isEmpty() && Conditions.canFail(conjunct)) ? lifted : kept)
                    .add(conjunct);
        }
        return new Lifted(Node.Filter.over(input.node(), kept), lifted, List.of());
    }

    private Lifted join(Node.Join join) {
        Lifted left = lift(join.left());
        Lifted right = lift(join.right());
        if (join.kind() == Kind.INNER) {
            Lifted main = right.copies().isEmpty() ? left : right;
            Lifted other = right.copies().isEmpty() ? right : left;
            return filter(
                    main.over(Node.Join.of(Kind.INNER, left.node(), right.node(), List.of())),
                    Columns.concat(other.conditions(), join.residual()));
        } else if (join.kind() == Kind.FULL) {
            return fullJoin(bind(left), bind(right), join.residual());
        }
        List<Expr> conjuncts = Columns.concat(right.conditions(), join.residual());
        Lifted ready = prepare(left, conjuncts);
        return ready.over(new Node.Join(
                join.kind(),
                ready.node(),
                right.node(),
                List.of(),
                conjuncts.stream().map(inside(ready)).toList(),
                join.defined()));
    }

    private Lifted fullJoin(Lifted left, Lifted right, List<Expr> residual) {
        List<Expr> conjuncts = Columns.concat(right.conditions(), residual).stream()
                .map(inside(left))
                .toList();
        List<Expr> either = IntStream.range(0, left.copies().size())
                .<Expr>mapToObj(i -> new Expr.Coalesce(
                        List.of(left.copies().get(i), right.copies().get(i)),
                        left.copies().get(i).type()))
                .toList();
        List<Column> copies = subplans.newColumns(left.copies());
        return bound(
                new Node.Compute(Node.Join.of(Kind.FULL, left.node(), right.node(), conjuncts), either, copies),
                copies);
    }

    /** Leaves out the groups that have no rows. */
    private Lifted group(Node.Aggregate written) {
        Lifted input = keyed(lift(written.input()), written.mentions());
        Node.Aggregate aggregate = (Node.Aggregate) written.map(unused -> input.node(), inside(input));
        List<Expr> added = innerSides(input);
        List<Column> addedColumns = subplans.newColumns(added);
        List<BitSet> sets = new ArrayList<>();
        for (BitSet set : aggregate.sets()) {
            BitSet wider = (BitSet) set.clone();
            wider.set(aggregate.keys().size(), aggregate.keys().size() + added.size());
            sets.add(wider);
        }
        Node grouped = new Node.Aggregate(
                input.node(),
                Columns.concat(aggregate.keys(), added),
                aggregate.measures(),
                sets,
                Columns.concat(Columns.concat(aggregate.keyColumns(), addedColumns), aggregate.measureColumns()));
        return rename(input, grouped, Columns.mapping(added, addedColumns));
    }

    /** Adds the grand totals of the outer values that have no rows. */
    private Lifted setsWithTotals(Node.Aggregate aggregate) {
        List<Column> found = subplans.newColumns(aggregate.columns());
        Lifted groups = bind(group(new Node.Aggregate(
                aggregate.input(), aggregate.keys(), aggregate.measures(), aggregate.sets(), found)));
        Column number = subplans.newColumn(DataType.INTEGER);
        List<List<Value>> numbers = IntStream.range(0, aggregate.sets().size())
                .filter(set -> aggregate.sets().get(set).cardinality() == 1)
                .mapToObj(set -> List.of(Value.of((long) set)))
                .toList();
        Lifted totals = bind(new Lifted(new Node.Rows(numbers, List.of(number)), List.of(), List.of()));
        Lifted all = fullJoin(totals, groups, List.of(Expressions.compare("=", number, found.get(0))));
        List<Expr> keys = new ArrayList<>(found.subList(0, aggregate.keys().size()));
        keys.set(0, Expressions.coalesce(List.of(found.get(0), number)));
        return all.over(withEmptyGroups(
                new Node.Compute(all.node(), keys, aggregate.keyColumns()),
                aggregate,
                found.subList(keys.size(), found.size())));
    }

    private Lifted total(Node.Aggregate row) {
        List<Column> found = subplans.newColumns(row.columns());
        Lifted groups = group(new Node.Aggregate(row.input(), List.of(), row.measures(), List.of(), found));
        Subplans.Reading values = outer.values();
        Lifted all = bound(values.node(), values.columns());
        Node joined = Node.Join.of(
                Kind.LEFT,
                all.node(),
                groups.node(),
                groups.conditions().stream().map(inside(all)).toList());
        return all.over(withEmptyGroups(joined, row, found));
    }

    private Lifted window(Node.Window written) {
        Lifted input = keyed(lift(written.input()), written.mentions());
        List<WindowUse> uses = written.uses().stream()
                .map(use -> use.map(inside(input)))
                .map(use -> new WindowUse(
                        Columns.concat(innerSides(input), use.partition()),
                        use.order(),
                        use.function(),
                        use.arguments()))
                .toList();
        return input.over(new Node.Window(input.node(), uses, written.defined()));
    }

    private Lifted limit(Node.Limit limit) {
        Column number = subplans.newColumn(DataType.BIGINT);
        WindowUse numbering = new WindowUse(List.of(), limit.sortedBy(), WindowFunction.ROW_NUMBER, List.of());
        return filter(
                window(new Node.Window(limit.input(), List.of(numbering), List.of(number))),
                List.of(
                        Expressions.compare(">", number, Expressions.integer(limit.offset())),
                        Expressions.compare("<=", number, Expressions.integer(limit.end()))));
    }

    private Lifted union(Node.Union union) {
        List<Node> inputs = new ArrayList<>();
        List<List<Expr>> sources = new ArrayList<>();
        for (Node written : union.inputs()) {
            Lifted input = bind(lift(written));
            sources.add(Columns.concat(
                    union.sources().get(inputs.size()).stream()
                            .map(inside(input))
                            .toList(),
                    input.copies()));
            inputs.add(input.node());
        }
        List<Column> copies = subplans.newColumns(outer.parameters);
        return bound(new Node.Union(inputs, sources, Columns.concat(union.columns(), copies)), copies);
    }

    private Lifted shared(Node.Shared shared) {
        Lifted once = liftedSubplans.get(shared.subplan());
        if (once == null) {
            Lifted body = lift(shared.subplan().body);
            List<Column> outputs = new ArrayList<>(shared.subplan().outputs);
            BitSet read = Columns.of(body.conditions());
            body.node().columns().stream()
                    .filter(column -> read.get(column.index()) && !outputs.contains(column))
                    .forEach(outputs::add);
            once = body.over(new Node.Shared(subplans.hold(body.node(), outputs), outputs));
            liftedSubplans.put(shared.subplan(), once);
        }
        Subplan held = ((Node.Shared) once.node()).subplan();
        List<Column> columns = Columns.concat(
                shared.columns(),
                subplans.newColumns(held.outputs.subList(shared.columns().size(), held.outputs.size())));
        return rename(once, new Node.Shared(held, columns), Columns.mapping(held.outputs, columns));
    }

    /** The node in place of the lifted one, where it holds some of the conditions' operands as other columns. */
    private Lifted rename(Lifted lifted, Node node, Map<Expr, Expr> renaming) {
        return new Lifted(
                node,
                lifted.conditions().stream()
                        .map(condition -> condition instanceof Expr.Compare
                                ? condition.withChildren(condition.children().stream()
                                        .map(side -> renaming.getOrDefault(side, Columns.replace(side, renaming)))
                                        .toList())
                                : Columns.replace(condition, renaming))
                        .toList(),
                lifted.copies().stream()
                        .map(copy -> (Column) requireNonNull(renaming.get(copy)))
                        .toList());
    }

    /** Makes the rows ready for expressions to be computed on them. */
    private Lifted prepare(Lifted input, List<Expr> expressions) {
        boolean restricted = !input.conditions().isEmpty();
        return expressions.stream()
                        .anyMatch(expression ->
                                isCorrelated(expression) || (restricted && Conditions.canFail(expression)))
                ? bind(input)
                : input;
    }

    /** Makes them ready to be grouped too: each condition is then an equality with the outer row, or reads only that. */
    private Lifted keyed(Lifted input, List<Expr> expressions) {
        BitSet ids = input.node().ids();
        boolean separable = input.conditions().stream().allMatch(condition -> {
            JoinKey key = JoinKey.of(condition, parameterIds, ids);
            return key == null ? !condition.columns().intersects(ids) : !Conditions.canFail(key.build());
        });
        return separable ? prepare(input, expressions) : bind(input);
    }

    private List<Expr> innerSides(Lifted input) {
        return JoinKey.among(input.conditions(), parameterIds, input.node().ids()).stream()
                .map(JoinKey::build)
                .distinct()
                .toList();
    }

    private Lifted bind(Lifted input) {
        if (!input.copies().isEmpty()) {
            return input;
        }
        Subplans.Reading values = outer.values();
        return filter(
                bound(Node.Join.of(Kind.INNER, input.node(), values.node(), List.of()), values.columns()),
                input.conditions());
    }

    private Lifted bound(Node node, List<Column> copies) {
        List<Expr> conditions = IntStream.range(0, copies.size())
                .<Expr>mapToObj(i ->
                        new Expr.Compare(Expr.Compare.Operator.NOT_DISTINCT, outer.parameters.get(i), copies.get(i)))
                .toList();
        return new Lifted(node, conditions, copies);
    }

    /** Makes an expression read the copies, if there are any, in place of the parameters. */
    private UnaryOperator<Expr> inside(Lifted input) {
        Map<Expr, Expr> renaming =
                Columns.mapping(outer.parameters.subList(0, input.copies().size()), input.copies());
        return expression -> Columns.replace(expression, renaming);
    }

    private boolean isCorrelated(Expr expression) {
        return expression.columns().intersects(parameterIds);
    }
}
