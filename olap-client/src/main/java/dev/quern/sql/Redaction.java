package dev.quern.sql;

import dev.quern.account.Secrets;
import dev.quern.type.Names;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the secrets out of a statement. A secret may be any of its values, so one sign of it hides them all: strings,
 * numbers and comments. Where the statement may be malformed, its quotes prove nothing, and all after the sign goes too.
 */
final class Redaction {
    private static final String MASKED_VALUE = "'" + Secrets.MASK + "'";

    private static final Pattern SET_CONFIG = Pattern.compile("(?i)set_config(?!\\s*+\\(\\s*+'\\w++'\\s*+,)");

    private Redaction() {}

    /** Empty if there is nothing to hide. */
    static Optional<String> of(String statement, boolean understood) {
        Lexer lexer = new Lexer(SqlText.of(statement));
        lexer.advance();
        if (UserParser.VERBS.contains(Names.fold(lexer.image()))) {
            return ofDefinition(statement, lexer, understood);
        } else if (!Names.same(lexer.image(), "set")) {
            return configuresProperty(statement, understood).or(() -> hide(statement, understood));
        }
        // Any Hadoop property may be a credential, whatever it is called, and a setting's value needs no quotes.
        int nameEnd = endOfProperty(lexer);
        return nameEnd < 0
                ? hide(statement, false)
                : Optional.of(withoutValues(statement.substring(0, nameEnd)) + " = " + MASKED_VALUE);
    }

    /** Hides the values of a statement that calls set_config with anything but the plain name of a setting. */
    private static Optional<String> configuresProperty(String statement, boolean understood) {
        Matcher call = SET_CONFIG.matcher(statement);
        if (!call.find()) {
            return Optional.empty();
        }
        int sign = Secrets.firstSign(statement);
        int end = sign < 0 ? call.end() : Math.min(sign, call.end());
        return Optional.of(understood ? withoutValues(statement) : withoutValues(statement.substring(0, end)) + " ...");
    }

    /** A mistaken CREATE or ALTER USER may have its password anywhere after the name, with no word to announce it. */
    private static Optional<String> ofDefinition(String statement, Lexer lexer, boolean understood) {
        lexer.advance();
        if (understood || !UserParser.NOUNS.contains(Names.fold(lexer.image()))) {
            return hide(statement, understood);
        }
        lexer.advance();
        String start = withoutValues(statement.substring(0, lexer.end()));
        return Optional.of(statement.substring(lexer.end()).isBlank() ? start : start + " ...");
    }

    /** Reads the name that follows SET. Returns -1 unless it has a dot. */
    private static int endOfProperty(Lexer lexer) {
        boolean dotted = false;
        boolean joined = false;
        while (true) {
            int end = lexer.end();
            Lexer.Kind kind = lexer.advance();
            String token = lexer.image();
            boolean joins = token.equals(".") || token.equals("-");
            boolean label = (kind == Lexer.Kind.WORD || kind == Lexer.Kind.QUOTED_NAME)
                    && (joined || (!dotted && !Names.same(token, "to")));
            if (!joins && !label) {
                return dotted ? end : -1;
            }
            dotted |= token.contains(".");
            joined = joins;
        }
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
