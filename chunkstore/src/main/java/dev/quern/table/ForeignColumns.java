package dev.quern.table;

import dev.quern.parquet.Footer;
import dev.quern.parquet.Widths;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the fields of a table come from in one version of a foreign file. Immutable. */
final class ForeignColumns {
    final ForeignFiles.Version version;
    final String cacheKey;
    final Footer footer;
    private final ForeignPart part;
    private final Map<String, Field> byName = new HashMap<>();
    private final Map<Integer, Field> byId = new HashMap<>();

    ForeignColumns(String location, ForeignPart part, ForeignFiles files) {
        this.version = files.version(location, part);
        this.cacheKey = version.key();
        this.footer = files.footer(version);
        this.part = part;
        for (Field column : footer.fields()) {
            byName.put(Names.fold(column.name()), column);
            if (footer.storedId(column) != 0) {
                byId.put(footer.storedId(column), column);
            }
        }
        if (part.byId() && byId.isEmpty()) {
            if (part.aliases().isEmpty()) {
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "%s has no field ids, and its table has no name mapping to say which column is which"
                                .formatted(location));
            }
            for (ForeignPart.Alias alias : part.aliases()) {
                Field column = byName.get(Names.fold(alias.name()));
                if (column != null) {
                    byId.put(alias.fieldId(), column);
                }
            }
        }
    }

    /** One of the footer's fields, or null if the field has the value of {@link #constant} in every row of the group. */
    @Nullable
    Field column(int group, Field field) {
        Field column = find(field);
        if (column == null || Widening.isPossible(column.type(), field.type())) {
            return column;
        } else if (!footer.statedBounds(group, column).mayHaveValues()) {
            // Writers that infer types give a column of nothing but NULLs any type at all.
            return null;
        }
        throw new QuernException(
                ErrorCode.TYPE_MISMATCH,
                "column \"%s\" is %s in %s, which does not fit the table's %s"
                        .formatted(field.name(), column.type(), version.location(), field.type()));
    }

    private @Nullable Field find(Field field) {
        return part.byId() ? byId.get(field.id()) : byName.get(Names.fold(field.name()));
    }

    ForeignPart.Constant constant(Field field) {
        for (ForeignPart.Constant constant : part.constants()) {
            if (constant.fieldId() == field.id() && find(field) == null) {
                return constant;
            }
        }
        return new ForeignPart.Constant(field.id(), Value.NULL);
    }

    /** About how much memory a row of these fields takes when it is decoded. */
    double bytesPerRow(int group, List<Field> fields) {
        double bytes = 0;
        for (Field field : fields) {
            Field column = find(field);
            if (column != null) {
                bytes += switch (field.type().physical()) {
                    case LONG -> Widths.ofOffsets(footer.statedBounds(group, column));
                    case DOUBLE -> Double.BYTES;
                    case INT128 -> 2 * Long.BYTES;
                    case BYTES ->
                        Integer.BYTES
                                + (double) footer.pageBytes(group, column)
                                        / (double) Math.max(1, footer.rowCount(group));
                };
            }
        }
        return bytes;
    }
}
