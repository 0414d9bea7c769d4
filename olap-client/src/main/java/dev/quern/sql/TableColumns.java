package dev.quern.sql;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** Collects the columns of a new table, and refuses those that it could not have. */
final class TableColumns {
    private final Map<String, Field> fields = new LinkedHashMap<>();

    void add(SqlNode place, String name, DataType type, boolean nullable) {
        if (type.equals(DataType.INTERVAL) || type.isArray()) {
            throw Errors.unsupported(
                    place, "storing an " + (type.isArray() ? "array" : type) + ", as in column \"" + name + "\",");
        }
        if (fields.putIfAbsent(Names.fold(name), new Field(fields.size() + 1, name, type.plain(), nullable)) != null) {
            throw Errors.at(
                    place,
                    ErrorCode.DUPLICATE_COLUMN,
                    "the table would have two columns named \"%s\". Give one another name.".formatted(name));
        }
    }

    List<Field> fields() {
        return List.copyOf(fields.values());
    }
}
