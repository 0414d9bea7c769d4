package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses operators with PostgreSQL's precedence, in linear time. A chain of AND or of OR becomes one call. */
final class OperatorParser {
    /** From the loosest to the tightest. */
    private enum Level {
        NONE,
        OR,
        AND,
        NOT,
        IS,
        COMPARISON,
        MEMBERSHIP,
        OTHER,
        SUM,
        PRODUCT,
        POWER,
        ZONE,
        COLLATE,
        SIGN,
        CAST,
        SUBSCRIPT,
        FIELD
    }

    private static final Set<String> MEMBERSHIP_WORDS = Set.of("between", "in", "like", "ilike", "similar", "overlaps");

    /** PostgreSQL's remaining operators on the types that Quern has. */
    private static final Set<String> OTHER_SYMBOLS =
            Keywords.words("|| ~ ~* !~ !~* ~~ ~~* !~~ !~~* & | # << >> ^@ -> ->> @> <@ && @@");

    private static final Set<String> COMPARISONS = Keywords.words("= <> != < <= > >=");

    private final QueryParser parser;
    private final Cursor cursor;

    OperatorParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    /** The whole expression that starts with an operand already parsed. */
    SqlNode after(SqlNode first) throws ParseException {
        return extend(first, Level.NONE);
    }

    /** An expression that stops before IN, as in {@code position(a || b IN c)}. */
    SqlNode beforeIn() throws ParseException {
        return tighterThan(Level.MEMBERSHIP);
    }

    /** The prefix operator just taken, with its operand. */
    SqlNode prefixed() throws ParseException {
        Lexeme operator = cursor.peek(0);
        if (operator.keyword.equals("not")) {
            return Calls.of(SqlKind.NOT, operator.place(), tighterThan(Level.NOT));
        }
        SqlNode operand = tighterThan(operator.keyword.equals("~") ? Level.OTHER : Level.SIGN);
        String digits = Calls.literal(operand, Calls.NUMBER);
        // The smallest BIGINT has no positive twin, so the sign must be part of the literal.
        if (digits != null && operator.keyword.equals("-")) {
            return Calls.number(digits.startsWith("-") ? digits.substring(1) : "-" + digits, operator.place());
        }
        return Calls.named(SqlKind.OTHER, operator.keyword, operator.place(), List.of(operand));
    }

    private SqlNode tighterThan(Level level) throws ParseException {
        return extend(parser.Operand(), level);
    }

    private SqlNode extend(SqlNode first, Level floor) throws ParseException {
        SqlNode left = first;
        for (Level level = nextLevel(); level.compareTo(floor) > 0; level = nextLevel()) {
            Lexeme operator = cursor.take();
            SqlParserPos place = operator.place();
            left = switch (level) {
                case OR, AND -> chain(left, operator, level);
                case IS -> test(left, operator);
                case COMPARISON -> comparison(left, operator);
                case MEMBERSHIP ->
                    operator.keyword.equals("not")
                            ? Calls.of(SqlKind.NOT, place, membership(left, cursor.take(), true))
                            : membership(left, operator, false);
                case ZONE -> {
                    cursor.expect("time");
                    cursor.expect("zone");
                    yield Calls.function("timezone", place, List.of(tighterThan(level), left));
                }
                case COLLATE -> collated(left, operator);
                case CAST -> Calls.cast(left, new TypeParser(cursor).type(), place);
                case SUBSCRIPT -> new ArrayParser(parser).subscript(left);
                case FIELD -> new ArrayParser(parser).field(left);
                default ->
                    binary(
                            left,
                            operator.keyword.equals("operator") ? qualifiedSymbol() : operator.keyword,
                            place,
                            level);
            };
        }
        return left;
    }

