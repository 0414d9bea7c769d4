package dev.quern.sql;

import dev.quern.type.Names;
import java.util.Locale;
import java.util.Set;

/** What PostgreSQL calls a statement that has run, such as {@code INSERT 0 3}. Clients read row counts from it. */
public final class CommandTags {
    private static final Set<String> MODIFIERS = Keywords.words("or replace");

    private CommandTags() {}

    public static String of(Statement statement, SqlText text, long rows) {
        if (statement instanceof Statement.Query || statement instanceof Statement.CreateTableAs) {
            return "SELECT " + rows;
        } else if (statement instanceof Statement.Write write) {
            return switch (write.operation()) {
                case INSERT, UPSERT -> "INSERT 0 " + rows;
                case UPDATE, DELETE, MERGE -> write.operation() + " " + rows;
            };
        }
        Lexer lexer = new Lexer(text);
        String verb = word(lexer);
        String tag = switch (verb) {
            case "copy", "fetch", "move" -> verb + " " + rows;
            case "create", "alter", "drop", "discard" -> verb + " " + object(lexer);
            case "truncate" -> "truncate table";
            case "declare" -> "declare cursor";
            case "close" -> word(lexer).equals("all") ? "close cursor all" : "close cursor";
            case "deallocate" -> isAll(lexer) ? "deallocate all" : verb;
            case "describe", "desc" -> "show";
            default -> verb;
        };
        return tag.toUpperCase(Locale.ROOT);
    }

    /** The first token of a statement after any comments, in lower case. */
    public static String firstWord(SqlText text) {
        return word(new Lexer(text));
    }

    /** Whether it is a COPY from STDIN or to STDOUT. */
    public static boolean copiesWithClient(SqlText text) {
        Lexer lexer = new Lexer(text);
        String before = word(lexer);
        if (!before.equals("copy")) {
            return false;
        }
        for (String word = word(lexer); !word.isEmpty(); before = word, word = word(lexer)) {
            if ((before.equals("from") && word.equals("stdin")) || (before.equals("to") && word.equals("stdout"))) {
                return true;
            }
        }
        return false;
    }

    private static String object(Lexer lexer) {
        String word = word(lexer);
        while (MODIFIERS.contains(word)) {
            word = word(lexer);
        }
        return switch (word) {
            case "user" -> "role";
            case "temporary" -> "temp";
            default -> word;
        };
    }

    private static boolean isAll(Lexer lexer) {
        String word = word(lexer);
        return (word.equals("prepare") ? word(lexer) : word).equals("all");
    }

    private static String word(Lexer lexer) {
        lexer.advance();
        return Names.fold(lexer.image());
    }
}
