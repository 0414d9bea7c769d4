package dev.quern.sql;

import dev.quern.type.QuernException.Position;
import java.util.ArrayList;
import java.util.List;

/** Finds where each token of PostgreSQL's dialect starts and ends. It never fails, so that any text can be split. */
final class Lexer {
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";
    private static final String STANDARD_OPERATOR_CHARACTERS = "+-*/<>=";
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        /** {@code E'...'}, in which a backslash escapes. */
        ESCAPE_STRING,
        DOLLAR_STRING,
        NUMBER,
        PARAMETER,
        OPERATOR,
        PUNCTUATION,
        SEMICOLON,
        /** A quote or comment that runs to the end of the text. */
        UNCLOSED,
        END
    }

    static final String HINT_START = "/*+";

    private final String text;
    private final List<SqlText> hints = new ArrayList<>(0);
    private int start;
    private int hintStart;
    private int end;
    private int line;
    private int column;

    Lexer(SqlText source) {
        text = source.text();
        line = source.start().line();
        column = source.start().column();
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    String image() {
        return text.substring(start, end);
    }

    Position position() {
        return new Position(line, column);
    }

    /** Moves to the next token, past spaces and comments. */
    Kind advance() {
        hints.clear();
        while (true) {
            moveStartToEnd();
            if (end == text.length()) {
                return Kind.END;
            }
            char first = text.charAt(end);
            if (isSpace(first)) {
                end++;
            } else if (text.startsWith("--", end)) {
                while (end < text.length() && at(end) != '\n' && at(end) != '\r') {
                    end++;
                }
            } else if (!text.startsWith("/*", end)) {
                return token(first);
            } else if (!blockComment()) {
                return Kind.UNCLOSED;
            } else if (text.startsWith(HINT_START, start)) {
                hints.add(new SqlText(image(), position()));
                hintStart = hints.size() == 1 ? start : hintStart;
            }
        }
    }

    /** The hints between the last token and the one before it. */
    List<SqlText> hints() {
        return hints;
    }

    /** Where the first of those starts, or else the token. */
    int startWithHints() {
        return hints.isEmpty() ? start : hintStart;
    }

    /** Columns count characters, not the halves of surrogate pairs. */
    private void moveStartToEnd() {
        for (; start < end; start++) {
            char passed = text.charAt(start);
            if (passed == '\n' || (passed == '\r' && at(start + 1) != '\n')) {
                line++;
                column = 1;
            } else if (!Character.isLowSurrogate(passed) && passed != BYTE_ORDER_MARK) {
                column++;
            }
        }
    }

    private Kind token(char first) {
        if (first == '\'') {
            return quoted(Kind.STRING);
        } else if (first == '"') {
            return quoted(Kind.QUOTED_NAME);
        } else if ((first == 'e' || first == 'E') && at(end + 1) == '\'') {
            end++;
            return quoted(Kind.ESCAPE_STRING);
        } else if (isDigit(first) || (first == '.' && isDigit(at(end + 1)))) {
            return number();
        } else if (startsWord(first)) {
            skipWord();
            return Kind.WORD;
        } else if (first == '$') {
            return dollar();
        } else if (OPERATOR_CHARACTERS.indexOf(first) >= 0) {
            return operator();
        }
        end += text.startsWith("::", end) ? 2 : 1;
        return first == ';' ? Kind.SEMICOLON : Kind.PUNCTUATION;
    }

    private boolean blockComment() {
        int depth = 0;
        while (end < text.length()) {
            int change = text.startsWith("/*", end) ? 1 : text.startsWith("*/", end) ? -1 : 0;
            end += change == 0 ? 1 : 2;
            depth += change;
            if (depth == 0) {
                return true;
            }
        }
        return false;
    }

    private Kind quoted(Kind kind) {
        char quote = text.charAt(end++);
        while (end < text.length()) {
            char next = text.charAt(end++);
            if (next == quote && at(end) != quote) {
                return kind;
            } else if (next == quote || (next == '\\' && kind == Kind.ESCAPE_STRING)) {
                end++;
            }
        }
        end = text.length();
        return Kind.UNCLOSED;
    }

    /** Letters that follow belong to the token, so that {@code 0x1F} or {@code 1_000} is not a number and an alias. */
    private Kind number() {
        skipDigits();
        if (at(end) == '.') {
            end++;
            skipDigits();
        }
        if ((at(end) == 'e' || at(end) == 'E') && (at(end + 1) == '+' || at(end + 1) == '-') && isDigit(at(end + 2))) {
            end += 2;
        }
        skipWord();
        return Kind.NUMBER;
    }

    private Kind dollar() {
        end++;
        if (isDigit(at(end))) {
            skipDigits();
            return Kind.PARAMETER;
        }
        int tagEnd = end;
        while (startsWord(at(tagEnd)) || isDigit(at(tagEnd))) {
            tagEnd++;
        }
        if (at(tagEnd) != '$') {
            return Kind.PUNCTUATION;
        }
        String tag = text.substring(start, tagEnd + 1);
        int closing = text.indexOf(tag, tagEnd + 1);
        end = closing < 0 ? text.length() : closing + tag.length();
        return closing < 0 ? Kind.UNCLOSED : Kind.DOLLAR_STRING;
    }

    /** The longest run of operator characters, except that {@code a<-1} compares with a negative number. */
    private Kind operator() {
        boolean standard = true;
        int unsigned = end + 1;
        do {
            char next = text.charAt(end++);
            standard &=
                    STANDARD_OPERATOR_CHARACTERS.indexOf(next) >= 0 || next == '%' || text.startsWith("!=", end - 1);
            if (next != '+' && next != '-') {
                unsigned = end;
            }
        } while (OPERATOR_CHARACTERS.indexOf(at(end)) >= 0
                && !text.startsWith("--", end)
                && !text.startsWith("/*", end));
        if (standard) {
            end = unsigned;
        }
        return Kind.OPERATOR;
    }

    private void skipDigits() {
        while (isDigit(at(end))) {
            end++;
        }
    }

    private void skipWord() {
        while (startsWord(at(end)) || isDigit(at(end)) || at(end) == '$') {
            end++;
        }
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean startsWord(char character) {
        return character < 128 ? character == '_' || Character.isLetter(character) : !isSpace(character);
    }

    /** Text pasted from a web page or saved on Windows brings no-break spaces and byte-order marks. */
    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == BYTE_ORDER_MARK;
    }
}
