package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LittleEndian;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The bounds that page indexes and another program's statistics give, without those that writers are known to get wrong. */
final class StatedBounds {
    /** Longer ones would only fill the cache. */
    private static final int MAX_BOUND_BYTES = 127;

    private StatedBounds() {}

    /** For a flat column, which is the file's {@code leaf}. */
    static ColumnBounds read(FileMetaData file, int group, int leaf, ParquetColumn column) {
        ColumnMetaData pages =
                file.getRow_groups().get(group).getColumns().get(leaf).getMeta_data();
        Statistics statistics = pages.getStatistics();
        if (statistics == null) {
            return ColumnBounds.UNKNOWN;
        }
        boolean hasValues = statistics.isSetMin_value() || statistics.isSetMin();
        long rows = file.getRow_groups().get(group).getNum_rows();
        if (!hasValues) {
            // Some write a count of 0 where they did not count.
            boolean empty = column.optional() && statistics.isSetNull_count() && statistics.getNull_count() == rows;
            return empty ? ColumnBounds.ALL_NULL : ColumnBounds.UNKNOWN;
        }
        boolean nulls = column.optional() && !(statistics.isSetNull_count() && statistics.getNull_count() == 0);
        Value lower = Value.NULL;
        Value upper = Value.NULL;
        if (statistics.isSetMin_value() && (isSigned(column) || isOrdered(file, leaf, column))) {
            lower = value(column, statistics.getMin_value());
            upper = value(column, statistics.getMax_value());
        } else if (isSigned(column)) {
            lower = value(column, statistics.getMin());
            upper = value(column, statistics.getMax());
        }
        if (lower.isNull() || upper.isNull() || isNan(lower) || isNan(upper) || Value.compare(lower, upper) > 0) {
            return new ColumnBounds(Value.NULL, Value.NULL, nulls, true);
        }
        // The bounds leave NaN out, and in SQL it is above every number.
        boolean nans =
                upper instanceof Value.OfDouble && !(statistics.isSetNan_count() && statistics.getNan_count() == 0);
        return new ColumnBounds(lower, nans ? Value.NULL : upper, nulls, true);
    }

    /** For a page of so many rows. No page has a NaN, and the file's order for the column can be relied on. */
    static ColumnBounds ofPage(ParquetColumn column, ColumnIndex index, int page, long rows) {
        long nullCount =
                index.getNull_countsSize() > page ? index.getNull_counts().get(page) : -1;
        if (index.getNull_pages().get(page)) {
            // Some mark a page so when they only lack its statistics.
            return column.optional() && nullCount == rows ? ColumnBounds.ALL_NULL : ColumnBounds.UNKNOWN;
        }
        Value lower =
                value(column, ByteBuffers.toByteArray(index.getMin_values().get(page)));
        Value upper =
                value(column, ByteBuffers.toByteArray(index.getMax_values().get(page)));
        boolean nulls = column.optional() && nullCount != 0;
        return lower.isNull() || upper.isNull() || Value.compare(lower, upper) > 0
                ? new ColumnBounds(Value.NULL, Value.NULL, nulls, true)
                : new ColumnBounds(lower, upper, nulls, true);
    }

    /** The older pair of bounds is in signed order whatever the type, which is right only for these. */
    private static boolean isSigned(ParquetColumn column) {
        return switch (column.stored()) {
            case BOOLEAN, FLOAT, DOUBLE -> true;
            case INT32, INT64 -> column.conversion() != ParquetColumn.Conversion.UNSIGNED;
            default -> false;
        };
    }

    /** Whether the file says that it used the type's own order, and its writer knew what that is. */
    private static boolean isOrdered(FileMetaData file, int leaf, ParquetColumn column) {
        boolean misordered = column.type().kind() == DataType.Kind.DECIMAL
                && !column.isInteger()
                && String.valueOf(file.getCreated_by()).startsWith("parquet-cpp version");
        return leaf < file.getColumn_ordersSize()
                && file.getColumn_orders().get(leaf).isSetTYPE_ORDER()
                && column.stored() != Type.INT96
                && !misordered;
    }

    private static boolean isNan(Value value) {
        return value instanceof Value.OfDouble real && Double.isNaN(real.value());
    }

    /** NULL unless the bytes are a value of the column's type. */
    private static Value value(ParquetColumn column, byte @Nullable [] bytes) {
        if (bytes == null || bytes.length > MAX_BOUND_BYTES || (column.width() > 0 && bytes.length != column.width())) {
            return Value.NULL;
        } else if (column.stored() == Type.BOOLEAN) {
            return bytes.length == 1 ? Value.of(bytes[0] & 1L) : Value.NULL;
        }
        ByteBuffer plain = ByteBuffer.allocate(Integer.BYTES + bytes.length + LittleEndian.PADDING)
                .order(ByteOrder.LITTLE_ENDIAN);
        if (column.stored() == Type.BYTE_ARRAY) {
            plain.putInt(bytes.length);
        }
        plain.put(bytes);
        try {
            ColumnBuffer buffer = new ColumnBuffer(MemoryAccount.UNTRACKED).start(1);
            PlainDecoder.read(column, new ByteCursor(plain.array(), 0, plain.position()), buffer, 0, 1);
            FlatVector value = buffer.vector(column.type().physical());
            ValueChecks.check(column.type(), value);
            return value.value(0);
        } catch (MalformedParquetException noValue) {
            return Value.NULL;
        }
    }
}
