package dev.quern.sql;

import dev.quern.table.TableName;
import dev.quern.table.View;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Parses what follows CREATE [OR REPLACE] VIEW. */
final class ViewParser {
    private ViewParser() {}

    static Parsed create(QueryParser parser, boolean replace) throws ParseException {
        Cursor cursor = parser.cursor;
        boolean ifNotExists = !replace && cursor.accept("if", "not", "exists");
        SqlIdentifier name = parser.CompoundIdentifier();
        List<SqlNode> columns = StatementParser.columnList(parser);
        cursor.refuse("with", "an option of a view");
        cursor.expect("as");
        Lexeme first = cursor.peek(1);
        SqlNode query = StatementParser.query(parser);
        Lexeme last = cursor.peek(0);
        cursor.refuse("with", "WITH CHECK OPTION");
        return binder -> {
            Statement.Located<TableName> view = binder.tableName(name);
            View defined = binder.views.define(view.name(), columns, query, between(binder.text(), first, last));
            return new Statement.CreateView(defined, view.position(), replace, ifNotExists);
        };
    }

    /** The text from one token to another, with its comments. */
    private static String between(SqlText statement, Lexeme first, Lexeme last) {
        Lexer lexer = new Lexer(statement);
        int start = 0;
        do {
            lexer.advance();
            start = lexer.position().equals(first.position()) ? lexer.start() : start;
        } while (!lexer.position().equals(last.position()));
        return statement.text().substring(start, lexer.end());
    }
}
