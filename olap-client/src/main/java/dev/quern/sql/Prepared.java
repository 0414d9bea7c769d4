package dev.quern.sql;

import static java.util.Objects.requireNonNull;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement whose types are known. It keeps only its text, and is bound again for each run, so it sees the tables
 * as they are then.
 *
 * @param parameterTypes a DECIMAL among them takes any precision and scale
 * @param result null if the statement returns no rows
 */
public record Prepared(
        SqlText text,
        List<DataType> parameterTypes,
        @Nullable Result result) {
    /** Without a fraction, so that a product of many still has a type. */
    private static final DataType NUMERIC = DataType.decimal(18, 0);

    private static final DataType OTHER_NUMERIC = DataType.decimal(30, 25);

    /**
     * The columns of a result.
     *
     * @param openScales the positions of the decimals whose precision and scale follow a parameter's value
     */
    public record Result(List<String> names, List<DataType> types, List<Integer> openScales) {
        public Result(List<String> names, List<DataType> types) {
            this(names, types, List.of());
        }
    }

    /**
     * Describes a statement, in as few bindings as its parameters allow.
     *
     * @param declared UNKNOWN where the type is to be inferred, and perhaps fewer than the statement has
     * @param describe binds a text, and gives the columns that it would return
     */
    public static Prepared of(SqlText text, List<DataType> declared, Function<SqlText, @Nullable Result> describe) {
        Placeholders placeholders = new Placeholders(declared, NUMERIC);
        Result result = describe.apply(text.with(placeholders));
        List<DataType> types = placeholders.types();
        if (result != null && placeholders.guessed()) {
            result = describe.apply(text.with(new Placeholders(types, NUMERIC)));
        }
        if (result != null && hasDecimal(types) && hasDecimal(result.types())) {
            result = withOpenScales(result, typesOf(text.with(new Placeholders(types, OTHER_NUMERIC)), describe));
        }
        return new Prepared(text, types, result);
    }

    private static boolean hasDecimal(List<DataType> types) {
        return types.stream().anyMatch(type -> type.elementType().kind() == DataType.Kind.DECIMAL);
    }

    /** Empty if the parameters' digits are too many for it. */
    private static List<DataType> typesOf(SqlText text, Function<SqlText, @Nullable Result> describe) {
        try {
            return requireNonNull(describe.apply(text)).types();
        } catch (QuernException failure) {
            if (failure.code() != ErrorCode.OUT_OF_RANGE) {
                throw failure;
            }
            return List.of();
        }
    }

    private static Result withOpenScales(Result result, List<DataType> others) {
        List<DataType> types = result.types();
        return new Result(
                result.names(),
                types,
                IntStream.range(0, types.size())
                        .filter(i -> hasDecimal(List.of(types.get(i)))
                                && (i >= others.size() || !types.get(i).equals(others.get(i))))
                        .boxed()
                        .toList());
    }

    /** For a result that is no longer as described. Drivers know these words of PostgreSQL's, and prepare again. */
    public static QuernException stale() {
        return new QuernException(ErrorCode.STALE_PLAN, "cached plan must not change result type");
    }

    /** The text that runs it. A value is of its parameter's type, or is a quoted literal or NULL. */
    public SqlText with(List<Expr.Literal> values) {
        return new SqlText(text.text(), text.start(), new Parameters.Given(parameterTypes, values), this);
    }

    /** The text as it was described. */
    SqlText withPlaceholders() {
        return text.with(new Placeholders(parameterTypes, NUMERIC));
    }
}
