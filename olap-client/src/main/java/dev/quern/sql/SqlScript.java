package dev.quern.sql;

import dev.quern.type.QuernException.Position;
import java.util.ArrayList;
import java.util.List;

/**
 * Text divided at the semicolons that lie outside quotes and comments.
 *
 * @param statements without their semicolons; empty ones are left out, and an unfinished last one is included
 * @param unfinished whether the text ends inside a quote or comment, or after a statement with no semicolon
 */
public record SqlScript(List<SqlText> statements, boolean unfinished) {
    /** Never fails: mistakes are reported when their statement is bound. */
    public static SqlScript split(String text) {
        List<SqlText> statements = new ArrayList<>();
        Lexer lexer = new Lexer(SqlText.of(text));
        Position position = null;
        int start = 0;
        int end = 0;
        while (true) {
            Lexer.Kind kind = lexer.advance();
            if (kind == Lexer.Kind.END || kind == Lexer.Kind.SEMICOLON) {
                if (position != null) {
                    statements.add(new SqlText(text.substring(start, end), position));
                }
                if (kind == Lexer.Kind.END) {
                    return new SqlScript(List.copyOf(statements), position != null);
                }
                position = null;
            } else {
                if (position == null) {
                    position = lexer.hints().isEmpty()
                            ? lexer.position()
                            : lexer.hints().get(0).start();
                    start = lexer.startWithHints();
                }
                end = lexer.end();
            }
        }
    }

    /** How many characters of a text come before a place in it, with lines and columns counted as the lexer does. */
    public static int charactersBefore(String text, Position place) {
        int at = 0;
        for (int line = 1; line < place.line() && at < text.length(); at++) {
            char passed = text.charAt(at);
            if (passed == '\n' || (passed == '\r' && !text.startsWith("\n", at + 1))) {
                line++;
            }
        }
        return text.codePointCount(0, at) + place.column() - 1;
    }
}
