package dev.quern.sql;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Parses the clauses that may follow the arguments of a call. */
final class ClauseParser {
    private final QueryParser parser;
    private final Cursor cursor;

    ClauseParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    /** From the end of the last argument on. */
    SqlNode after(SqlCall call) throws ParseException {
        List<SqlNode> order = cursor.sees("order") ? parser.OrderBy(true) : List.of();
        boolean ignoreNulls = ignoresNulls();
        cursor.expect(")");
        if (cursor.peek(1).kind == QueryParserConstants.STRING && TypeParser.isType(ScalarCalls.nameOf(call))) {
            throw Errors.unsupported(call, "a size in a typed literal");
        }
        boolean withinGroup = order.isEmpty() && cursor.accept("within", "group");
        if (withinGroup) {
            cursor.expect("(");
            order = parser.OrderBy(true);
            cursor.expect(")");
        }
        SqlNode filter = null;
        if (cursor.accept("filter", "(")) {
            cursor.expect("where");
            filter = parser.Scalar();
            cursor.expect(")");
        }
        ignoreNulls |= ignoresNulls();
        WindowSyntax over = null;
        if (cursor.sees("over", "(") || (cursor.sees("over") && cursor.peek(2).isName())) {
            cursor.take();
            over = new WindowParser(parser).window();
        }
        return new CallSyntax(call, order, withinGroup, filter, ignoreNulls, over).node();
    }

    private boolean ignoresNulls() {
        return !cursor.accept("respect", "nulls") && cursor.accept("ignore", "nulls");
    }
}
