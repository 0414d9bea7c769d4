package dev.quern.iceberg;

import static java.util.Objects.requireNonNull;

import dev.quern.index.ChunkEntry;
import dev.quern.index.PackedBounds;
import dev.quern.table.ChunkSplit;
import dev.quern.table.WrittenChunk;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** A chunk's counts and bounds as a manifest entry, and back. */
final class ChunkMetrics {
    /** The name of a chunk that Quern wrote: the ids of its write and of its writer, and a number. */
    private static final Pattern OWN_NAME =
            Pattern.compile("(" + ChunkSplit.DELTA_PREFIX + ")?[0-9a-f-]{36}-[0-9a-f-]{36}-\\d+\\.parquet");

    private ChunkMetrics() {}

    static DataFile toDataFile(WrittenChunk chunk, String location, List<Field> fields, TableMetadata table) {
        DataFiles.Builder file = DataFiles.builder(table.spec()).withSortOrder(table.sortOrder());
        if (table.spec().isPartitioned()) {
            file.withPartition(Layouts.partition(chunk, table.spec(), fields));
        }
        return describe(file.withPath(location), chunk, fields);
    }

    /** Enough of a chunk of the table for a commit to remove it. */
    static DataFile toDataFile(ChunkEntry chunk, TableMetadata table) {
        ChunkPartition partition = (ChunkPartition) chunk.partition();
        DataFiles.Builder file = DataFiles.builder(table.spec(partition.specId));
        if (partition.size() > 0) {
            file.withPartition(partition);
        }
        return file.withPath(chunk.recordedAs())
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(chunk.bytes())
                .withRecordCount(chunk.rowCount())
                .build();
    }

    private static DataFile describe(DataFiles.Builder file, WrittenChunk chunk, List<Field> fields) {
        Map<Integer, Field> fieldsById = new HashMap<>();
        fields.forEach(field -> fieldsById.put(field.id(), field));
        Map<Integer, Long> sizes = new HashMap<>();
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, Long> nans = new HashMap<>();
        Map<Integer, ByteBuffer> lowers = new HashMap<>();
        Map<Integer, ByteBuffer> uppers = new HashMap<>();
        for (WrittenChunk.Column column : chunk.columns()) {
            int id = column.fieldId();
            Field field = requireNonNull(fieldsById.get(id));
            if (!field.nullable() && column.nullCount() > 0) {
                throw new QuernException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "column \"%s\" is NOT NULL, but a row has no value for it".formatted(field.name()));
            }
            sizes.put(id, column.storedBytes());
            values.put(id, chunk.rowCount());
            nulls.put(id, column.nullCount());
            if (field.type().physical() == PhysicalType.DOUBLE) {
                nans.put(id, column.nanCount());
            }
            // Iceberg puts -0.0 below 0.0, so a bound of zero must cover both.
            if (!column.lower().isNull()) {
                lowers.put(id, encode(field, column.lower(), -0.0));
            }
            if (!column.upper().isNull()) {
                uppers.put(id, encode(field, column.upper(), 0.0));
            }
        }
        return file.withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(chunk.bytes())
                .withMetrics(new Metrics(chunk.rowCount(), sizes, values, nulls, nans, lowers, uppers))
                .withSplitOffsets(chunk.zoneOffsets())
                .build();
    }

    private static ByteBuffer encode(Field field, Value bound, double zero) {
        if (bound instanceof Value.OfBytes bytes) {
            return ByteBuffer.wrap(bytes.value());
        }
        Object boxed;
        if (bound instanceof Value.OfDouble real) {
            double value = real.value() == 0 ? zero : real.value();
            boxed = field.type().equals(DataType.REAL) ? (Object) (float) value : (Object) value;
        } else {
            boxed = exact(field.type(), bound);
        }
        return Conversions.toByteBuffer(Schemas.typeOf(field), boxed);
    }

    /** A value that is held in 64 or 128 bits, as Iceberg's object. */
    static Object exact(DataType type, Value value) {
        if (value instanceof Value.OfInt128 wide) {
            return new BigDecimal(wide.toBigInteger(), type.scale());
        }
        long number = ((Value.OfLong) value).value();
        return switch (type.kind()) {
            case BOOLEAN -> number != 0;
            case INTEGER, DATE -> Math.toIntExact(number);
            case DECIMAL -> BigDecimal.valueOf(number, type.scale());
            default -> number;
        };
    }

    /** As the index will have them once the chunk is committed. Fails if a NOT NULL column has a NULL. */
    static PackedBounds bounds(WrittenChunk chunk, List<Field> fields) {
        DataFiles.Builder file =
                DataFiles.builder(PartitionSpec.unpartitioned()).withPath(chunk.location());
        return bounds(describe(file, chunk, fields), fields);
    }

    /** Quern counts the NULLs of every column that it writes, so a field without a count came after its chunk. */
    static PackedBounds bounds(DataFile file, List<Field> fields) {
        return new PackedBounds(fields.stream()
                .map(field -> find(file.nullValueCounts(), field) == null
                                && OWN_NAME.matcher(TableFileIO.nameOf(file.location()))
                                        .matches()
                        ? ColumnBounds.ALL_NULL
                        : bounds(file, field))
                .toList());
    }

    static ColumnBounds bounds(DataFile file, Field field) {
        Long nulls = find(file.nullValueCounts(), field);
        if (nulls != null && nulls == file.recordCount()) {
            return ColumnBounds.ALL_NULL;
        }
        // Iceberg's bounds leave NaN out, and in SQL it is above every number.
        Long nans = find(file.nanValueCounts(), field);
        boolean mayHaveNan = field.type().physical() == PhysicalType.DOUBLE && (nans == null || nans > 0);
        Value lower = decode(field, find(file.lowerBounds(), field));
        Value upper = mayHaveNan ? Value.NULL : decode(field, find(file.upperBounds(), field));
        return new ColumnBounds(lower, upper, nulls == null || nulls > 0, true);
    }

    private static <T> @Nullable T find(@Nullable Map<Integer, T> metrics, Field field) {
        return metrics == null ? null : metrics.get(field.id());
    }

    static Value decode(Field field, @Nullable ByteBuffer bound) {
        PhysicalType physical = field.type().physical();
        if (bound == null) {
            return Value.NULL;
        } else if (physical == PhysicalType.BYTES) {
            return new Value.OfBytes(ByteBuffers.toByteArray(bound));
        }
        Object boxed = Conversions.fromByteBuffer(Schemas.typeOf(field), bound);
        if (boxed instanceof BigDecimal decimal) {
            BigInteger unscaled = decimal.unscaledValue();
            return physical == PhysicalType.INT128 ? Value.OfInt128.of(unscaled) : Value.of(unscaled.longValueExact());
        } else if (boxed instanceof Boolean truth) {
            return Value.of(truth ? 1L : 0L);
        }
        Number number = (Number) boxed;
        return physical == PhysicalType.DOUBLE ? Value.of(number.doubleValue()) : Value.of(number.longValue());
    }
}
