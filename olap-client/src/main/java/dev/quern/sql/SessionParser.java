package dev.quern.sql;

import dev.quern.sql.SessionCommand.Motion;
import dev.quern.sql.Statement.Located;
import dev.quern.type.DataType;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Parses the statements about prepared statements and cursors, and DISCARD. */
final class SessionParser {
    static final Set<String> STATEMENTS = Keywords.words("close deallocate declare discard fetch move prepare");

    private final QueryParser parser;
    private final Cursor cursor;

    /** Parses a query or a write. */
    interface Body {
        Parsed parse() throws ParseException;
    }

    SessionParser(QueryParser parser) {
        this.parser = parser;
        this.cursor = parser.cursor;
    }

    Parsed statement(Body body) throws ParseException {
        String verb = cursor.take().keyword;
        return switch (verb) {
            case "prepare" -> prepare(body);
            case "declare" -> declare();
            case "fetch", "move" -> of(fetch(verb.equals("fetch")));
            case "close" -> of(new SessionCommand.Close(nameOrAll()));
            case "deallocate" -> {
                acceptBeforeName("prepare");
                yield of(new SessionCommand.Deallocate(nameOrAll()));
            }
            default -> {
                cursor.expectAny("all", "plans", "sequences", "temp", "temporary");
                yield of(new SessionCommand.Discard(cursor.peek(0).keyword.equals("all")));
            }
        };
    }

    private static Parsed of(SessionCommand command) {
        return binder -> new Statement.Session(command);
    }

    private Parsed prepare(Body body) throws ParseException {
        if (cursor.sees("transaction") && cursor.peek(2).kind == QueryParserConstants.STRING) {
            throw Errors.unsupported(cursor.peek(0).position(), "PREPARE TRANSACTION");
        }
        Located<String> name = name();
        List<DataType> declared = new ArrayList<>();
        if (cursor.accept("(")) {
            do {
                declared.add(
                        cursor.accept("unknown")
                                ? DataType.UNKNOWN
                                : new TypeParser(cursor).type().type());
            } while (cursor.accept(","));
            cursor.expect(")");
        }
        cursor.expect("as");
        Lexeme first = cursor.peek(1);
        body.parse();
        return binder -> new Statement.Session(
                new SessionCommand.Prepare(name, declared, binder.text().from(first.position())));
    }

    /** What follows EXECUTE. It is bound as the statement that it names. */
    Parsed execute() throws ParseException {
        Located<String> name = name();
        List<SqlNode> arguments = new ArrayList<>();
        if (cursor.accept("(")) {
            do {
                arguments.add(parser.Scalar());
            } while (cursor.accept(","));
            cursor.expect(")");
        }
        return binder -> ExecuteBinder.bind(binder, name, arguments);
    }

    private Parsed declare() throws ParseException {
        Located<String> name = name();
        cursor.refuse("binary", "a BINARY cursor");
        cursor.acceptAny("insensitive", "asensitive");
        boolean scroll = !cursor.accept("no", "scroll") && cursor.accept("scroll");
        cursor.expect("cursor");
        boolean hold = !cursor.accept("without", "hold") && cursor.accept("with", "hold");
        cursor.expect("for");
        Lexeme first = cursor.peek(1);
        SqlNode query = StatementParser.query(parser);
        return binder -> {
            // The cursor binds its query when it opens. Until then only the parameters' types are wanted.
            if (binder.isDescribing()) {
                new QueryBinder(binder).bind(query, List.of());
            }
            return new Statement.Session(
                    new SessionCommand.Declare(name, binder.text().from(first.position()), scroll, hold));
        };
    }

    private SessionCommand fetch(boolean returnsRows) throws ParseException {
        Motion motion = Motion.THROUGH;
        long count;
        if (acceptBeforeName("first") || acceptBeforeName("last")) {
            motion = Motion.ABSOLUTE;
            count = cursor.peek(0).keyword.equals("first") ? 1 : -1;
        } else if (acceptBeforeName("absolute") || acceptBeforeName("relative")) {
            motion = cursor.peek(0).keyword.equals("absolute") ? Motion.ABSOLUTE : Motion.RELATIVE;
            count = number();
        } else if (acceptBeforeName("next") || acceptBeforeName("prior")) {
            count = cursor.peek(0).keyword.equals("next") ? 1 : -1;
        } else {
            int sign = !acceptBeforeName("forward") && acceptBeforeName("backward") ? -1 : 1;
            boolean counted =
                    cursor.sees("-") || cursor.sees("+") || cursor.peek(1).kind == QueryParserConstants.NUMBER;
            count = sign * (cursor.accept("all") ? Long.MAX_VALUE : counted ? number() : 1);
        }
        cursor.acceptAny("from", "in");
        return new SessionCommand.Fetch(name(), motion, count, returnsRows);
    }

    /** As the last word, it is itself the name. */
    private boolean acceptBeforeName(String word) {
        return cursor.sees(word)
                && cursor.peek(2).kind != QueryParserConstants.EOF
                && !cursor.sees(word, ";")
                && cursor.accept(word);
    }

    private long number() throws ParseException {
        int sign = !cursor.accept("+") && cursor.accept("-") ? -1 : 1;
        if (cursor.peek(1).kind != QueryParserConstants.NUMBER
                || !cursor.peek(1).image.matches("\\d{1,18}")) {
            throw new Cursor.Mismatch("a number of rows");
        }
        return sign * Long.parseLong(cursor.take().image);
    }

    private @Nullable Located<String> nameOrAll() throws ParseException {
        return cursor.accept("all") ? null : name();
    }

    private Located<String> name() throws ParseException {
        if (!cursor.peek(1).isName()) {
            throw new Cursor.Mismatch("a name");
        }
        Lexeme name = cursor.take();
        return new Located<>(name.isWord() ? Names.fold(name.image) : name.image, name.position());
    }
}
