package dev.quern.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.WindowFunction;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/** The clauses that end a query: ORDER BY, OFFSET, and LIMIT or FETCH. */
record Ending(
        List<SqlNode> order,
        @Nullable SqlNode offset,
        @Nullable SqlNode count) {
    static final Ending NONE = new Ending(List.of(), null, null);

    /** The operator around a count that is followed by WITH TIES. */
    static final SqlKind WITH_TIES = SqlKind.RANK;

    /** As in PostgreSQL, clauses inside and outside parentheses belong to the one query. */
    Ending plus(SqlOrderBy inner) {
        if (!order.isEmpty() && !inner.orderList.isEmpty()) {
            throw twice(order.get(0), "ORDER BY");
        }
        return new Ending(
                order.isEmpty() ? inner.orderList : order,
                either(offset, inner.offset, "OFFSET"),
                either(count, inner.fetch, "LIMIT"));
    }

    private static @Nullable SqlNode either(@Nullable SqlNode outer, @Nullable SqlNode inner, String clause) {
        if (outer != null && inner != null) {
            throw twice(outer, clause);
        }
        return outer != null ? outer : inner;
    }

    private static QuernException twice(SqlNode place, String clause) {
        return Errors.at(
                place,
                ErrorCode.SYNTAX_ERROR,
                "a query can have only one %s. Put the inner query in FROM.".formatted(clause));
    }

    /** The input in order, and cut. It may gain columns after its own. */
    Relation over(Relation input, List<Relation.Ordering> keys, QueryBinder queries) {
        if (offset == null && count == null) {
            return sorted(input, keys);
        }
        boolean ties = count != null && count.getKind() == WITH_TIES;
        if (ties && keys.isEmpty()) {
            throw Errors.at(requireNonNull(count), ErrorCode.SYNTAX_ERROR, "WITH TIES needs ORDER BY.");
        }
        Binder binder = queries.binder();
        ExpressionBinder expressions = new ExpressionBinder(queries, Scope.EMPTY, "LIMIT");
        Expr skipped = rows(offset, "OFFSET", 0, expressions, binder);
        Expr kept = rows(
                ties ? ((SqlCall) requireNonNull(count)).operand(0) : count,
                "LIMIT",
                Long.MAX_VALUE,
                expressions,
                binder);
        if (!ties && skipped instanceof Expr.Literal first && kept instanceof Expr.Literal length) {
            boolean cuts = number(first) > 0 || number(length) < Long.MAX_VALUE;
            return cuts ? new Relation.Limit(sorted(input, keys), number(first), number(length)) : sorted(input, keys);
        }
        Relation.Window numbered = Keys.numbered(binder, input, WindowFunction.ROW_NUMBER, List.of(), keys);
        Relation.Window ranked =
                ties ? Keys.numbered(binder, numbered, WindowFunction.RANK, List.of(), keys) : numbered;
        Expr wanted = Expressions.and(List.of(
                Expressions.compare(">", numbered.column(), skipped),
                Expressions.compare(">", kept, Expressions.integer(0)),
                Expressions.compare("<=", Expressions.call("-", ranked.column(), skipped), kept)));
        return sorted(Filters.of(ranked, wanted, expressions.attachments()), keys);
    }

    private static Relation sorted(Relation input, List<Relation.Ordering> keys) {
        return keys.isEmpty() ? input : new Relation.Sort(input, Keys.comparedOrder(keys));
    }

    private static long number(Expr.Literal literal) {
        return ((Value.OfLong) literal.value()).value();
    }

    /** A BIGINT that is never NULL, and a literal unless it reads a subquery or an outer column. */
    private static Expr rows(
            @Nullable SqlNode node, String clause, long absent, ExpressionBinder expressions, Binder binder) {
        if (node == null) {
            return Expressions.integer(absent);
        }
        Expr written = expressions.in(FunctionBinder.Clause.plain(clause)).bind(node);
        if (!written.type().isNumeric() && !written.type().equals(DataType.UNKNOWN)) {
            throw Errors.at(
                    node, ErrorCode.TYPE_MISMATCH, "%s takes a number, not %s.".formatted(clause, written.type()));
        }
        return Errors.locating(node, () -> {
            Expr rows = Expressions.internalCall(
                    "row_count",
                    Expressions.coalesce(
                            List.of(Expressions.cast(written, DataType.BIGINT), Expressions.integer(absent))),
                    Expressions.quoted(clause));
            return rows.columns().isEmpty() ? new Expr.Literal(binder.evaluate(rows), DataType.BIGINT) : rows;
        });
    }
}
