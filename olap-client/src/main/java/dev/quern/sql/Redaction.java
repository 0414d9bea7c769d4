package dev.quern.sql;

import dev.quern.account.Secrets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the secrets out of a statement. A secret may be any of its values, so one sign of it hides them all: strings,
 * numbers and comments. Where the statement may be malformed, its quotes prove nothing, and all after the sign goes too.
 */
final class Redaction {
    private static final String MASKED_VALUE = "'" + Secrets.MASK + "'";

    /** Any Hadoop property may be a credential, whatever it is called. */
    private static final Pattern PROPERTY = Pattern.compile("(?i)set\\s+(?:\\w+\\s+)?\"?[\\w-]+\\.[\\w.-]*\"?");

    private Redaction() {}

    /** Empty if there is nothing to hide. */
    static Optional<String> of(String statement, boolean understood) {
        Lexer lexer = new Lexer(SqlText.of(statement));
        lexer.advance();
        if (statement.regionMatches(true, lexer.start(), "set", 0, 3)) {
            Matcher property = PROPERTY.matcher(statement).region(lexer.start(), statement.length());
            if (property.lookingAt()) {
                return Optional.of(property.group() + " = " + MASKED_VALUE);
            }
            // The value of a setting needs no quotes.
            return hide(statement, false);
        }
        return hide(statement, understood);
    }

    private static Optional<String> hide(String statement, boolean understood) {
        int sign = Secrets.firstSign(statement);
        if (sign < 0) {
            return Optional.empty();
        }
        return Optional.of(
                understood ? withoutValues(statement) : withoutValues(statement.substring(0, sign)) + " ...");
    }

    private static String withoutValues(String statement) {
        StringBuilder kept = new StringBuilder();
        Lexer lexer = new Lexer(SqlText.of(statement));
        int previousEnd = 0;
        for (Lexer.Kind kind = lexer.advance(); kind != Lexer.Kind.END; kind = lexer.advance()) {
            String gap = statement.substring(previousEnd, lexer.start());
            kept.append(gap.isBlank() ? gap : " ");
            kept.append(
                    switch (kind) {
                        case STRING, ESCAPE_STRING, DOLLAR_STRING, NUMBER, UNCLOSED -> MASKED_VALUE;
                        case QUOTED_NAME -> isPlainName(lexer.image()) ? lexer.image() : '"' + Secrets.MASK + '"';
                        default -> lexer.image();
                    });
            previousEnd = lexer.end();
        }
        return kept.toString().strip();
    }

    private static boolean isPlainName(String quoted) {
        return !Secrets.mayBeIn(quoted) || quoted.matches("\"\\w+\"");
    }
}
