package dev.quern.sql;

import dev.quern.type.Names;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a statement's hint asks for. A hint is a block comment that starts with a plus sign.
 *
 * @param degree the threads, if the kind is DEGREE
 */
public record ParallelHint(Kind kind, int degree) {
    public static final ParallelHint NONE = new ParallelHint(Kind.NONE, 0);

    public enum Kind {
        NONE,
        DEGREE,
        /** The computed degree, but never 1. */
        PARALLEL,
        AUTO,
        MANUAL
    }

    /** Compiled for the first statement that has a hint. */
    private static final class Forms {
        static final Pattern HINT = Pattern.compile("(\\w+)\\s*(?:\\(([^)]*)\\)?)?");

        /** Oracle's form for one table, which here counts for the statement. */
        static final Pattern DEGREE = Pattern.compile("(?:[^\\s,]+[\\s,]+)?0*([1-9]\\d{0,8})");

        private Forms() {}
    }

    /** The first hint on parallelism. Other hints are comments; one of these that makes no sense gets a notice. */
    public static ParallelHint in(SqlText statement, Consumer<String> notices) {
        if (!statement.text().contains(Lexer.HINT_START)) {
            return NONE;
        }
        Lexer lexer = new Lexer(statement);
        Lexer.Kind kind;
        do {
            kind = lexer.advance();
            for (SqlText comment : lexer.hints()) {
                for (Matcher hint = Forms.HINT.matcher(comment.text()); hint.find(); ) {
                    ParallelHint found = of(hint, notices);
                    if (found.kind != Kind.NONE) {
                        return found;
                    }
                }
            }
        } while (kind != Lexer.Kind.END);
        return NONE;
    }

    private static ParallelHint of(Matcher hint, Consumer<String> notices) {
        String name = Names.fold(hint.group(1));
        if (name.equals("no_parallel") || name.equals("noparallel")) {
            return new ParallelHint(Kind.DEGREE, 1);
        } else if (!name.equals("parallel")) {
            return NONE;
        }
        String argument =
                hint.group(2) == null ? "default" : Names.fold(hint.group(2).strip());
        Matcher degree = Forms.DEGREE.matcher(argument);
        if (degree.matches()) {
            return new ParallelHint(Kind.DEGREE, Integer.parseInt(degree.group(1)));
        }
        return switch (argument) {
            case "default" -> new ParallelHint(Kind.PARALLEL, 0);
            case "auto" -> new ParallelHint(Kind.AUTO, 0);
            case "manual" -> new ParallelHint(Kind.MANUAL, 0);
            default -> {
                notices.accept("a PARALLEL hint is ignored: it takes a number of threads from 1 up, AUTO or MANUAL");
                yield NONE;
            }
        };
    }
}