    private Level nextLevel() {
        String next = cursor.peek(1).keyword;
        return switch (next) {
            case "or" -> Level.OR;
            case "and" -> Level.AND;
            case "is", "isnull", "notnull" -> Level.IS;

            case "not" -> MEMBERSHIP_WORDS.contains(cursor.peek(2).keyword) ? Level.MEMBERSHIP : Level.NONE;
            case "+", "-" -> Level.SUM;
            case "*", "/", "%" -> Level.PRODUCT;
            case "^" -> Level.POWER;
            case "at" -> cursor.sees("at", "time") ? Level.ZONE : Level.NONE;
            case "::" -> Level.CAST;
            case "[" -> Level.SUBSCRIPT;
            case "." ->
                cursor.peek(0).keyword.equals(")") || cursor.peek(0).keyword.equals("]") ? Level.FIELD : Level.NONE;
            case "operator" -> cursor.sees("operator", "(") ? Level.OTHER : Level.NONE;
            case "collate" -> Level.COLLATE;
            default ->
                COMPARISONS.contains(next)
                        ? Level.COMPARISON
                        : MEMBERSHIP_WORDS.contains(next)
                                ? Level.MEMBERSHIP
                                : OTHER_SYMBOLS.contains(next) ? Level.OTHER : Level.NONE;
        };
    }

    private SqlNode chain(SqlNode first, Lexeme operator, Level level) throws ParseException {
        List<SqlNode> terms = new ArrayList<>(List.of(first));
        do {
            terms.add(tighterThan(level));
        } while (cursor.accept(operator.keyword));
        return Calls.named(level == Level.OR ? SqlKind.OR : SqlKind.AND, level.name(), operator.place(), terms);
    }

    /** What follows the word OPERATOR. */
    private String qualifiedSymbol() throws ParseException {
        cursor.expect("(");
        cursor.accept("pg_catalog", ".");
        String symbol = cursor.peek(1).keyword;
        if (!COMPARISONS.contains(symbol) && !OTHER_SYMBOLS.contains(symbol) && !symbol.matches("[-+*/%^]")) {
            throw new Cursor.Mismatch("an operator of pg_catalog");
        }
        cursor.take();
        cursor.expect(")");
        return symbol;
    }

    private SqlNode binary(SqlNode left, String symbol, SqlParserPos place, Level level) throws ParseException {
        boolean comparison = COMPARISONS.contains(symbol);
        if ((comparison || symbol.contains("~")) && seesQuantifier()) {
            return quantified(left, symbol, place);
        }
        return Calls.named(
                comparison ? SqlKind.EQUALS : SqlKind.OTHER, symbol, place, List.of(left, tighterThan(level)));
    }

    /** Over a subquery or an array. {@code x > ALL (...)} is {@code NOT (x <= ANY (...))}. */
    private SqlNode quantified(SqlNode left, String symbol, SqlParserPos place) throws ParseException {
        boolean all = cursor.take().keyword.equals("all");
        boolean pattern = symbol.contains("~");
        String opposite = !pattern
                ? RowComparisons.opposite(symbol)
                : symbol.startsWith("!") ? symbol.substring(1) : "!" + symbol;
        SqlNodeList written = parser.ValueList();
        if (written.size() > 1) {
            throw Errors.at(
                    written.get(1),
                    ErrorCode.SYNTAX_ERROR,
                    "ANY and ALL take one array or subquery. For a list, write ARRAY[...].");
        }
        SqlNode given = written.get(0);
        // The rows of a subquery are joined, which is quicker than searching their array.
        SqlNode query = given.getKind() == SqlKind.ARRAY_QUERY_CONSTRUCTOR ? ((SqlCall) given).operand(0) : given;
        boolean joined = query.isA(SqlKind.QUERY) && !pattern;
        SqlNode candidates = joined
                ? SqlNodeList.of(query)
                : given.isA(SqlKind.QUERY) ? Calls.of(SqlKind.ARRAY_QUERY_CONSTRUCTOR, place, given) : given;
        SqlNode any = Calls.named(
                joined ? SqlKind.SOME : SqlKind.ARRAY_CONTAINS,
                all ? opposite : symbol,
                place,
                List.of(left, candidates));
        return all ? Calls.of(SqlKind.NOT, place, any) : any;
    }

    private boolean seesQuantifier() {
        return cursor.sees("any") || cursor.sees("some") || cursor.sees("all");
    }

    /** Text compares by its bytes, so only the collations that say so are taken. */
    private SqlNode collated(SqlNode text, Lexeme operator) throws ParseException {
        cursor.accept("pg_catalog", ".");
        if (!Set.of("c", "posix", "default", "ucs_basic")
                .contains(Names.fold(cursor.label().getSimple()))) {
            throw Errors.unsupported(operator.position(), "COLLATE other than \"C\", \"POSIX\" or \"default\"");
        }
        return text;
    }

