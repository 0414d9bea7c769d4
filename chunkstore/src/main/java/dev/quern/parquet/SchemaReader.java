package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import dev.quern.parquet.ParquetColumn.Conversion;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** Finds the type of a stored column, from its logical type or else from the older converted type. */
final class SchemaReader {
    private static final DataType UNSIGNED_64 = DataType.decimal(20, 0);

    private final SchemaElement element;
    private final LogicalType logical;
    private final String name;
    private final int definition;
    private final int repetition;
    private final String location;

    private SchemaReader(SchemaElement element, String name, int definition, int repetition, String location) {
        this.element = element;
        this.logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        this.name = name;
        this.definition = definition;
        this.repetition = repetition;
        this.location = location;
    }

    static ParquetColumn read(SchemaElement element, String name, int definition, int repetition, String location) {
        return new SchemaReader(element, name, definition, repetition, location).read();
    }

    private ParquetColumn read() {
        if (logical.isSetDECIMAL()) {
            return decimal(
                    logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale());
        } else if (is(ConvertedType.DECIMAL)) {
            return decimal(element.getPrecision(), element.getScale());
        }
        return switch (element.getType()) {
            case BOOLEAN -> column(DataType.BOOLEAN, Conversion.NONE);
            case INT32, INT64 -> integer();
            case INT96 -> column(DataType.TIMESTAMP, Conversion.NONE);
            case FLOAT -> column(DataType.REAL, Conversion.NONE);
            case DOUBLE -> column(DataType.DOUBLE, Conversion.NONE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> bytes();
        };
    }

    private ParquetColumn decimal(int precision, int scale) {
        if (precision < 1 || precision > DataType.MAX_PRECISION || scale < 0 || scale > precision) {
            throw unsupported("DECIMAL(%d,%d)".formatted(precision, scale), "store it in at most 38 digits");
        }
        boolean storable = switch (element.getType()) {
            case INT32, INT64, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> true;
            default -> false;
        };
        require(storable, "a decimal is stored as neither an integer nor bytes");
        return column(DataType.decimal(precision, scale), Conversion.NONE);
    }

    private ParquetColumn integer() {
        boolean wide = element.getType() == Type.INT64;
        if (logical.isSetTIMESTAMP()) {
            DataType type = logical.getTIMESTAMP().isIsAdjustedToUTC() ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP;
            return column(type, toMicros(logical.getTIMESTAMP().getUnit()));
        } else if (is(ConvertedType.TIMESTAMP_MILLIS) || is(ConvertedType.TIMESTAMP_MICROS)) {
            return column(
                    DataType.TIMESTAMPTZ, is(ConvertedType.TIMESTAMP_MILLIS) ? Conversion.MILLIS : Conversion.NONE);
        } else if (logical.isSetTIME()) {
            return column(DataType.TIME, toMicros(logical.getTIME().getUnit()));
        } else if (is(ConvertedType.TIME_MILLIS) || is(ConvertedType.TIME_MICROS)) {
            return column(DataType.TIME, is(ConvertedType.TIME_MILLIS) ? Conversion.MILLIS : Conversion.NONE);
        } else if (logical.isSetDATE() || is(ConvertedType.DATE)) {
            return column(DataType.DATE, Conversion.NONE);
        }
        boolean unsigned = logical.isSetINTEGER()
                ? !logical.getINTEGER().isIsSigned() && logical.getINTEGER().getBitWidth() >= Integer.SIZE
                : is(ConvertedType.UINT_32) || is(ConvertedType.UINT_64);
        return unsigned
                ? column(wide ? UNSIGNED_64 : DataType.BIGINT, Conversion.UNSIGNED)
                : column(wide ? DataType.BIGINT : DataType.INTEGER, Conversion.NONE);
    }

    private static Conversion toMicros(TimeUnit unit) {
        return unit.isSetMILLIS() ? Conversion.MILLIS : unit.isSetNANOS() ? Conversion.NANOS : Conversion.NONE;
    }

    private ParquetColumn bytes() {
        if (is(ConvertedType.INTERVAL)) {
            throw unsupported("an INTERVAL", "store it as a number or text");
        } else if (logical.isSetFLOAT16() && width() == 2) {
            return column(DataType.REAL, Conversion.FLOAT16);
        } else if (logical.isSetUUID() && width() == 16) {
            return column(DataType.VARCHAR, Conversion.UUID);
        }
        boolean text = logical.isSetSTRING()
                || logical.isSetENUM()
                || logical.isSetJSON()
                || is(ConvertedType.UTF8)
                || is(ConvertedType.ENUM)
                || is(ConvertedType.JSON);
        return column(text ? DataType.VARCHAR : DataType.BYTEA, Conversion.NONE);
    }

    private boolean is(ConvertedType converted) {
        return element.getConverted_type() == converted;
    }

    private int width() {
        return switch (element.getType()) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    }

    private ParquetColumn column(DataType type, Conversion conversion) {
        return new ParquetColumn(
                name, element.getField_id(), definition, repetition, element.getType(), width(), conversion, type);
    }

    private QuernException unsupported(String what, String remedy) {
        return unsupported(name, location, what, remedy);
    }

    static QuernException unsupported(String name, String location, String what, String remedy) {
        return new QuernException(
                ErrorCode.NOT_SUPPORTED,
                "column \"%s\" of %s is %s, which is not supported; %s".formatted(name, location, what, remedy));
    }
}
