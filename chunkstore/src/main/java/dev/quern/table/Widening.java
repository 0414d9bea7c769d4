package dev.quern.table;

import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.Decimals;
import dev.quern.type.Int128;
import dev.quern.type.PhysicalType;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the values of one file's column the wider type that the column has in other files. No digit is lost. */
public final class Widening {
    /** A double holds every whole number up to this. */
    private static final long MAX_EXACT_DOUBLE = 1L << 53;

    private Widening() {}

    /** A type for the values of both, or null. BIGINT gives way to DOUBLE, and a value that then does not fit fails. */
    public static @Nullable DataType common(DataType left, DataType right) {
        if (left.equals(right)) {
            return left;
        } else if (left.isInteger() && right.isInteger()) {
            return DataType.BIGINT;
        } else if (Decimals.isExact(left) && Decimals.isExact(right)) {
            int scale = Math.max(left.scale(), right.scale());
            int precision = Math.max(Decimals.wholeDigits(left), Decimals.wholeDigits(right)) + scale;
            return precision > DataType.MAX_PRECISION ? null : DataType.decimal(precision, scale);
        } else if (left.isNumeric() && right.isNumeric()) {
            return Math.max(left.precision(), right.precision()) > Decimals.DOUBLE_DIGITS ? null : DataType.DOUBLE;
        }
        return Set.of(left, right).equals(Set.of(DataType.DATE, DataType.TIMESTAMP)) ? DataType.TIMESTAMP : null;
    }

    /** Timestamps take an Iceberg table's word on their zone, since INT96 has none. */
    static boolean isPossible(DataType from, DataType to) {
        return to.equals(common(from, to)) || isFree(from, to);
    }

    /** Whether the values stay as they are. */
    static boolean isFree(DataType from, DataType to) {
        return (from.isTimestamp() && to.isTimestamp())
                || (to.equals(common(from, to))
                        && from.physical() == to.physical()
                        && from.scale() == to.scale()
                        && (from.equals(to) || !from.equals(DataType.DATE)));
    }

    public static ColumnBounds apply(ColumnBounds bounds, DataType from, DataType to) {
        if (!bounds.mayHaveValues() || isFree(from, to)) {
            return bounds;
        }
        FlatVector ends = VectorBuilder.vectorOf(from.physical(), List.of(bounds.lower(), bounds.upper()));
        FlatVector wide = isPossible(from, to) ? apply(ends, from, to) : null;
        return wide == null
                ? ColumnBounds.UNKNOWN
                : new ColumnBounds(wide.value(0), wide.value(1), bounds.mayHaveNulls(), true);
    }

    /** Null if a value does not fit. */
    static @Nullable StoredColumn apply(StoredColumn column, int rows, DataType from, DataType to) {
        if (isFree(from, to)) {
            return column;
        }
        Vector values = column.take(Selection.all(rows), new VectorScratch());
        FlatVector wide = apply(new VectorScratch().flatten(values), from, to);
        return wide == null ? null : new StoredColumn.Plain(wide);
    }

    private static @Nullable FlatVector apply(FlatVector values, DataType from, DataType to) {
        int rows = values.size();
        long[] lows = values instanceof Int128Vector wide ? wide.low() : ((LongVector) values).values();
        if (to.physical() == PhysicalType.DOUBLE) {
            double[] doubles = new double[rows];
            for (int row = 0; row < rows; row++) {
                if (!values.isNull(row) && (lows[row] > MAX_EXACT_DOUBLE || lows[row] < -MAX_EXACT_DOUBLE)) {
                    return null;
                }
                doubles[row] = (double) lows[row] / Decimals.doublePowerOfTen(from.scale());
            }
            return new DoubleVector(doubles, values.validity(), rows);
        }
        long[] scaled = new long[rows];
        if (to.physical() == PhysicalType.LONG) {
            long factor =
                    from.equals(DataType.DATE) ? Dates.MICROS_PER_DAY : Decimals.powerOfTen(to.scale() - from.scale());
            Arrays.setAll(scaled, row -> lows[row] * factor);
            return new LongVector(scaled, values.validity(), rows);
        }
        long[] highs = new long[rows];
        Int128 number = new Int128();
        for (int row = 0; row < rows; row++) {
            number.set(values instanceof Int128Vector wide ? wide.highAt(row) : lows[row] >> 63, lows[row])
                    .scaleUp(to.scale() - from.scale());
            highs[row] = number.high();
            scaled[row] = number.low();
        }
        return new Int128Vector(highs, scaled, values.validity(), rows);
    }
}
