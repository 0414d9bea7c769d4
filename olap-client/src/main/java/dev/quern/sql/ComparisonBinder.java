package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Binds the tests whose sides may be rows, lists or subqueries. */
final class ComparisonBinder {
    /** Past this, a list of rows is looked up rather than compared row by row. */
    private static final int MOST_COMPARED_ROWS = 12;

    private final QueryBinder queries;
    private final ExpressionBinder expressions;

    ComparisonBinder(QueryBinder queries, ExpressionBinder expressions) {
        this.queries = queries;
        this.expressions = expressions;
    }

    Expr compare(String operator, SqlNode left, SqlNode right) {
        if (!(left instanceof SqlNodeList) && !(right instanceof SqlNodeList)) {
            return Expressions.compare(operator, expressions.bind(left), expressions.bind(right));
        }
        int width = ((SqlNodeList) (left instanceof SqlNodeList ? left : right)).size();
        // An ordering nests one level for each value.
        Limit.NESTING.check(width, left);
        return RowComparisons.compare(operator, row(left, width), row(right, width));
    }

    Expr notDistinct(SqlNode left, SqlNode right) {
        return RowComparisons.notDistinct(row(left, 1), row(right, 1));
    }

    /** A row is NULL if all its values are, and NOT NULL if none is. */
    Expr nullTest(SqlNode operand, UnaryOperator<Expr> sense) {
        return Expressions.and(
                row(operand, 1).stream().map(Expressions::isNull).map(sense).toList());
    }

    /** {@code operand operator ANY (candidates)}, where those are a list or a subquery. */
    Expr any(String operator, SqlNode operand, SqlNodeList candidates) {
        SqlNode query = onlyQuery(candidates);
        if (query != null) {
            List<Expr> values = row(operand, 1);
            return expressions.subquery(List.of(values, operator), query, subquery -> subquery.any(operator, values));
        }
        return anyListed(operator, operand, candidates, false);
    }

    private Expr anyListed(String operator, SqlNode operand, SqlNodeList candidates, boolean nullIsFalse) {
        long before = queries.binder().terms();
        List<Expr> values = row(operand, 1);
        queries.binder().countTerms((queries.binder().terms() - before) * (candidates.size() - 1), operand);
        if (operand instanceof SqlNodeList) {
            List<List<Expr>> rows = candidates.stream()
                    .map(candidate -> row(candidate, values.size()))
                    .toList();
            return operator.equals("=") && suitsLookup(values, rows)
                    ? lookUp(values, rows, candidates, nullIsFalse)
                    : Expressions.or(rows.stream()
                            .map(row -> RowComparisons.compare(operator, values, row))
                            .toList());
        }
        List<Expr> tests = new ArrayList<>(candidates.size());
        for (SqlNode candidate : candidates) {
            Expr value = queries.binder().catalogs.beside(values.get(0), expressions.bind(candidate));
            tests.add(Expressions.compare(
                    operator, values.get(0), candidates.size() > 1 ? Expressions.listed(values.get(0), value) : value));
        }
        return Expressions.or(tests);
    }

    /** A join's ON cannot take every subquery, and a REAL would round the constants that share its column. */
    private boolean suitsLookup(List<Expr> values, List<List<Expr>> rows) {
        return rows.size() > MOST_COMPARED_ROWS
                && !expressions.isJoinCondition()
                && values.stream()
                        .allMatch(value ->
                                !value.columns().isEmpty() && !value.type().equals(DataType.REAL))
                && rows.stream()
                        .allMatch(row -> row.size() == values.size()
                                && row.stream()
                                        .allMatch(value -> value.columns().isEmpty()));
    }

    private Expr lookUp(List<Expr> values, List<List<Expr>> written, SqlNode place, boolean nullIsFalse) {
        List<List<Expr>> columns = new ArrayList<>();
        for (Expr value : values) {
            List<Expr> column = new ArrayList<>(List.of(value));
            written.forEach(row -> column.add(row.get(columns.size())));
            columns.add(Expressions.unify(column, "IN"));
        }
        List<List<Expr>> rows = IntStream.rangeClosed(1, written.size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
        return expressions
                .attachments()
                .subquery(
                        List.of(values, rows, nullIsFalse, expressions.guards().reached()), place, () -> {
                            Subquery list = new Subquery(
                                    expressions,
                                    new Relation.Rows(rows, queries.binder().newColumns(rows.get(0))),
                                    place);
                            return nullIsFalse ? list.surelyContains(values) : list.any("=", values);
                        });
    }

    /** A conjunct of a filter, where IN need not tell NULL from false. */
    Expr conjunct(SqlNode node, String clause) {
        if (node instanceof SqlCall call
                && call.getKind() == SqlKind.SOME
                && call.getOperator().getName().equals("=")) {
            SqlNode query = onlyQuery(call.operand(1));
            if (query != null) {
                List<Expr> values = row(call.operand(0), 1);
                return Errors.locating(node, () -> new Subquery(queries, expressions, query).surelyContains(values));
            } else if (call.operand(0) instanceof SqlNodeList row) {
                return Errors.locating(node, () -> anyListed("=", row, call.operand(1), true));
            }
        }
        return expressions.condition(node, clause);
    }

    private static @Nullable SqlNode onlyQuery(SqlNodeList candidates) {
        return candidates.size() == 1 && candidates.get(0).isA(SqlKind.QUERY) ? candidates.get(0) : null;
    }

    /** A subquery counts as a row of the given width. */
    private List<Expr> row(SqlNode node, int width) {
        if (node instanceof SqlNodeList values) {
            return expressions.bindAll(values);
        }
        return width > 1 && node.isA(SqlKind.QUERY)
                ? new Subquery(queries, expressions, node).values(width)
                : List.of(expressions.bind(node));
    }
}
