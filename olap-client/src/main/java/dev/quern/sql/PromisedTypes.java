package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps a prepared query to the columns that its client was told of, and by which it will decode the rows. */
final class PromisedTypes {
    private PromisedTypes() {}

    static Statement keep(Statement statement, Binder binder) {
        Prepared prepared = binder.text().prepared();
        Prepared.Result promised = prepared == null ? null : prepared.result();
        if (prepared == null
                || promised == null
                || !(statement instanceof Statement.Query query)
                || fits(query, promised)) {
            return statement;
        } else if (!(Sql.bind(binder.another(prepared.withPlaceholders())) instanceof Statement.Query now
                && fits(now, promised)
                && now.columnNames().equals(query.columnNames()))) {
            throw Prepared.stale();
        }
        // The tables are as they were, so a value has made the difference, as a literal's digits can.
        List<Expr.Column> columns = query.relation().columns();
        List<Expr> values = IntStream.range(0, columns.size())
                .mapToObj(i -> as(
                        columns.get(i),
                        promised.types().get(i),
                        query.columnNames().get(i)))
                .toList();
        return new Statement.Query(binder.project(query.relation(), values), query.columnNames());
    }

    /** Only a DOUBLE may round, as it would have without the value's help. */
    private static Expr as(Expr column, DataType promised, String name) {
        DataType actual = column.type();
        if (isAlike(actual, promised)) {
            return column;
        } else if (actual.elementType().isNumeric()
                && !actual.elementType().isInteger()
                && promised.elementType().physical() != PhysicalType.DOUBLE) {
            throw new QuernException(
                    ErrorCode.OUT_OF_RANGE,
                    "with these values \"%s\" is %s, not %s as described. A numeric parameter must be finite and within 38 digits, or be cast to DOUBLE."
                            .formatted(name, actual, promised.kind()));
        }
        return Expressions.cast(column, promised);
    }

    private static boolean fits(Statement.Query query, Prepared.Result promised) {
        List<Expr.Column> columns = query.relation().columns();
        return query.columnNames().equals(promised.names())
                && IntStream.range(0, columns.size())
                        .allMatch(i ->
                                isAlike(columns.get(i).type(), promised.types().get(i)));
    }

    /** A decimal carries its own scale to the client. */
    private static boolean isAlike(DataType left, DataType right) {
        return left.equals(right)
                || (left.kind() == right.kind()
                        && left.elementType().kind() == DataType.Kind.DECIMAL
                        && right.elementType().kind() == DataType.Kind.DECIMAL);
    }
}
