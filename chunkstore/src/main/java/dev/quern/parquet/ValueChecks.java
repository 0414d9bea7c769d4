package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.BytesVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Utf8Check;
import dev.quern.vector.VectorBuilder;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses values of another program's file that their type does not allow, since the engine relies on its types. */
public final class ValueChecks {
    static final String TOO_MANY_DIGITS = "a decimal has more digits than its type allows";

    private static final String INFINITE = "a date or timestamp is infinite, or over 292,000 years away";
    private static final long LAST_DAY = Long.MAX_VALUE / Dates.MICROS_PER_DAY - 1;

    private ValueChecks() {}

    /** What is wrong with the values, or null if nothing is. */
    public static @Nullable String fault(DataType type, FlatVector values) {
        try {
            check(type, values);
            return null;
        } catch (MalformedParquetException e) {
            return e.getMessage();
        }
    }

    static void check(DataType type, FlatVector values) {
        switch (type.kind()) {
            case VARCHAR -> checkText((BytesVector) values);
            case TIME ->
                require(within((LongVector) values, 0, Dates.MICROS_PER_DAY), "a time of day is outside its day");
            case DATE -> require(within((LongVector) values, -LAST_DAY, LAST_DAY), INFINITE);
            case TIMESTAMP, TIMESTAMPTZ ->
                require(
                        within((LongVector) values, -LAST_DAY * Dates.MICROS_PER_DAY, LAST_DAY * Dates.MICROS_PER_DAY),
                        INFINITE);
            case DECIMAL -> checkDigits(type, values);
            default -> {}
        }
    }

    private static boolean within(LongVector values, long lower, long upper) {
        boolean within = true;
        for (int row = 0; row < values.size(); row++) {
            long value = values.values()[row];
            within &= (value >= lower && value <= upper) || values.isNull(row);
        }
        return within;
    }

    private static void checkDigits(DataType type, FlatVector values) {
        BigInteger largest = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
        if (values instanceof LongVector longs) {
            require(within(longs, -largest.longValue(), largest.longValue()), TOO_MANY_DIGITS);
            return;
        }
        FlatVector limits = VectorBuilder.vectorOf(
                PhysicalType.INT128, List.of(Value.OfInt128.of(largest.negate()), Value.OfInt128.of(largest)));
        for (int row = 0; row < values.size(); row++) {
            require(
                    values.isNull(row) || (values.compare(row, limits, 0) >= 0 && values.compare(row, limits, 1) <= 0),
                    TOO_MANY_DIGITS);
        }
    }

    private static void checkText(BytesVector values) {
        Utf8Check check = new Utf8Check();
        for (int row = 0; row < values.size(); row++) {
            require(
                    values.isNull(row)
                            || check.firstMalformed(values.data(), values.starts()[row], values.end(row)) < 0,
                    "a text is not UTF-8");
        }
    }
}
