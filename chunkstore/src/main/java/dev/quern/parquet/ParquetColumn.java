package dev.quern.parquet;

import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import org.apache.parquet.format.Type;

/**
 * How one column is stored, and the type that it is read as.
 *
 * @param definition the definition level of a value that is present: the optional and repeated fields on its path
 * @param repetition the repeated fields on its path
 * @param width the bytes of a PLAIN value; 0 for booleans and for values that carry their length
 */
record ParquetColumn(
        String name,
        int fieldId,
        int definition,
        int repetition,
        Type stored,
        int width,
        Conversion conversion,
        DataType type) {
    /** What a stored value needs to become one of its type. */
    enum Conversion {
        NONE,
        UNSIGNED,
        MILLIS,
        NANOS,
        FLOAT16,
        UUID
    }

    ParquetColumn readAs(DataType wider) {
        return new ParquetColumn(name, fieldId, definition, repetition, stored, width, conversion, wider);
    }

    ParquetColumn named(String other) {
        return new ParquetColumn(other, fieldId, definition, repetition, stored, width, conversion, type);
    }

    boolean optional() {
        return definition > 0;
    }

    boolean isInteger() {
        return stored == Type.INT32 || stored == Type.INT64;
    }

    /** Whether Iceberg lets a column of this type become one of the other, with its files unchanged. */
    boolean widensTo(DataType other) {
        return switch (type.kind()) {
            case INTEGER -> other.isInteger();
            case REAL -> other.physical() == PhysicalType.DOUBLE;
            case DECIMAL -> other.scale() == type.scale() && other.precision() >= type.precision();
            default -> other.kind() == type.kind();
        };
    }
}
