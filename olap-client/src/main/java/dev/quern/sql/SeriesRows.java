package dev.quern.sql;

import dev.quern.function.Strides;
import dev.quern.operator.SeriesOperator;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A series of constants as a source to scan, so that threads share it, the planner knows its size, and a filter skips
 * most of it. Its fields are the value and its number.
 *
 * @param firstPosition how many values come before these, which are all of them or one zone
 */
record SeriesRows(DataType type, long start, long stride, long firstPosition, long rowCount)
        implements TableSource, Split {
    private static final int VALUE_ID = 1;
    private static final int ZONE_ROWS = 8 * Batch.DEFAULT_ROWS;

    /** A scan numbers its zones with an int. */
    private static final long MAX_ROWS = 1L << 40;

    /** Null if the series is empty, endless or too long to scan. */
    static @Nullable SeriesRows of(DataType type, long start, long stop, long stride) {
        if (stride == 0 || Strides.isEmpty(start, stop, stride)) {
            return null;
        }
        long later = Strides.laterValues(start, stop, stride);
        return Long.compareUnsigned(later, MAX_ROWS) < 0 ? new SeriesRows(type, start, stride, 0, later + 1) : null;
    }

    @Override
    public List<Field> fields() {
        return List.of(
                new Field(VALUE_ID, Series.NAME, type, false), new Field(2, "ordinality", DataType.BIGINT, false));
    }

    @Override
    public List<? extends Split> splits() {
        return List.of(this);
    }

    @Override
    public long storedBytes() {
        return 0;
    }

    @Override
    public ColumnBounds bounds(Field field) {
        long first = valueAt(field, 0);
        long last = valueAt(field, rowCount - 1);
        return new ColumnBounds(Value.of(Math.min(first, last)), Value.of(Math.max(first, last)), false, true);
    }

    @Override
    public OptionalLong distinctValues(Field field) {
        return OptionalLong.of(rowCount);
    }

    private long valueAt(Field field, long row) {
        return field.id() == VALUE_ID ? start + (firstPosition + row) * stride : firstPosition + row + 1;
    }

    @Override
    public ZoneStream open(List<Field> fields, ReadContext opener) {
        AtomicLong taken = new AtomicLong();
        return reader -> {
            long first = taken.getAndAdd(ZONE_ROWS);
            return first < rowCount
                    ? new Part(new SeriesRows(type, start, stride, first, Math.min(ZONE_ROWS, rowCount - first)))
                    : null;
        };
    }

    private record Part(SeriesRows rows) implements Zone {
        @Override
        public int rowCount() {
            return (int) rows.rowCount;
        }

        @Override
        public long firstPosition() {
            return rows.firstPosition;
        }

        @Override
        public long storedBytes() {
            return 0;
        }

        @Override
        public ColumnBounds bounds(Field field) {
            return rows.bounds(field);
        }

        @Override
        public StoredColumn column(Field field, Selection needed, ReadContext context) {
            long[] values = new long[rowCount()];
            long first = rows.valueAt(field, 0);
            SeriesOperator.fill(values, 0, values.length, first, rows.valueAt(field, 1) - first);
            return new StoredColumn.Plain(LongVector.of(values));
        }
    }
}
