package dev.quern.iceberg;

import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.NestedNames;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A column of a table that another engine writes: a leaf of its structs, or a whole list or map as JSON text. */
public final class ForeignColumn {
    private final Types.NestedField column;
    private final Field field;

    /** Whether the field's type is the Iceberg type's own, and its values are written down in the same way. */
    private final boolean plain;

    private ForeignColumn(Types.NestedField column, String name) {
        this.column = column;
        DataType other = switch (column.type().typeId()) {
            case UUID, LIST, MAP -> DataType.VARCHAR;
            case FIXED -> DataType.BYTEA;
            case TIMESTAMP_NANO ->
                ((Types.TimestampNanoType) column.type()).shouldAdjustToUTC()
                        ? DataType.TIMESTAMPTZ
                        : DataType.TIMESTAMP;
            default -> null;
        };
        this.plain = other == null;
        DataType type = other != null
                ? other
                : Schemas.typeOf(Types.NestedField.optional(column.fieldId(), name, column.type()));
        this.field = new Field(column.fieldId(), name, type, true);
    }

    /** Fails with NOT_SUPPORTED for a type that Quern cannot read. */
    public static List<ForeignColumn> of(Schema schema) {
        Map<List<String>, Types.NestedField> leaves = new LinkedHashMap<>();
        flatten(schema.columns(), List.of(), leaves);
        Iterator<String> names = NestedNames.ofAll(List.copyOf(leaves.keySet())).iterator();
        List<ForeignColumn> columns = new ArrayList<>();
        leaves.values().forEach(leaf -> columns.add(new ForeignColumn(leaf, names.next())));
        return columns;
    }

    private static void flatten(
            List<Types.NestedField> members, List<String> parent, Map<List<String>, Types.NestedField> leaves) {
        for (Types.NestedField member : members) {
            List<String> path = NestedNames.child(parent, member.name());
            if (member.initialDefault() != null
                    && (!parent.isEmpty() || member.type().isNestedType())) {
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "nested column \"%s\" has a default for old rows, which Quern cannot apply"
                                .formatted(NestedNames.of(path)));
            } else if (member.type().isStructType()) {
                flatten(member.type().asStructType().fields(), path, leaves);
            } else {
                leaves.put(path, member);
            }
        }
    }

    /** Always nullable, since Quern has not checked the rows. */
    public Field field() {
        return field;
    }

    boolean isPlain() {
        return plain;
    }

    /** What rows hold that were written before the column was added. */
    public Value initialDefault() {
        return value(column.initialDefault());
    }

    /** A value in Iceberg's internal form, such as a partition's. */
    public Value value(@Nullable Object value) {
        Type type = column.type();
        if (value == null) {
            return Value.NULL;
        } else if (type.typeId() == Type.TypeID.UUID) {
            return Value.of(value.toString());
        } else if (type.typeId() == Type.TypeID.TIMESTAMP_NANO) {
            return Value.of(Math.floorDiv((Long) value + 500, 1000));
        } else if (value instanceof byte[] bytes) {
            return new Value.OfBytes(bytes);
        }
        return ChunkMetrics.decode(field, Conversions.toByteBuffer(type, value));
    }

    public ColumnBounds bounds(DataFile file) {
        ByteBuffer lower =
                file.lowerBounds() == null ? null : file.lowerBounds().get(field.id());
        boolean wasDate =
                column.type().typeId() == Type.TypeID.TIMESTAMP && (lower == null || lower.remaining() < Long.BYTES);
        if (!plain || wasDate) {
            return ColumnBounds.UNKNOWN;
        }
        ColumnBounds bounds = ChunkMetrics.bounds(file, field);
        // Early writers let a NaN into the bounds.
        return bounds.lower() instanceof Value.OfDouble real && Double.isNaN(real.value())
                ? ColumnBounds.UNKNOWN
                : bounds;
    }
}
