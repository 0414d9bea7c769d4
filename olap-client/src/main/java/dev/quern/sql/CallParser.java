package dev.quern.sql;

import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses the calls that have keywords among their arguments into ordinary ones. */
final class CallParser {
    private static final Set<String> KEYWORD_CALLS =
            Set.of("extract", "position", "substring", "trim", "overlay", "make_interval", "exists", "row");

    private static final List<String> INTERVAL_PARTS =
            List.of("years", "months", "weeks", "days", "hours", "mins", "secs");

    private final QueryParser parser;
    private final Cursor cursor;

    CallParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    /** What follows the word CAST. */
    SqlNode cast() throws ParseException {
        SqlParserPos place = cursor.peek(0).place();
        cursor.expect("(");
        SqlNode operand = parser.Scalar();
        cursor.expect("as");
        TypeName type = new TypeParser(cursor).type();
        cursor.expect(")");
        return Calls.cast(operand, type, place);
    }

    boolean seesKeywordCall() {
        return cursor.sees("array")
                || (KEYWORD_CALLS.contains(cursor.peek(1).keyword)
                        && cursor.peek(2).keyword.equals("("));
    }

    /** The call whose name has just been taken. */
    SqlNode keywordCall() throws ParseException {
        Lexeme name = cursor.peek(0);
        if (name.keyword.equals("array")) {
            return new ArrayParser(parser).constructor();
        } else if (name.keyword.equals("exists")) {
            return Calls.of(SqlKind.EXISTS, name.place(), parser.Parenthesized());
        } else if (name.keyword.equals("row")) {
            return parser.Parenthesized();
        }
        cursor.expect("(");
        SqlNode call = switch (name.keyword) {
            case "extract" -> extract(name);
            case "position" -> position(name);
            case "substring" -> substring(name);
            case "trim" -> trim(name);
            case "make_interval" -> makeInterval(name);
            default -> overlay(name);
        };
        cursor.expect(")");
        return call;
    }

    private SqlNode extract(Lexeme name) throws ParseException {
        if (!cursor.peek(1).isName() && cursor.peek(1).kind != QueryParserConstants.STRING) {
            throw new Cursor.Mismatch("a field such as YEAR");
        }
        Lexeme field = cursor.take();
        cursor.expect("from");
        return Calls.function(
                name.image,
                name.place(),
                List.of(Calls.string(Names.fold(field.image), field.place()), parser.Scalar()));
    }

    private SqlNode position(Lexeme name) throws ParseException {
        SqlNode part = new OperatorParser(parser).beforeIn();
        cursor.expect("in");
        return Calls.function(name.image, name.place(), List.of(part, parser.Scalar()));
    }

    private SqlNode substring(Lexeme name) throws ParseException {
        List<SqlNode> arguments = commaList();
        if (arguments.size() == 1) {
            SqlNode start = cursor.accept("from") ? parser.Scalar() : null;
            SqlNode length = cursor.accept("for") ? parser.Scalar() : null;
            if (start == null && length == null) {
                throw new Cursor.Mismatch("FROM, FOR or \",\"");
            } else if (start == null) {
                start = cursor.accept("from") ? parser.Scalar() : Calls.number("1", name.place());
            }
            arguments.addAll(length == null ? List.of(start) : List.of(start, length));
        }
        return Calls.function(name.image, name.place(), arguments);
    }

    private SqlNode trim(Lexeme name) throws ParseException {
        String function = cursor.sees("leading") ? "ltrim" : cursor.sees("trailing") ? "rtrim" : "btrim";
        cursor.acceptAny("leading", "trailing", "both");
        cursor.accept("from");
        List<SqlNode> arguments = commaList();
        if (arguments.size() == 1 && cursor.accept("from")) {
            arguments.add(0, parser.Scalar());
        }
        return Calls.function(function, name.place(), arguments);
    }

    private SqlNode overlay(Lexeme name) throws ParseException {
        List<SqlNode> arguments = commaList();
        if (arguments.size() == 1) {
            cursor.expect("placing");
            arguments.add(parser.Scalar());
            cursor.expect("from");
            arguments.add(parser.Scalar());
            if (cursor.accept("for")) {
                arguments.add(parser.Scalar());
            }
        }
        return Calls.function(name.image, name.place(), arguments);
    }

    /** The one function whose arguments may be named, as in {@code days => 10} or psqlODBC's {@code days := 10}, or left out. */
    private SqlNode makeInterval(Lexeme name) throws ParseException {
        Map<String, SqlNode> given = new HashMap<>();
        boolean named = false;
        while (!cursor.sees(")")) {
            if (!given.isEmpty()) {
                cursor.expect(",");
            }
            named |= Set.of("=>", ":").contains(cursor.peek(2).keyword) || given.size() == INTERVAL_PARTS.size();
            String part = named ? Names.fold(cursor.peek(1).image) : INTERVAL_PARTS.get(given.size());
            if (!INTERVAL_PARTS.contains(part) || given.containsKey(part)) {
                throw new Cursor.Mismatch("one of " + String.join(", ", INTERVAL_PARTS) + ", each at most once");
            } else if (named) {
                cursor.take();
                cursor.expect(cursor.accept(":") ? "=" : "=>");
            }
            given.put(part, parser.Scalar());
        }
        return Calls.function(
                name.image,
                name.place(),
                INTERVAL_PARTS.stream()
                        .map(part -> given.getOrDefault(part, Calls.number("0", name.place())))
                        .toList());
    }

    private List<SqlNode> commaList() throws ParseException {
        List<SqlNode> arguments = new ArrayList<>();
        do {
            arguments.add(parser.Scalar());
        } while (cursor.accept(","));
        return arguments;
    }
}
