package dev.quern.iceberg;

import dev.quern.table.ChunkSplit;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.iceberg.types.TypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a write gives a table. One whose chunks cannot be read with its new type gets a new id.
 *
 * @param origins for each field, the id of the column that it was, or 0
 * @param needsRewrite whether such a column has values, which must be stored again
 * @param dependsOnRows whether the change is right only for the rows that the table has now
 * @param withGhostNulls chunks to store again, since they may have NULL in a column that becomes NOT NULL
 */
record ColumnChange(
        List<Field> fields,
        List<Integer> origins,
        boolean needsRewrite,
        boolean dependsOnRows,
        List<ChunkSplit> withGhostNulls) {
    static ColumnChange none(List<Field> fields) {
        return new ColumnChange(fields, fields.stream().map(Field::id).toList(), false, false, List.of());
    }

    /** For a write that keeps no row. */
    static ColumnChange afresh(List<Field> fields) {
        return new ColumnChange(fields, Collections.nCopies(fields.size(), 0), false, false, List.of());
    }

    /** A wanted field whose id the table does not have is a new column. */
    static ColumnChange of(IcebergTable table, List<Field> wanted) {
        Schemas.number(wanted, 0);
        IcebergSnapshot snapshot = table.snapshot();
        int lastId = table.version().metadata().lastColumnId();
        List<Field> fields = new ArrayList<>();
        List<Integer> origins = new ArrayList<>();
        List<ChunkSplit> withGhostNulls = new ArrayList<>();
        boolean needsRewrite = false;
        boolean dependsOnRows = false;
        for (Field field : wanted) {
            int position = Schemas.position(field.id(), snapshot.fields());
            Field old = position < 0 ? null : snapshot.fields().get(position);
            if (!field.nullable() && (old == null || old.nullable())) {
                withGhostNulls.addAll(withNulls(field, old, table));
                dependsOnRows = true;
            }
            boolean stays = old != null
                    && TypeUtil.isPromotionAllowed(
                            Schemas.typeOf(old), Schemas.typeOf(field).asPrimitiveType())
                    // Iceberg's format allows this too, but Quern's reader does not convert.
                    && (old.type().kind() != DataType.Kind.DATE || field.type().equals(old.type()));
            if (old != null && !stays) {
                dependsOnRows = true;
                needsRewrite |= !table.isAllNull(old) || (isPartitionKey(old, table) && snapshot.rowCount() > 0);
            }
            fields.add(new Field(stays ? field.id() : ++lastId, field.name(), field.type(), field.nullable()));
            origins.add(old == null ? 0 : old.id());
        }
        return new ColumnChange(List.copyOf(fields), List.copyOf(origins), needsRewrite, dependsOnRows, withGhostNulls);
    }

    /**
     * The chunks in which only ghost rows can excuse the NULLs of a column that becomes NOT NULL. Storing their live rows
     * again finds out, and leaves no NULL for FastScan to meet. Fails at once where a live row is sure to have one.
     */
    private static List<ChunkSplit> withNulls(Field field, @Nullable Field old, IcebergTable table) {
        List<ChunkSplit> chunks = new ArrayList<>();
        for (ChunkSplit chunk : table.snapshot().splits()) {
            ColumnBounds bounds = old == null ? ColumnBounds.ALL_NULL : chunk.bounds(old);
            if (!bounds.mayHaveNulls()) {
                continue;
            } else if (chunk.ghostRows() == 0 || (!bounds.mayHaveValues() && chunk.liveRows() > 0)) {
                throw new QuernException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "column \"%s\" cannot be NOT NULL, because rows of table \"%s\" have no value for it"
                                .formatted(field.name(), table.name()));
            }
            chunks.add(chunk);
        }
        return chunks;
    }

    /** What {@link #withGhostNulls} would gain if one of the fields were NOT NULL. */
    List<ChunkSplit> require(Field field, IcebergTable table) {
        List<Field> known = table.snapshot().fields();
        int position = Schemas.position(origins.get(Schemas.position(field.id(), fields)), known);
        return withNulls(field, position < 0 ? null : known.get(position), table);
    }

    /** The names that these old columns now have, or none if any of them is dropped. */
    List<String> follow(List<Integer> ids) {
        return origins.containsAll(ids)
                ? ids.stream().map(id -> fields.get(origins.indexOf(id)).name()).toList()
                : List.of();
    }

    static boolean isPartitionKey(Field field, IcebergTable table) {
        return !table.version()
                .metadata()
                .spec()
                .getFieldsBySourceId(field.id())
                .isEmpty();
    }
}
