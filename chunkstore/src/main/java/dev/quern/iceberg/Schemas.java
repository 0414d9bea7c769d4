package dev.quern.iceberg;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Quern's fields as an Iceberg schema, and back. */
final class Schemas {
    private Schemas() {}

    /** The fields of a new schema, checked, and numbered from {@code lastId + 1}. */
    static List<Field> number(List<Field> fields, int lastId) {
        if (fields.isEmpty()) {
            throw new QuernException(ErrorCode.NOT_SUPPORTED, "a table needs at least one column");
        }
        Set<String> names = new HashSet<>();
        List<Field> numbered = new ArrayList<>();
        for (Field field : fields) {
            if (field.name().isEmpty()) {
                throw new QuernException(ErrorCode.INVALID_NAME, "the name of a column cannot be empty");
            } else if (!names.add(Names.fold(field.name()))) {
                throw new QuernException(
                        ErrorCode.DUPLICATE_COLUMN,
                        "column \"%s\" is named twice; give each its own name".formatted(field.name()));
            }
            typeOf(field);
            numbered.add(new Field(lastId + numbered.size() + 1, field.name(), field.type(), field.nullable()));
        }
        return List.copyOf(numbered);
    }

    /** Of the field with that id, or -1. */
    static int position(int id, List<Field> fields) {
        for (int position = 0; position < fields.size(); position++) {
            if (fields.get(position).id() == id) {
                return position;
            }
        }
        return -1;
    }

    static Schema toIceberg(List<Field> fields) {
        List<Types.NestedField> columns = new ArrayList<>();
        for (Field field : fields) {
            columns.add(
                    field.nullable()
                            ? Types.NestedField.optional(field.id(), field.name(), typeOf(field))
                            : Types.NestedField.required(field.id(), field.name(), typeOf(field)));
        }
        return new Schema(columns);
    }

    static List<Field> fromIceberg(Schema schema) {
        List<Field> fields = new ArrayList<>();
        for (Types.NestedField column : schema.columns()) {
            fields.add(new Field(column.fieldId(), column.name(), typeOf(column), column.isOptional()));
        }
        return List.copyOf(fields);
    }

    static Type typeOf(Field field) {
        DataType type = field.type();
        return switch (type.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case INTEGER -> Types.IntegerType.get();
            case BIGINT -> Types.LongType.get();
            case REAL -> Types.FloatType.get();
            case DOUBLE -> Types.DoubleType.get();
            case DECIMAL -> Types.DecimalType.of(type.precision(), type.scale());
            case VARCHAR -> Types.StringType.get();
            case DATE -> Types.DateType.get();
            case TIME -> Types.TimeType.get();
            case TIMESTAMP -> Types.TimestampType.withoutZone();
            case TIMESTAMPTZ -> Types.TimestampType.withZone();
            case BYTEA -> Types.BinaryType.get();
            case INTERVAL, ARRAY, UNKNOWN ->
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "column \"%s\" has type %s, which a table cannot store; cast it to another"
                                .formatted(field.name(), type));
        };
    }

    static DataType typeOf(Types.NestedField column) {
        Type type = column.type();
        if (column.initialDefaultLiteral() != null) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "column \"%s\" has a default for old rows, which Quern cannot apply".formatted(column.name()));
        }
        return switch (type.typeId()) {
            case BOOLEAN -> DataType.BOOLEAN;
            case INTEGER -> DataType.INTEGER;
            case LONG -> DataType.BIGINT;
            case FLOAT -> DataType.REAL;
            case DOUBLE -> DataType.DOUBLE;
            case DECIMAL ->
                DataType.decimal(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
            case STRING -> DataType.VARCHAR;
            case DATE -> DataType.DATE;
            case TIME -> DataType.TIME;
            case TIMESTAMP ->
                ((Types.TimestampType) type).shouldAdjustToUTC() ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP;
            case BINARY -> DataType.BYTEA;
            default ->
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "column \"%s\" has the Iceberg type %s, which Quern cannot read"
                                .formatted(column.name(), type));
        };
    }
}
