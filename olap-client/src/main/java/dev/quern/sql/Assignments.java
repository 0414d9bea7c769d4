package dev.quern.sql;

import dev.quern.plan.Expr;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** The list after SET, in UPDATE, MERGE and ON CONFLICT. */
final class Assignments {
    private final List<Item> items = new ArrayList<>();

    /** It has a value for each column, or one subquery for all. */
    private record Item(List<SqlNode> columns, List<SqlNode> values) {}

    private Assignments() {}

    /** From SET on. */
    static Assignments parse(QueryParser parser) throws ParseException {
        Assignments assignments = new Assignments();
        parser.cursor.expect("set");
        do {
            assignments.items.add(parser.cursor.sees("(") ? several(parser) : one(parser));
        } while (parser.cursor.accept(","));
        return assignments;
    }

    private static Item one(QueryParser parser) throws ParseException {
        SqlIdentifier column = parser.SimpleIdentifier();
        if (parser.cursor.sees(".")) {
            throw Errors.at(column, ErrorCode.SYNTAX_ERROR, "SET names a column without its table.");
        }
        parser.cursor.expect("=");
        SqlNode value = parser.cursor.sees("default")
                ? Calls.of(SqlKind.DEFAULT, parser.cursor.take().place())
                : parser.Scalar();
        return new Item(List.of(column), List.of(value));
    }

    private static Item several(QueryParser parser) throws ParseException {
        Cursor cursor = parser.cursor;
        List<SqlNode> columns = parser.ParenthesizedSimpleIdentifierList();
        cursor.expect("=");
        boolean query = !cursor.accept("row")
                && Set.of("select", "with", "values", "table").contains(cursor.peek(2).keyword);
        SqlNodeList values = query ? parser.ValueList() : (SqlNodeList) parser.RowConstructor();
        if (values.size() != columns.size()
                && !(values.size() == 1 && values.get(0).getKind() == SqlKind.SELECT)) {
            throw Errors.at(
                    values.get(0),
                    ErrorCode.SYNTAX_ERROR,
                    "SET has %s for %s."
                            .formatted(Plural.count(values.size(), "value"), Plural.count(columns.size(), "column")));
        }
        return new Item(columns, values);
    }

    /** The target's row as it will be. Every value reads it as it was. */
    List<Expr> row(QueryBinder queries, ChangeTarget target, ExpressionBinder expressions) {
        ColumnList columns = new ColumnList(
                queries.binder(),
                target.table,
                items.stream().flatMap(item -> item.columns().stream()).toList());
        List<Expr> values = new ArrayList<>();
        List<SqlNode> places = new ArrayList<>();
        for (Item item : items) {
            int width = item.columns().size();
            if (item.values().size() == width) {
                values.addAll(ColumnList.values(item.values(), expressions::bind));
                places.addAll(item.values());
            } else {
                SqlNode query = item.values().get(0);
                values.addAll(new Subquery(queries, expressions, query).values(width));
                places.addAll(Collections.nCopies(width, query));
            }
        }
        return columns.assigned(target.oldRow, values, places);
    }
}
