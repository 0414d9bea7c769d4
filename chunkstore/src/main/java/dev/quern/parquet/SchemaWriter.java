package dev.quern.parquet;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.types.TypeUtil;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Fields as Parquet columns, by the mapping in Iceberg's specification. */
final class SchemaWriter {
    private static final int INT32_DIGITS = 9;

    private SchemaWriter() {}

    static List<SchemaElement> write(List<Field> fields) {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("table").setNum_children(fields.size()));
        for (Field field : fields) {
            schema.add(element(field));
        }
        return schema;
    }

    private static SchemaElement element(Field field) {
        SchemaElement element = new SchemaElement(field.name())
                .setField_id(field.id())
                .setRepetition_type(field.nullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (field.type().kind()) {
            case BOOLEAN -> element.setType(Type.BOOLEAN);
            case INTEGER -> element.setType(Type.INT32);
            case BIGINT -> element.setType(Type.INT64);
            case REAL -> element.setType(Type.FLOAT);
            case DOUBLE -> element.setType(Type.DOUBLE);
            case DECIMAL -> decimal(element, field.type());
            case VARCHAR ->
                element.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case BYTEA -> element.setType(Type.BYTE_ARRAY);
            case DATE ->
                element.setType(Type.INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            case TIME ->
                element.setType(Type.INT64)
                        .setConverted_type(ConvertedType.TIME_MICROS)
                        .setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
            case TIMESTAMP, TIMESTAMPTZ ->
                element.setType(Type.INT64)
                        .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(LogicalType.TIMESTAMP(
                                new TimestampType(field.type().equals(DataType.TIMESTAMPTZ), micros)));
            case INTERVAL, ARRAY, UNKNOWN ->
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "column \"%s\" is %s, which a table cannot hold; cast it to another type"
                                .formatted(field.name(), field.type()));
        };
    }

    private static SchemaElement decimal(SchemaElement element, DataType type) {
        int precision = type.precision();
        if (type.physical() == PhysicalType.LONG) {
            element.setType(precision <= INT32_DIGITS ? Type.INT32 : Type.INT64);
        } else {
            element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(TypeUtil.decimalRequiredBytes(precision));
        }
        return element.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(type.scale())
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), precision)));
    }
}
