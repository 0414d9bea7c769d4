package dev.quern.sql;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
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
    private static final DataType NUMERIC = DataType.decimal(18, 6);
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
            result = withOpenScales(result, describe.apply(text.with(new Placeholders(types, OTHER_NUMERIC))));
        }
        return new Prepared(text, types, result);
    }

    private static boolean hasDecimal(List<DataType> types) {
        return types.stream().anyMatch(type -> type.elementType().kind() == DataType.Kind.DECIMAL);
    }

    private static Result withOpenScales(Result result, @Nullable Result other) {
        List<DataType> types = result.types();
        if (other == null || other.types().size() != types.size()) {
            return result;
        }
        return new Result(
                result.names(),
                types,
                IntStream.range(0, types.size())
                        .filter(i -> !types.get(i).equals(other.types().get(i)))
                        .boxed()
                        .toList());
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
