package dev.quern.iceberg;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.iceberg.types.TypeUtil;

/**
 * The columns that a write gives a table. One whose chunks cannot be read with its new type gets a new id.
 *
 * @param origins for each field, the id of the column that it was, or 0
 * @param needsRewrite whether such a column has values, which must be stored again
 * @param dependsOnRows whether the change is right only for the rows that the table has now
 */
record ColumnChange(List<Field> fields, List<Integer> origins, boolean needsRewrite, boolean dependsOnRows) {
    static ColumnChange none(List<Field> fields) {
        return new ColumnChange(fields, fields.stream().map(Field::id).toList(), false, false);
    }

    /** For a write that keeps no row. */
    static ColumnChange afresh(List<Field> fields) {
        return new ColumnChange(fields, Collections.nCopies(fields.size(), 0), false, false);
    }

    /** A wanted field whose id the table does not have is a new column. */
    static ColumnChange of(IcebergTable table, List<Field> wanted) {
        Schemas.number(wanted, 0);
        IcebergSnapshot snapshot = table.snapshot();
        int lastId = table.version().metadata().lastColumnId();
        List<Field> fields = new ArrayList<>();
        List<Integer> origins = new ArrayList<>();
        boolean needsRewrite = false;
        boolean dependsOnRows = false;
        for (Field field : wanted) {
            int position = Schemas.position(field.id(), snapshot.fields());
            Field old = position < 0 ? null : snapshot.fields().get(position);
            if (!field.nullable() && (old == null || old.nullable())) {
                if (old == null ? snapshot.rowCount() > 0 : snapshot.bounds(old).mayHaveNulls()) {
                    throw new QuernException(
                            ErrorCode.NOT_NULL_VIOLATION,
                            "column \"%s\" cannot be NOT NULL, because rows of table \"%s\" have no value for it"
                                    .formatted(field.name(), table.name()));
                }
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
        return new ColumnChange(List.copyOf(fields), List.copyOf(origins), needsRewrite, dependsOnRows);
    }

    static boolean isPartitionKey(Field field, IcebergTable table) {
        return !table.version()
                .metadata()
                .spec()
                .getFieldsBySourceId(field.id())
                .isEmpty();
    }
}
