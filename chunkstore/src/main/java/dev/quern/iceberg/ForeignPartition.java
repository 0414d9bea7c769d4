package dev.quern.iceberg;

import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.Value;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.iceberg.PartitionField;
import org.jspecify.annotations.Nullable;

/** What the value of one field of another engine's partition says about the column that it was made from. */
public final class ForeignPartition {
    private static final LocalDate EPOCH = LocalDate.ofEpochDay(0);

    private ForeignPartition() {}

    /** The bounds, narrowed by a partition of years, months, days, hours or truncated values. */
    public static ColumnBounds narrow(
            ColumnBounds stated, ForeignColumn column, PartitionField partition, @Nullable Object value) {
        if (value == null || !column.isPlain() || !stated.mayHaveValues()) {
            return stated;
        }
        String transform = partition.transform().toString();
        ColumnBounds implied = transform.startsWith("truncate[")
                ? ofTruncated(
                        column.value(value), width(transform), column.field().type())
                : value instanceof Integer period
                        ? ofPeriod(transform, period, column.field().type())
                        : ColumnBounds.UNKNOWN;
        // A file's own bounds lie within its partition's, but its writer may have left them out.
        return new ColumnBounds(
                stated.lower().isNull() ? implied.lower() : stated.lower(),
                stated.upper().isNull() ? implied.upper() : stated.upper(),
                stated.mayHaveNulls() && implied.mayHaveNulls(),
                true);
    }

    /** The number in a name such as {@code bucket[16]}. */
    static int width(String transform) {
        return Integer.parseInt(transform.substring(transform.indexOf('[') + 1, transform.length() - 1));
    }

    private static ColumnBounds ofTruncated(Value start, int width, DataType type) {
        if (start instanceof Value.OfBytes prefix) {
            byte[] after = Arrays.copyOf(prefix.value(), prefix.value().length + 1);
            after[after.length - 1] = (byte) 0xFF;
            // No text has that byte, but binary values may.
            return new ColumnBounds(
                    start, type.equals(DataType.VARCHAR) ? new Value.OfBytes(after) : Value.NULL, false, true);
        } else if (start instanceof Value.OfInt128 wide) {
            return new ColumnBounds(
                    start, Value.OfInt128.of(wide.toBigInteger().add(BigInteger.valueOf(width - 1))), false, true);
        }
        // Truncating one of the very least integers wraps around to the greatest.
        long low = ((Value.OfLong) start).value();
        boolean wraps = low > Long.MAX_VALUE - width || (low <= Integer.MAX_VALUE && low > Integer.MAX_VALUE - width);
        return wraps ? ColumnBounds.UNKNOWN : new ColumnBounds(start, Value.of(low + width - 1), false, true);
    }

    private static ColumnBounds ofPeriod(String transform, int period, DataType type) {
        // Early writers put some times before 1970 into the period after their own.
        long first = start(transform, period <= 0 ? period - 1L : period);
        long last = start(transform, period + 1L) - 1;
        if (last < first) {
            return ColumnBounds.UNKNOWN;
        }
        long unit = type.equals(DataType.DATE) ? Dates.MICROS_PER_DAY : 1;
        return new ColumnBounds(Value.of(Math.floorDiv(first, unit)), Value.of(Math.floorDiv(last, unit)), false, true);
    }

    /** In microseconds; zero for every period if the transform is none of time. */
    private static long start(String transform, long period) {
        return switch (transform) {
            case "year" -> EPOCH.plusYears(period).toEpochDay() * Dates.MICROS_PER_DAY;
            case "month" -> EPOCH.plusMonths(period).toEpochDay() * Dates.MICROS_PER_DAY;
            case "day" -> period * Dates.MICROS_PER_DAY;
            case "hour" -> period * Dates.MICROS_PER_HOUR;
            default -> 0;
        };
    }
}
