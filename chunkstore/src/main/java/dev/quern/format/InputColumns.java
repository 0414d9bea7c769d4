package dev.quern.format;

import dev.quern.format.source.InputOptions;
import dev.quern.format.text.ColumnType;
import dev.quern.format.text.CommonType.Basis;
import dev.quern.format.text.CommonType.Part;
import dev.quern.format.text.Digits;
import dev.quern.table.Table;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a load as its files name them, and the fields that they come to: new ones, or a table's, widened. */
final class InputColumns {
    private final @Nullable Table table;
    private final InputOptions options;
    private final Map<String, ColumnType> columns = new LinkedHashMap<>();

    /** Whether the input can add no column. */
    private boolean closed;

    /** The table is the one whose rows stay, if there is one. */
    InputColumns(@Nullable Table table, InputOptions options) {
        this.table = table;
        this.options = options;
        this.closed = table != null;
        if (table != null) {
            table.snapshot().fields().forEach(field -> columns.put(Names.fold(field.name()), stored(table, field)));
            checkChosenNames();
        }
    }

    /** Of fields whose types stay as they are, whatever the files hold. */
    static InputColumns declared(List<Field> fields, InputOptions options) {
        InputColumns declared = new InputColumns(null, options);
        declared.closed = true;
        fields.forEach(field ->
                declared.columns.put(Names.fold(field.name()), new ColumnType(field.name(), field.type(), null)));
        return declared;
    }

    private ColumnType stored(Table target, Field field) {
        DataType type = field.type();
        DataType chosen = options.read().typeOf(field.name());
        if (!target.isInferred(field)) {
            if (chosen != null && !chosen.equals(type)) {
                throw cannotChoose(field, chosen, "was declared so; ALTER TABLE can widen it");
            }
            return new ColumnType(field.name(), type, null);
        } else if (target.isAllNull(field)) {
            return new ColumnType(field.name(), chosen, null);
        }
        Digits digits = Digits.of(type, target.snapshot().bounds(field));
        Part current = new Part(type, Basis.TABLE, "the table", () -> digits);
        if (chosen != null && !canBecome(type, digits, chosen)) {
            throw cannotChoose(field, chosen, "has values that this might change");
        }
        boolean widens = type.isNumeric() || type.equals(DataType.DATE);
        return new ColumnType(field.name(), chosen != null || widens ? chosen : type, current);
    }

    private static boolean canBecome(DataType type, Digits digits, DataType chosen) {
        Digits room = Digits.of(chosen);
        return Conversion.isFree(type, chosen)
                || switch (chosen.kind()) {
                    case VARCHAR -> !type.equals(DataType.BYTEA);
                    case TIMESTAMP -> type.equals(DataType.DATE);
                    case DOUBLE -> digits.precision() <= Decimals.DOUBLE_DIGITS;
                    case DECIMAL -> room.and(digits).equals(room);
                    default -> false;
                };
    }

    private static QuernException cannotChoose(Field field, DataType chosen, String reason) {
        return new QuernException(
                ErrorCode.TYPE_MISMATCH,
                "--type cannot make column \"%s\" %s: it is %s in the table, and %s"
                        .formatted(field.name(), chosen, field.type(), reason));
    }

    /** Whether the column may be asked for. */
    boolean accepts(String name) {
        return !closed || columns.containsKey(Names.fold(name));
    }

    /** Of a column that the file at that location has. */
    synchronized ColumnType named(String name, String location) {
        if (!accepts(name)) {
            throw FittedFile.unknownColumn(location, name, names());
        }
        return columns.computeIfAbsent(
                Names.fold(name), unused -> new ColumnType(name, options.read().typeOf(name), null));
    }

    List<String> names() {
        return columns.values().stream().map(ColumnType::name).toList();
    }

    /** Whether the column's type is left to its values. */
    boolean isInferred(String name) {
        return named(name, "").declared() == null;
    }

    /** Call it when every file has shown its columns. */
    List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        if (table != null) {
            for (Field field : table.snapshot().fields()) {
                DataType type = named(field.name(), "").decide(options.notices());
                fields.add(type == null ? field : new Field(field.id(), field.name(), type, field.nullable()));
            }
            return fields;
        }
        checkChosenNames();
        for (ColumnType column : columns.values()) {
            DataType type = Objects.requireNonNullElse(column.decide(options.notices()), DataType.VARCHAR);
            fields.add(new Field(fields.size() + 1, column.name(), type, true));
        }
        return fields;
    }

    private void checkChosenNames() {
        for (String name : options.read().types().keySet()) {
            if (!columns.containsKey(Names.fold(name))) {
                throw new QuernException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "--type names a column \"%s\" that the %s lacks.%s"
                                .formatted(name, table == null ? "input" : "table", Names.suggestion(name, names())));
            }
        }
    }
}
