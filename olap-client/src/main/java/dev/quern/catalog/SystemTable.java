package dev.quern.catalog;

import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The definition of a table in the schema {@code sys}.
 *
 * @param rows gives each row to the consumer, as the statement's catalog sees things
 */
record SystemTable(String name, List<Column> columns, BiConsumer<Catalog, Consumer<List<Value>>> rows) {
    record Column(String name, DataType type) {}

    List<Field> fields() {
        return fields(columns);
    }

    static List<Field> fields(List<Column> columns) {
        List<Field> fields = new ArrayList<>();
        for (Column column : columns) {
            fields.add(new Field(fields.size() + 1, column.name, column.type, true));
        }
        return fields;
    }
}
