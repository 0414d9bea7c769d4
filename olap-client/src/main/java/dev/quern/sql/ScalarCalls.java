package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.function.Functions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;

/** Maps the operators, functions and casts that SQL names to those that the engine has. */
final class ScalarCalls {
    private static final int MICROSECOND_DIGITS = 6;
    private static final Set<String> BARE = Keywords.words("""
            current_catalog current_date current_role current_schema current_time current_timestamp current_user
            localtime localtimestamp session_user user""");

    /** PostgreSQL's functions that analysts use. One that the engine does not have is missing, and not misspelt. */
    private static final Set<String> KNOWN = Keywords.words("""
            acos age ascii asin atan atan2 bit_length cbrt chr clock_timestamp concat_ws cos cot cume_dist
            current_database current_setting date date_bin decode degrees dense_rank div encode factorial first_value
            format gcd gen_random_uuid generate_series initcap isfinite justify_days justify_hours justify_interval lag
            last_value lcm lead log log10 lpad make_date make_interval make_time make_timestamp make_timestamptz md5
            nth_value ntile num_nonnulls num_nulls percent_rank pg_typeof pi quote_ident quote_literal radians random
            rank regexp_count regexp_like regexp_match regexp_matches regexp_replace regexp_split_to_array regexp_substr
            repeat reverse row_number rpad sha256 sin split_part starts_with statement_timestamp string_to_array tan
            timezone to_char to_date to_hex to_number to_timestamp transaction_timestamp translate unnest version
            width_bucket""");

    private ScalarCalls() {}

    /** Whether the name is that of a function, such as CURRENT_DATE, when no column has it. */
    static boolean needsNoParentheses(SqlIdentifier name) {
        return name.isSimple() && !name.isComponentQuoted(0) && BARE.contains(Names.fold(name.getSimple()));
    }

    /** In lower case, and without {@code pg_catalog}, the schema of every function. */
    static String nameOf(SqlCall call) {
        SqlIdentifier written = call.getOperator() instanceof SqlFunction function ? function.getSqlIdentifier() : null;
        String name = Names.fold(written == null ? call.getOperator().getName() : String.join(".", written.names));
        return name.startsWith("pg_catalog.") ? name.substring("pg_catalog.".length()) : name;
    }

    static Expr function(String name, List<Expr> arguments) {
        // PostgreSQL reads substring(text FROM text) as a search for a pattern.
        if (name.equals("substring") && arguments.size() > 1 && isText(arguments.get(1))) {
            throw Errors.unsupported("substring with a regular expression");
        }
        try {
            return Expressions.call(name, arguments);
        } catch (QuernException failure) {
            checkExists(name);
            throw failure;
        }
    }

    private static boolean isText(Expr value) {
        return value.type().equals(DataType.VARCHAR)
                || (value.type().equals(DataType.UNKNOWN) && !value.equals(Expressions.NULL));
    }

    /** Fails unless the engine has a function of this name. It loads them all, so it is for after a failure. */
    static void checkExists(String name) {
        Set<String> names = new TreeSet<>(List.of("coalesce", "nullif"));
        Functions.all().forEach(function -> names.addAll(function.names()));
        if (names.contains(name)) {
            return;
        } else if (KNOWN.contains(name) || BARE.contains(name)) {
            throw Errors.unsupported(name.equals("timezone") ? "AT TIME ZONE" : "the function " + name);
        }
        names.removeIf(candidate -> !Character.isLetter(candidate.charAt(0)));
        names.addAll(AggregateBinder.names());
        throw new QuernException(
                ErrorCode.UNKNOWN_FUNCTION,
                "there is no function \"%s\".%s".formatted(name, Names.suggestion(name, names)));
    }

    static Expr operator(String symbol, List<Expr> operands) {
        return switch (symbol) {
            case "+", "-", "*", "/", "%", "||", "like", "ilike" -> Expressions.call(symbol, operands);
            case "^" -> Expressions.call("power", operands);
            case "~~" -> Expressions.call("like", operands);
            case "~~*" -> Expressions.call("ilike", operands);
            case "!~~", "!~~*" -> Expressions.not(operator(symbol.substring(1), operands));
            default -> throw Errors.unsupported("the operator " + symbol);
        };
    }

    static Expr cast(Expr operand, TypeName target) {
        DataType type = target.type();
        Integer size = target.size();
        if (type.kind() == DataType.Kind.DECIMAL) {
            return size == null ? numeric(operand, type) : Expressions.cast(operand, type);
        }
        Expr cast = Expressions.cast(operand, type);
        if (size == null) {
            return cast;
        } else if (type.equals(DataType.VARCHAR)) {
            return Expressions.call("left", cast, Expressions.integer(size));
        } else if (size < MICROSECOND_DIGITS) {
            throw Errors.unsupported("a cast that rounds the fraction of a second");
        }
        return cast;
    }

    /** NUMERIC with no precision keeps every digit. No one scale can do that for a DOUBLE, which stays as it is. */
    private static Expr numeric(Expr operand, DataType otherwise) {
        if (operand.type().equals(DataType.DOUBLE)) {
            return operand;
        }
        Expr number = operand;
        if (operand instanceof Expr.Literal literal
                && literal.value() instanceof Value.OfBytes text
                && isText(operand)) {
            number = Expressions.number(text.text());
        }
        return Expressions.cast(
                number, Decimals.isExact(number.type()) ? Decimals.asDecimal(number.type()) : otherwise);
    }
}
