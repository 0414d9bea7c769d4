package dev.quern.sql;

import dev.quern.table.TableName;
import dev.quern.table.View;
import dev.quern.type.QuernException.Position;
import java.util.List;
import java.util.Map;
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
            Statement.Located<TableName> view = binder.newName(name);
            View defined = binder.views.define(
                    view.name(), columns, query, schemas -> between(binder.text(), first, last, schemas));
            return new Statement.CreateView(defined, view.position(), replace, ifNotExists);
        };
    }

    /** The text from one token to another, with its comments, and with a prefix before some tokens. */
    private static String between(SqlText statement, Lexeme first, Lexeme last, Map<Position, String> prefixes) {
        Lexer lexer = new Lexer(statement);
        StringBuilder text = new StringBuilder();
        int start = 0;
        do {
            lexer.advance();
            start = lexer.position().equals(first.position()) ? lexer.start() : start;
            String prefix = prefixes.get(lexer.position());
            if (prefix != null) {
                text.append(statement.text(), start, lexer.start());
                // In FROM"t", the prefix would run into the word before it.
                text.append(Character.isLetter(text.charAt(text.length() - 1)) ? " " : "")
                        .append(prefix);
                start = lexer.start();
            }
        } while (!lexer.position().equals(last.position()));
        return text.append(statement.text(), start, lexer.end()).toString();
    }
}
