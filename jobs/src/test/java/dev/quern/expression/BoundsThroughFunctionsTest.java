package dev.quern.expression;

import static dev.quern.expression.Expressions.call;
import static dev.quern.expression.Expressions.cast;
import static dev.quern.expression.Expressions.integer;
import static dev.quern.expression.Expressions.number;
import static dev.quern.expression.Expressions.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.VectorBuilder;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What bounds say of a function must hold when it is evaluated on values between them. */
class BoundsThroughFunctionsTest {
    /** With changes of an hour, half an hour, at midnight, across midnight, and of a whole day in each direction. */
    private static final List<String> ZONES = List.of(
            "UTC",
            "Europe/Oslo",
            "Australia/Lord_Howe",
            "America/Sao_Paulo",
            "America/St_Johns",
            "Asia/Kathmandu",
            "Pacific/Apia",
            "America/Juneau");

    private static final List<DataType> TIMES = List.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMPTZ);
    private static final List<DataType> NUMBERS = List.of(
            DataType.INTEGER, DataType.BIGINT, DataType.decimal(5, 2), DataType.decimal(30, 9), DataType.DOUBLE);
    private static final double[] DOUBLES = {
        0.0, -0.0, 1e-320, -1e-320, 1e-50, 0.5, 2.675, -2.5, 7, 1e300, -1e300, Double.NaN, Double.POSITIVE_INFINITY
    };

    private Random random = new Random();
    private String zone = "UTC";

    @Test
    void everyResultLiesWithinTheMappedBoundsAndEveryFailureIsForeseen() {
        long firstSeed = Long.getLong("seed", System.nanoTime());
        int rounds = Integer.getInteger("expressions", 10_000);
        int bounded = 0;
        for (long seed = firstSeed; seed < firstSeed + rounds; seed++) {
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            zone = pick(ZONES);
            DataType type = pick(pick(List.of(TIMES, TIMES, NUMBERS, List.of(DataType.VARCHAR))));
            Expr expr = new Expr.Column(0, type);
            for (int depth = random.nextInt(3); depth >= 0; depth--) {
                expr = apply(expr);
            }
            List<Value> values = values(type);
            try {
                bounded += check(expr, type, values);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("-Dseed=%d in %s: %s of %s".formatted(seed, zone, expr, values), failure);
            }
        }
        assertThat(bounded).isGreaterThan(rounds / 2);
    }

    /** Returns 1 if the bounds said anything. */
    private int check(Expr expr, DataType type, List<Value> values) {
        QueryContext context = new QueryContext(zone, 0, 0);
        ColumnBounds bounds =
                loosened(values.stream().map(Reach::only).reduce(ColumnBounds.NO_ROWS, ColumnBounds::union));
        Reach reach = Reaches.of(expr, context).within(column -> bounds);
        Evaluator evaluator = Evaluator.of(expr, context);
        for (Value value : values) {
            try {
                Value result = evaluator
                        .evaluate(Batch.of(1, VectorBuilder.vectorOf(type.physical(), List.of(value))))
                        .value(0);
                assertThat(result.isNull() ? reach.mayBeNull() : reach.bounds().mayOverlap(Reach.only(result)))
                        .as("%s gives %s, outside %s", value, result, reach)
                        .isTrue();
            } catch (QuernException failure) {
                assertThat(reach.mayFail()).as("%s fails", value).isTrue();
            }
        }
        return reach.bounds().lower().isNull() ? 0 : 1;
    }

    /** As files have them: texts cut at any byte, and no upper bound beside NaN. */
    private ColumnBounds loosened(ColumnBounds exact) {
        Value lower = exact.lower();
        Value upper = exact.upper().equals(Value.of(Double.NaN)) ? Value.NULL : exact.upper();
        int kept = 1 + random.nextInt(8);
        if (lower instanceof Value.OfBytes text && text.value().length > kept) {
            lower = new Value.OfBytes(Arrays.copyOf(text.value(), kept));
        }
        if (upper instanceof Value.OfBytes text && text.value().length > kept) {
            byte[] cut = Arrays.copyOf(text.value(), kept);
            cut[kept - 1]++;
            upper = new Value.OfBytes(cut);
        }
        return new ColumnBounds(lower, upper, exact.mayHaveNulls(), exact.mayHaveValues());
    }

    private List<Value> values(DataType type) {
        Instant from = Instant.parse(pick(List.of("1867", "1985", "2006", "2011", "2024")) + "-01-01T00:00:00Z")
                .plusSeconds(random.nextInt(365) * 86_400L);
        var change = ZoneId.of(zone).getRules().nextTransition(from);
        long centre = change == null || random.nextInt(4) == 0
                ? from.getEpochSecond()
                : change.toEpochSecond()
                        + (type.equals(DataType.TIMESTAMP)
                                ? change.getOffsetBefore().getTotalSeconds()
                                : 0)
                        - pick(List.of(0, 0, 0, 1, 30)) * 86_400L;
        int spread = pick(List.of(1800, 7200, 100_000, 400_000, 9_000_000));
        boolean extremes = random.nextInt(3) == 0;
        String stem = text(2);
        List<Value> values = new ArrayList<>();
        for (int i = random.nextInt(8); i >= 0; i--) {
            long micros = (centre + random.nextInt(-spread, spread)) * 1_000_000 + random.nextInt(2) * 500_000L;
            values.add(
                    switch (type.kind()) {
                        case DATE -> Value.of(Dates.dayOf(micros));
                        case TIMESTAMP, TIMESTAMPTZ -> Value.of(micros);
                        case VARCHAR -> Value.of(stem + text(3));
                        case DOUBLE ->
                            Value.of(extremes ? DOUBLES[random.nextInt(DOUBLES.length)] : random.nextGaussian() * 9);
                        default -> new Samples(random).value(type, extremes);
                    });
        }
        if (random.nextInt(5) == 0) {
            values.add(Value.NULL);
        }
        return values;
    }

    private String text(int most) {
        return Stream.generate(() -> pick(List.of("a", "A", "b", "1", "ÿ", "😀", "%")))
                .limit(random.nextInt(most + 1))
                .collect(Collectors.joining());
    }

    private Expr apply(Expr x) {
        try {
            return pick(x.type().hasDate() ? ofTime(x) : x.type().isNumeric() ? ofNumber(x) : ofText(x))
                    .get();
        } catch (QuernException noSuchOverload) {
            return x;
        }
    }

    private List<Supplier<Expr>> ofTime(Expr x) {
        Expr unit = quoted(pick(List.of("minute", "hour", "day", "week", "month", "year")));
        Expr field = quoted(
                pick(List.of("year isoyear decade epoch julian quarter month doy day isodow dow week hour minute second"
                        .split(" "))));
        Expr interval = cast(
                quoted(pick(List.of("1 month", "1 day", "90 minutes", "1 year -2 days", "7990 years"))),
                DataType.INTERVAL);
        return List.of(
                () -> call("date_trunc", unit, x),
                () -> call("date_trunc", unit, x, quoted(pick(ZONES))),
                () -> call("extract", field, x),
                () -> call("date_part", field, x),
                () -> cast(x, pick(TIMES)),
                () -> cast(x, DataType.VARCHAR),
                () -> call("date", x),
                () -> call("timezone", quoted(random.nextBoolean() ? zone : pick(ZONES)), x),
                () -> call(pick(List.of("+", "-")), x, interval),
                () -> call("+", x, integer(pick(List.of(1, -40, 3_000_000)))),
                () -> call("to_char", x, quoted(pick(List.of("YYYY", "YYYY-MM", "YYYYMMDD", "DD/MM")))));
    }

    private List<Supplier<Expr>> ofNumber(Expr x) {
        Expr constant = number(pick(List.of("0", "1", "-3", "0.25", "100", "9223372036854775807", "1e-300")));
        String operator = pick(List.of("+", "-", "*", "/", "%", "greatest", "least", "coalesce", "nullif"));
        return List.of(
                () -> call(operator, x, constant),
                () -> call(operator, constant, x),
                () -> call(operator, x, x),
                () -> call(pick(List.of("- abs sign floor ceil round trunc sqrt cbrt ln log exp sin".split(" "))), x),
                () -> call(pick(List.of("round", "trunc")), x, integer(random.nextInt(-2, 4))),
                () -> call("to_timestamp", x),
                () -> cast(x, pick(List.of(pick(NUMBERS), pick(NUMBERS), DataType.REAL, DataType.VARCHAR))));
    }

    private List<Supplier<Expr>> ofText(Expr x) {
        String start = text(2);
        Expr like = quoted(start + pick(List.of("%", "", "_%", "%a", "\\%%")));
        return List.of(
                () -> call("left", x, integer(random.nextInt(-1, 4))),
                () -> call("substring", x, integer(random.nextInt(-1, 3)), integer(random.nextInt(-1, 4))),
                () -> call(pick(List.of("like", "ilike")), x, like),
                () -> call("like", x, like, quoted(pick(List.of("", "a", "%")))),
                () -> call("starts_with", x, quoted(start)),
                () -> call("regexp_like", x, quoted("^" + start + pick(List.of("", "*", "?", "$", ".", "|b", "{0}")))),
                () -> call(
                        "regexp_like",
                        x,
                        Simplifier.simplify(
                                call("similar_to_escape", quoted(start + pick(List.of("%", "*", "", "|b%")))),
                                new QueryContext(zone, 0, 0))),
                () -> call("upper", x));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
