package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a correlated subquery is asked about, and on demand the distinct values that it reads of them. */
final class OuterRows {
    final List<Column> parameters;

    /** A parameter that says whether a row reaches the subquery, if that can fail and not every row does. */
    final List<Expr> guard;

    private final Subplans subplans;
    private Node node;
    private @Nullable Subplan values;

    private OuterRows(Node node, List<Column> parameters, List<Expr> guard, Subplans subplans) {
        this.node = node;
        this.parameters = parameters;
        this.guard = guard;
        this.subplans = subplans;
    }

    /** With no parameters if the subquery does not depend on the rows. */
    static OuterRows of(Node rows, Expr reached, Node subquery, Subplans subplans) {
        BitSet read = Subplans.outerIds(subquery);
        List<Column> correlated = read.isEmpty()
                ? List.of()
                : rows.columns().stream()
                        .filter(column -> read.get(column.index()))
                        .distinct()
                        .toList();
        List<Expr> guard = needsGuard(reached, subquery) ? List.of(reached) : List.of();
        List<Column> parameters = Stream.concat(
                        correlated.stream(), guard.stream().map(Column.class::cast))
                .distinct()
                .toList();
        // Rows with equal values must get their own draws, and equal doubles may differ, as -0.0 does from 0.0.
        if (correlated.isEmpty()
                || !(subquery.contains(Node::drawsRandom)
                        || correlated.stream().anyMatch(column -> column.type().physical() == PhysicalType.DOUBLE))) {
            return new OuterRows(rows, parameters, guard, subplans);
        }
        List<Column> identity = List.of(subplans.newColumn(DataType.DOUBLE));
        return new OuterRows(
                new Node.Generate(rows, Step.Generator.RANDOM, List.of(), identity),
                Columns.concat(parameters, identity),
                guard,
                subplans);
    }

    static boolean needsGuard(Expr reached, Node subquery) {
        return reached instanceof Column && canFail(subquery);
    }

    static boolean canFail(Node subquery) {
        return subquery.contains(part -> part.mentions().stream().anyMatch(Conditions::canFail));
    }

    /** Ask for it last, since taking the values may have made it a reader of held rows. */
    Node node() {
        return node;
    }

    /** Each combination of the parameters once. It may include some that no row has. */
    Subplans.Reading values() {
        if (values == null) {
            Subplans.Reading source = secondReading();
            List<Column> distinct = subplans.newColumns(source.columns());
            values = subplans.hold(
                    new Node.Aggregate(source.node(), List.copyOf(source.columns()), List.of(), List.of(), distinct),
                    distinct);
        }
        return subplans.read(values);
    }

    private Subplans.Reading secondReading() {
        Node origin = withoutAdditions(node);
        if (subplans.isCheaperToCopy(origin)) {
            return subplans.copy(origin, parameters);
        }
        List<Column> columns = node.columns();
        Subplan held = subplans.hold(node, columns);
        node = new Node.Shared(held, columns);
        Subplans.Reading again = subplans.read(held);
        return new Subplans.Reading(
                again.node(),
                parameters.stream()
                        .map(parameter -> again.columns().get(columns.indexOf(parameter)))
                        .toList());
    }

    /** Leaves out the earlier subqueries, which only add columns. */
    private Node withoutAdditions(Node rows) {
        boolean adds = rows instanceof Node.Compute
                || (rows instanceof Node.Join join
                        && (join.kind() == Step.Join.Kind.LEFT || join.kind() == Step.Join.Kind.MARK));
        return adds && rows.inputs().get(0).columns().containsAll(parameters)
                ? withoutAdditions(rows.inputs().get(0))
                : rows;
    }
}
