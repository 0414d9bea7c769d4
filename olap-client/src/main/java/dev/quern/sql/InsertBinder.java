package dev.quern.sql;

import dev.quern.plan.Expr;
import dev.quern.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Binds the source of an INSERT to rows that have exactly the table's columns. A column that is given no value gets NULL. */
final class InsertBinder {
    private final QueryBinder queries;
    private final ColumnList columns;

    InsertBinder(QueryBinder queries, Table table, List<SqlNode> columnList) {
        this.queries = queries;
        this.columns = new ColumnList(queries.binder(), table, columnList);
    }

    /** The source is null for DEFAULT VALUES. */
    Relation rows(@Nullable SqlNode source) {
        if (source == null) {
            return values(List.of(SqlNodeList.EMPTY));
        } else if (source.getKind() == SqlKind.VALUES) {
            return values(ValuesBinder.rows((SqlCall) source));
        }
        NamedRelation query = queries.bind(source, columns.types());
        return queries.binder()
                .project(query.relation(), columns.newRow(query.relation().columns(), query.places()));
    }

    /** Each value is converted for its column by itself, so the values of a column need no type in common. */
    private Relation values(List<SqlNodeList> written) {
        ValuesBinder expressions = new ValuesBinder(queries);
        List<List<Expr>> rows = new ArrayList<>(written.size());
        for (SqlNodeList values : written) {
            rows.add(columns.newRow(ColumnList.values(values, expressions::bind), values));
        }
        return expressions.relation(rows);
    }
}
