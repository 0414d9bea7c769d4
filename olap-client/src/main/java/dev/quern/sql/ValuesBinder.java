package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Binds VALUES as a query, in which each column takes the type that its values have in common. */
final class ValuesBinder {
    private final Binder binder;
    private final ExpressionBinder expressions;

    ValuesBinder(QueryBinder queries) {
        this.binder = queries.binder();
        this.expressions = new ExpressionBinder(queries, Scope.EMPTY, "VALUES");
    }

    /** Fails unless all have the same length. */
    static List<SqlNodeList> rows(SqlCall values) {
        List<SqlNodeList> rows =
                values.getOperandList().stream().map(SqlNodeList.class::cast).toList();
        for (SqlNodeList row : rows) {
            if (row.size() != rows.get(0).size()) {
                throw Errors.at(
                        row,
                        ErrorCode.SYNTAX_ERROR,
                        "this row has %s, but the first has %d."
                                .formatted(
                                        Plural.count(row.size(), "value"),
                                        rows.get(0).size()));
            }
        }
        return rows;
    }

    Expr bind(SqlNode value) {
        return expressions.bind(value);
    }

    Source source(SqlCall values, List<DataType> wanted) {
        List<SqlNodeList> written = rows(values);
        List<SqlNode> places = written.get(0);
        List<List<Expr>> rows = new ArrayList<>();
        for (SqlNodeList row : written) {
            rows.add(expressions.bindAll(row));
        }
        unify(rows, places, wanted, "a column of VALUES");
        List<String> names = IntStream.rangeClosed(1, places.size())
                .mapToObj(number -> "column" + number)
                .toList();
        return Source.of(null, new NamedRelation(relation(rows), names, places));
    }

    /** Rows of values that this has bound. One that reads a subquery or an outer column is a query of its own. */
    Relation relation(List<List<Expr>> rows) {
        List<Relation> parts = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= rows.size(); end++) {
            if (end < rows.size()
                    && rows.get(end).stream()
                            .allMatch(value -> value instanceof Expr.Literal
                                    || value.columns().isEmpty())) {
                continue;
            } else if (start < end) {
                parts.add(new Relation.Rows(rows.subList(start, end), binder.newColumns(rows.get(start))));
            }
            if (end < rows.size()) {
                expressions.attachments().startAgain();
                parts.add(binder.project(
                        expressions.attachments().over(Relation.Rows.ONE, rows.get(end)), rows.get(end)));
            }
            start = end + 1;
        }
        return binder.union(parts);
    }

    /** Converts the values of each column to their common type, or to the wanted one if none has a type yet. */
    static void unify(List<List<Expr>> rows, List<SqlNode> places, List<DataType> wanted, String construct) {
        for (int i = 0; i < places.size(); i++) {
            int column = i;
            SqlNode place = places.get(column);
            DataType fallback = column < wanted.size() ? wanted.get(column) : DataType.VARCHAR;
            List<Expr> values = rows.stream().map(row -> row.get(column)).toList();
            List<Expr> unified = values.stream().allMatch(value -> value.type().equals(DataType.UNKNOWN))
                    ? values.stream()
                            .map(value -> Binder.typed(value, fallback, place))
                            .toList()
                    : Errors.locating(place, () -> Expressions.unify(values, construct));
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row).set(column, unified.get(row));
            }
        }
    }
}