    private SqlNode comparison(SqlNode left, Lexeme operator) throws ParseException {
        if (seesQuantifier()) {
            return quantified(left, operator.keyword, operator.place());
        }
        SqlNode right = tighterThan(Level.COMPARISON);
        if (nextLevel() == Level.COMPARISON) {
            throw new Cursor.Mismatch("AND or OR between two comparisons");
        }
        return Calls.named(SqlKind.EQUALS, operator.keyword, operator.place(), List.of(left, right));
    }

    private SqlNode test(SqlNode operand, Lexeme operator) throws ParseException {
        SqlParserPos place = operator.place();
        boolean negated = operator.keyword.equals("notnull") || (operator.keyword.equals("is") && cursor.accept("not"));
        SqlNode test;
        if (!operator.keyword.equals("is") || cursor.accept("null")) {
            return Calls.of(negated ? SqlKind.IS_NOT_NULL : SqlKind.IS_NULL, place, operand);
        } else if (cursor.accept("distinct", "from")) {
            test = Calls.of(SqlKind.IS_NOT_DISTINCT_FROM, place, operand, tighterThan(Level.IS));
            negated = !negated;
        } else if (cursor.accept("true")) {
            test = Calls.of(SqlKind.IS_TRUE, place, operand);
        } else if (cursor.accept("false")) {
            test = Calls.of(SqlKind.IS_FALSE, place, operand);
        } else if (cursor.accept("unknown")) {
            test = Calls.of(SqlKind.IS_UNKNOWN, place, operand);
        } else {
            cursor.refuse("json", "IS JSON");
            throw new Cursor.Mismatch("NULL, TRUE, FALSE, UNKNOWN or DISTINCT FROM");
        }
        return negated ? Calls.of(SqlKind.NOT, place, test) : test;
    }

    private SqlNode membership(SqlNode operand, Lexeme operator, boolean negated) throws ParseException {
        SqlParserPos place = operator.place();
        return switch (operator.keyword) {
            case "in" -> Calls.named(SqlKind.SOME, "=", place, List.of(operand, parser.ValueList()));
            case "between" -> between(operand, place);
            case "overlaps" -> overlaps(operand, place);
            default -> {
                if (operator.keyword.equals("similar")) {
                    cursor.expect("to");
                } else if (seesQuantifier()) {
                    // The caller negates the whole, but NOT belongs to each test.
                    String symbol = (negated ? "!~~" : "~~") + (operator.keyword.equals("ilike") ? "*" : "");
                    SqlNode test = quantified(operand, symbol, place);
                    yield negated ? Calls.of(SqlKind.NOT, place, test) : test;
                }
                List<SqlNode> operands = new ArrayList<>(List.of(operand, tighterThan(Level.MEMBERSHIP)));
                if (cursor.accept("escape")) {
                    operands.add(tighterThan(Level.MEMBERSHIP));
                }
                yield Calls.named(SqlKind.OTHER, operator.keyword, place, operands);
            }
        };
    }

    private SqlNode between(SqlNode operand, SqlParserPos place) throws ParseException {
        boolean symmetric = cursor.sees("symmetric");
        cursor.acceptAny("symmetric", "asymmetric");
        SqlNode low = tighterThan(Level.MEMBERSHIP);
        cursor.expect("and");
        SqlNode high = tighterThan(Level.MEMBERSHIP);
        SqlNode ascending = Calls.of(SqlKind.BETWEEN, place, operand, low, high);
        return symmetric
                ? Calls.of(SqlKind.OR, place, ascending, Calls.of(SqlKind.BETWEEN, place, operand, high, low))
                : ascending;
    }

    private SqlNode overlaps(SqlNode left, SqlParserPos place) throws ParseException {
        List<SqlNode> ends = new ArrayList<>();
        for (SqlNode period : List.of(left, tighterThan(Level.MEMBERSHIP))) {
            if (!(period instanceof SqlNodeList pair) || pair.size() != 2) {
                throw Errors.at(
                        period,
                        ErrorCode.SYNTAX_ERROR,
                        "each side of OVERLAPS is a pair: (start, end) or (start, length).");
            }
            ends.addAll(pair);
        }
        return Calls.function("overlaps", place, ends);
    }
}
