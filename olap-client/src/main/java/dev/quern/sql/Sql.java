package dev.quern.sql;

import dev.quern.catalog.Catalog;
import dev.quern.plan.QueryContext;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import java.util.List;
import java.util.function.Function;

/** Parses and binds statements. Thread-safe. */
public final class Sql {
    private Sql() {}

    /**
     * Every mistake is a {@link QuernException} with its position in the user's whole text.
     *
     * @param prepared finds the statements that EXECUTE may name
     */
    public static Statement bind(
            SqlText text, Catalog catalog, QueryContext context, Function<String, Prepared> prepared) {
        try {
            Statement statement = bind(new Binder(text, catalog, context, prepared));
            if (!catalog.user().isAdmin()) {
                Permissions.check(statement, catalog.user());
            }
            return statement;
        } catch (StackOverflowError overflow) {
            // The limits fit a thread's usual stack, but the caller's may be small or mostly used.
            throw new QuernException(ErrorCode.LIMIT_EXCEEDED, "the statement is nested too deeply.", overflow)
                    .at(text.start());
        }
    }

    /** Whether a transaction that has failed still takes the statement. */
    public static boolean recovers(SqlText text) {
        return TransactionParser.recovers(Tokens.read(text).get(0).keyword);
    }

    static Statement bind(Binder binder) {
        return PromisedTypes.keep(parse(Tokens.read(binder.text())).bind(binder), binder);
    }

    /** A type that can be stored, as CREATE TABLE would name it. */
    public static DataType type(String name) {
        Cursor cursor = new QueryParser(new Tokens(Tokens.read(new SqlText(name, new Position(1, 1))))).cursor;
        try {
            DataType type = new TypeParser(cursor).columnType();
            if (cursor.peek(1).kind != QueryParserConstants.EOF || type.equals(DataType.INTERVAL)) {
                throw new ParseException();
            }
            return type;
        } catch (ParseException failure) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_TYPE, "\"%s\" is not a type of column.".formatted(name), failure);
        }
    }

    private static Parsed parse(List<Lexeme> lexemes) {
        Tokens tokens = new Tokens(lexemes);
        try {
            return new StatementParser(tokens).whole();
        } catch (ParseException failure) {
            throw new SyntaxErrors(lexemes, tokens.farthest()).explain(failure);
        }
    }
}
