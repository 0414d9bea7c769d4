package dev.quern.sql;

import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The ON CONFLICT of an INSERT, as it was written.
 *
 * @param update null for DO NOTHING
 */
record OnConflict(
        SqlNode place,
        List<SqlNode> columns,
        @Nullable SqlIdentifier constraint,
        @Nullable Assignments update,
        @Nullable SqlNode where) {

    /** Null unless one comes next. */
    static @Nullable OnConflict parse(QueryParser parser) throws ParseException {
        Cursor cursor = parser.cursor;
        if (!cursor.accept("on")) {
            return null;
        }
        SqlNode place = Calls.string("ON CONFLICT", cursor.peek(0).place());
        cursor.expect("conflict");
        List<SqlNode> columns = StatementParser.columnList(parser);
        SqlIdentifier constraint =
                columns.isEmpty() && cursor.accept("on", "constraint") ? parser.SimpleIdentifier() : null;
        cursor.refuse("where", "the condition of a partial index");
        cursor.expect("do");
        cursor.expectAny("nothing", "update");
        if (cursor.peek(0).keyword.equals("nothing")) {
            return new OnConflict(place, columns, constraint, null, null);
        }
        Assignments update = Assignments.parse(parser);
        return new OnConflict(place, columns, constraint, update, cursor.accept("where") ? parser.Scalar() : null);
    }
}
