package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UnicodeUtil;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a written column, and its form in a footer.
 *
 * @param bounds of the values other than NaN. Those of text and bytes may be truncated
 */
public record ColumnStatistics(long storedBytes, long nullCount, long nanCount, ColumnBounds bounds) {
    private static final int BOUND_LENGTH = 32;

    /** For the rows of both. */
    ColumnStatistics plus(ColumnStatistics other) {
        return new ColumnStatistics(
                storedBytes + other.storedBytes,
                nullCount + other.nullCount,
                nanCount + other.nanCount,
                bounds.union(other.bounds));
    }

    static long countNans(FlatVector values) {
        long nans = 0;
        if (values instanceof DoubleVector doubles) {
            for (int row = 0; row < doubles.size(); row++) {
                nans += Double.isNaN(doubles.values()[row]) ? 1 : 0;
            }
        }
        return nans;
    }

    /** The bounds of some rows of a vector that has no NULLs. */
    static ColumnBounds boundsOf(DataType type, FlatVector values, int from, int count) {
        if (count == 0) {
            return ColumnBounds.ALL_NULL;
        } else if (values instanceof LongVector longs) {
            LongRange range = rangeOf(longs.values(), from, count);
            return between(Value.of(range.low()), Value.of(range.high()));
        } else if (values instanceof DoubleVector doubles) {
            return boundsOfDoubles(doubles.values(), from, count);
        }
        int least = from;
        int greatest = from;
        for (int row = from + 1; row < from + count; row++) {
            least = values.compare(row, values, least) < 0 ? row : least;
            greatest = values.compare(row, values, greatest) > 0 ? row : greatest;
        }
        return values instanceof BytesVector bytes
                ? between(truncate(type, bytes, least, false), truncate(type, bytes, greatest, true))
                : between(values.value(least), values.value(greatest));
    }

    private static ColumnBounds between(Value lower, Value upper) {
        return new ColumnBounds(lower, upper, false, true);
    }

    static LongRange rangeOf(long[] values, int from, int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = from; row < from + count; row++) {
            long value = values[row];
            // A branch that is rarely taken is quicker than a chain of conditional moves.
            if (value < least || value > greatest) {
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
        }
        return new LongRange(least, greatest);
    }

    /** A bound of zero takes the outer sign, for readers that tell the two zeros apart. */
    private static ColumnBounds boundsOfDoubles(double[] values, int from, int count) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int row = from; row < from + count; row++) {
            least = values[row] < least ? values[row] : least;
            greatest = values[row] > greatest ? values[row] : greatest;
        }
        return least > greatest
                ? ColumnBounds.ALL_NULL
                : between(Value.of(least == 0 ? -0.0 : least), Value.of(greatest == 0 ? 0.0 : greatest));
    }

    /** A short value on the outer side of the row's, or NULL if there is none. */
    private static Value truncate(DataType type, BytesVector values, int row, boolean upwards) {
        // One character more than is kept, of up to four bytes each, is enough to show that some were cut.
        int length = Math.min(values.lengths()[row], 4 * (BOUND_LENGTH + 1));
        byte[] head = Arrays.copyOfRange(values.data(), values.starts()[row], values.starts()[row] + length);
        if (length <= BOUND_LENGTH) {
            return new Value.OfBytes(head);
        } else if (type.kind() == DataType.Kind.VARCHAR) {
            String text = new String(head, StandardCharsets.UTF_8);
            String cut = upwards
                    ? UnicodeUtil.truncateStringMax(text, BOUND_LENGTH)
                    : UnicodeUtil.truncateStringMin(text, BOUND_LENGTH);
            return cut == null ? Value.NULL : Value.of(cut);
        }
        ByteBuffer cut = upwards
                ? BinaryUtil.truncateBinaryMax(ByteBuffer.wrap(head), BOUND_LENGTH)
                : BinaryUtil.truncateBinaryMin(ByteBuffer.wrap(head), BOUND_LENGTH);
        return cut == null ? Value.NULL : new Value.OfBytes(ByteBuffers.toByteArray(cut));
    }

    /** Leaves the bounds out beside a NaN, since some readers would skip it. */
    Statistics write(ParquetColumn column) {
        Statistics statistics = new Statistics().setNull_count(nullCount);
        if (column.type().physical() == PhysicalType.DOUBLE) {
            statistics.setNan_count(nanCount);
        }
        if (nanCount == 0 && !bounds.lower().isNull() && !bounds.upper().isNull()) {
            statistics.setMin_value(bytesOf(column, bounds.lower())).setIs_min_value_exact(isExact(bounds.lower()));
            statistics.setMax_value(bytesOf(column, bounds.upper())).setIs_max_value_exact(isExact(bounds.upper()));
        }
        return statistics;
    }

    /** A text may have been cut, and a zero may have changed its sign. */
    private static boolean isExact(Value bound) {
        return !(bound instanceof Value.OfBytes) && !(bound instanceof Value.OfDouble real && real.value() == 0);
    }

    static byte[] bytesOf(ParquetColumn column, Value bound) {
        if (bound instanceof Value.OfBytes bytes) {
            return bytes.value();
        }
        FlatVector stored =
                StoredForm.of(column, VectorBuilder.vectorOf(column.type().physical(), List.of(bound)));
        if (stored instanceof LongVector bits) {
            byte[] bytes = new byte[Long.BYTES];
            LittleEndian.putLong(bytes, 0, bits.values()[0]);
            return Arrays.copyOf(bytes, Math.max(1, column.width()));
        }
        return ((Value.OfBytes) stored.value(0)).value();
    }

    /** The bounds that {@link #write} stored. */
    static ColumnBounds read(ParquetColumn column, ColumnMetaData pages) {
        Statistics statistics = pages.getStatistics();
        return new ColumnBounds(
                valueOf(column, statistics.getMin_value()),
                valueOf(column, statistics.getMax_value()),
                statistics.getNull_count() > 0,
                statistics.getNull_count() < pages.getNum_values());
    }

    private static Value valueOf(ParquetColumn column, byte @Nullable [] bytes) {
        if (bytes == null) {
            return Value.NULL;
        } else if (column.stored() == Type.BYTE_ARRAY) {
            return new Value.OfBytes(bytes);
        } else if (column.stored() == Type.BOOLEAN) {
            return Value.of(bytes[0]);
        }
        ColumnBuffer buffer = new ColumnBuffer(MemoryAccount.UNTRACKED).start(1);
        byte[] padded = Arrays.copyOf(bytes, bytes.length + LittleEndian.PADDING);
        PlainDecoder.read(column, new ByteCursor(padded, 0, bytes.length), buffer, 0, 1);
        return buffer.vector(column.type().physical()).value(0);
    }
}
