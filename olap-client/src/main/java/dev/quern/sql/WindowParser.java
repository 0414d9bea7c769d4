package dev.quern.sql;

import org.apache.calcite.sql.SqlNodeList;

/** Parses windows. */
final class WindowParser {
    private final QueryParser parser;

    WindowParser(QueryParser parser) {
        this.parser = parser;
    }

    /** What follows OVER: a name, or a window in parentheses. */
    WindowSyntax window() throws ParseException {
        throw Errors.unsupported(parser.cursor.peek(0).position(), "a window function");
    }

    /** What follows WINDOW, as nodes for {@link WindowBinder}. */
    SqlNodeList definitions() throws ParseException {
        throw Errors.unsupported(parser.cursor.peek(0).position(), "the WINDOW clause");
    }
}
