package dev.quern.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.expression.Evaluator;
import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.TextFormatter;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class FunctionsTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    /** 2024-01-01 03:00 UTC, which is still 2023 in New York. */
    private static final QueryContext CONTEXT = new QueryContext(ZONE.getId(), 1_704_078_000_000_000L, 0);

    private static final Set<String> NEVER_NULL =
            Set.of("concat", "json_build_object", "num_nulls", "num_nonnulls", "pg_typeof", "quote_nullable");

    @ParameterizedTest
    @CsvFileSource(resources = "/functions.txt", delimiterString = "=>", quoteCharacter = '`')
    void aCallGivesItsValueOrItsError(String call, String expected) {
        if (expected.startsWith("error: ")) {
            assertThatThrownBy(() -> evaluate(call))
                    .isInstanceOf(QuernException.class)
                    .hasMessageContaining(expected.substring("error: ".length()));
        } else {
            assertThat(evaluate(call)).isEqualTo(expected);
        }
    }

    @Test
    void everyOverloadIsFoundAgainAndSkipsLeftoversUnderNulls() {
        for (ScalarFunction function : Functions.all()) {
            List<Expr> arguments = new ArrayList<>();
            List<Vector> columns = new ArrayList<>();
            for (Parameter parameter : function.parameters()) {
                DataType single = parameter.type() != null ? parameter.type() : DataType.decimal(20, 2);
                DataType type = parameter == Parameter.ARRAY ? DataType.arrayOf(single) : single;
                arguments.add(constantOr(function, new Expr.Column(columns.size(), type)));
                columns.add(leftovers(type.physical()));
            }
            if (function.names().contains("json_build_object")) {
                arguments.add(0, Expressions.typed(Expressions.quoted("key")));
            }
            Expr.Call call = function.call(arguments);

            assertThat(Functions.of(call).signature().replace("PRINTABLE", "VARCHAR"))
                    .isEqualTo(function.signature().replace("PRINTABLE", "VARCHAR"));
            Vector result = Evaluator.of(call, CONTEXT).evaluate(new Batch(columns, 1));
            assertThat(result.physical())
                    .as(function.signature())
                    .isEqualTo(call.type().physical());
            assertThat(result.isNull(0))
                    .as(function.signature())
                    .isEqualTo(
                            !arguments.isEmpty() && !NEVER_NULL.contains(call.function()) && !addsAnElement(function));
        }
    }

    private static boolean addsAnElement(ScalarFunction function) {
        return function.names().contains("array_append") || function.names().contains("array_prepend");
    }

    private static Expr constantOr(ScalarFunction function, Expr.Column column) {
        String name = function.names().get(0);
        if (column.index() == 0 && name.equals("extract")) {
            return Expressions.typed(Expressions.quoted("epoch"));
        }
        return column;
    }

    private static FlatVector leftovers(PhysicalType physical) {
        long[] nulls = {0};
        long[] least = {Long.MIN_VALUE};
        return switch (physical) {
            case LONG -> new LongVector(least, nulls, 1);
            case DOUBLE -> new DoubleVector(new double[] {-Double.MAX_VALUE}, nulls, 1);
            case INT128 -> new Int128Vector(least, least, nulls, 1);
            case BYTES -> new BytesVector(new byte[0], new int[] {9}, new int[] {9}, nulls, 1);
        };
    }

    private static String evaluate(String call) {
        List<Expr> parts = new ArrayList<>();
        String[] words = call.split(";", -1);
        for (int i = 1; i < words.length; i++) {
            parts.add(argument(words[i].strip()));
        }
        String name = words[0].strip();
        Expr expr = switch (name) {
            case "value" -> parts.get(0);
            case "=", "<" -> Expressions.compare(name, parts.get(0), parts.get(1));
            default -> Expressions.call(name, parts);
        };
        return new TextFormatter(expr.type(), ZONE)
                .format(Evaluator.of(expr, CONTEXT).evaluate(Batch.of(1)).value(0));
    }

    private static Expr argument(String text) {
        int cast = text.lastIndexOf("::");
        if (cast >= 0) {
            return Expressions.cast(argument(text.substring(0, cast)), type(text.substring(cast + 2)));
        } else if (text.startsWith("'")) {
            return Expressions.quoted(text.substring(1, text.length() - 1));
        }
        return text.equals("NULL") ? Expressions.NULL : Expressions.number(text);
    }

    private static DataType type(String name) {
        String[] digits = name.split("[(,)]", -1);
        return digits.length == 1
                ? new DataType(DataType.Kind.valueOf(name), 0, 0)
                : DataType.decimal(Integer.parseInt(digits[1]), Integer.parseInt(digits[2]));
    }
}
