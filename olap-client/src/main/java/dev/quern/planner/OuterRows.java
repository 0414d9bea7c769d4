package dev.quern.planner;

import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a correlated subquery is asked about, and on demand the distinct values that it reads of them. */
final class OuterRows {
    final List<Column> parameters;

    private final Subplans subplans;
    private Node node;
    private @Nullable Subplan values;

    OuterRows(Node node, List<Column> parameters, Subplans subplans) {
        this.node = node;
        this.parameters = parameters;
        this.subplans = subplans;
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
