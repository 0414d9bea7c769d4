package dev.quern.table;

import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns that tell a table's rows apart, as plain data. They are named without regard to case.
 *
 * @param name of the constraint, or empty if it was given none
 */
public record PrimaryKey(String name, List<String> columns) {
    public static final PrimaryKey NONE = new PrimaryKey("", List.of());

    public PrimaryKey {
        columns = List.copyOf(columns);
    }

    public static PrimaryKey of(Table table) {
        return new PrimaryKey(table.keyName(), table.primaryKey());
    }

    /** Of a list such as {@code order_id, "Line no"}, which may be blank. */
    public static PrimaryKey parse(String columns) {
        return new PrimaryKey("", TableLayout.parseNames(columns, "key a table", "order_id, line"));
    }

    /** Has the write's commit give the table this key, or with {@link #NONE} leave it without. */
    public void giveTo(StagedWrite write) {
        write.setPrimaryKey(columns);
        write.nameKey(name);
    }

    public boolean isEmpty() {
        return columns.isEmpty();
    }

    public boolean has(String column) {
        return columns.stream().anyMatch(own -> Names.same(own, column));
    }

    /** In any order. */
    public boolean hasSameColumns(PrimaryKey other) {
        return columns.stream().allMatch(other::has) && other.columns.stream().allMatch(this::has);
    }

    /** As in PostgreSQL, a key that was given no name is called after its table. */
    public String nameIn(TableName table) {
        return name.isEmpty() ? table.table() + "_pkey" : name;
    }

    public boolean isCalled(String constraint, TableName table) {
        return !isEmpty() && Names.same(constraint, nameIn(table));
    }

    /** Its columns among these, in its own order. Fails unless they can be a key. */
    public List<Field> fieldsIn(List<Field> fields) {
        List<Field> found = new ArrayList<>();
        for (String column : columns) {
            Field field = TableLayout.find(column, fields, "key the table");
            if (found.contains(field)) {
                throw new QuernException(
                        ErrorCode.DUPLICATE_COLUMN,
                        "column \"%s\" is in the primary key twice.".formatted(field.name()));
            } else if (field.type().physical() == PhysicalType.DOUBLE) {
                // Iceberg allows no such identifier field.
                throw new QuernException(
                        ErrorCode.TYPE_MISMATCH,
                        "column \"%s\" cannot be both %s and in the primary key. Give it an exact type, such as DECIMAL."
                                .formatted(field.name(), field.type()));
            }
            found.add(field);
        }
        return found;
    }

    /** The same key with the columns as these fields spell them. Fails as {@link #fieldsIn} does. */
    public PrimaryKey fittedTo(List<Field> fields) {
        return new PrimaryKey(name, fieldsIn(fields).stream().map(Field::name).toList());
    }

    /** The same fields, with those of its columns that are among them NOT NULL. */
    public List<Field> require(List<Field> fields) {
        return fields.stream()
                .map(field -> has(field.name()) ? new Field(field.id(), field.name(), field.type(), false) : field)
                .toList();
    }

    /** For example {@code (order_id, line)}. */
    @Override
    public String toString() {
        return "(" + String.join(", ", columns) + ")";
    }
}
