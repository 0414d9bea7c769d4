package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.expression.Fallibility;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The values that a subquery in an expression takes from around it. Each is a parameter, so that a grouping can rewrite it. */
final class Correlation implements Outer {
    private final Binder binder;
    private final ExpressionBinder around;
    private final Map<Expr, Column> parameters = new LinkedHashMap<>();

    Correlation(Binder binder, ExpressionBinder around) {
        this.binder = binder;
        this.around = around;
    }

    @Override
    public boolean knows(SqlIdentifier name) {
        return around.knows(name);
    }

    @Override
    public Expr value(SqlNode node) {
        return pass(around.bind(node));
    }

    /** A value of the query around, as the subquery reads it. */
    Expr pass(Expr value) {
        return value.columns().isEmpty()
                ? value
                : parameters.computeIfAbsent(
                        value, unused -> binder.newColumns(List.of(value)).get(0));
    }

    /** The value that a parameter stands for. Any other column is one of a query further out. */
    Expr argument(Expr column) {
        return parameters.entrySet().stream()
                .filter(entry -> entry.getValue().equals(column))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(column);
    }

    /** Attaches a relation that defines these columns, and that may read the parameters so far. It is told which rows reach it. */
    void attach(List<Column> columns, BiFunction<Relation, Expr, Relation> relation) {
        Expr reached = around.guards().reached();
        List<Expr> arguments = parameters.keySet().stream()
                .map(value -> Fallibility.canFail(value)
                        ? Expressions.caseWhen(List.of(reached), List.of(value), Expressions.NULL)
                        : value)
                .toList();
        List<Column> names = List.copyOf(parameters.values());
        around.attachments()
                .add(
                        Stream.concat(Stream.of(reached), arguments.stream()).toList(),
                        columns,
                        (input, mapping) -> relation.apply(
                                new Relation.Extend(
                                        input, arguments.stream().map(mapping).toList(), names),
                                reached));
    }
}
