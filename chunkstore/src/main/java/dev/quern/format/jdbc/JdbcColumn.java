package dev.quern.format.jdbc;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.Names;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import dev.quern.vector.NestedText;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * One column of a query's result. Values go by way of their text, so that one that the stated type cannot hold, as some
 * databases allow, is a bad row and is never cut to fit.
 *
 * @param type null for a number of no stated precision, whose type its values decide
 */
record JdbcColumn(
        int index, String name, int jdbcType, @Nullable DataType type) {
    static JdbcColumn of(ResultSetMetaData result, int index) throws SQLException {
        int jdbcType = realType(result.getColumnType(index), result.getColumnTypeName(index));
        if (jdbcType == Types.BIT && result.getPrecision(index) != 1) {
            jdbcType = Types.VARCHAR;
        }
        return new JdbcColumn(index, result.getColumnLabel(index), jdbcType, typeOf(jdbcType, result, index));
    }

    /** PostgreSQL's driver passes these off as types that would lose a zone, or choke on a currency sign. */
    private static int realType(int stated, @Nullable String typeName) {
        return switch (Names.fold(String.valueOf(typeName))) {
            case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
            case "timetz" -> Types.TIME_WITH_TIMEZONE;
            case "money" -> stated == Types.DOUBLE ? Types.VARCHAR : stated;
            default -> stated;
        };
    }

    private static @Nullable DataType typeOf(int jdbcType, ResultSetMetaData result, int index) throws SQLException {
        return switch (jdbcType) {
            case Types.BIT, Types.BOOLEAN -> DataType.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT -> DataType.INTEGER;
            case Types.INTEGER -> result.isSigned(index) ? DataType.INTEGER : DataType.BIGINT;
            case Types.BIGINT -> result.isSigned(index) ? DataType.BIGINT : DataType.decimal(20, 0);
            case Types.REAL -> DataType.REAL;
            case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
            case Types.NUMERIC, Types.DECIMAL -> {
                int precision = result.getPrecision(index);
                int scale = result.getScale(index);
                boolean stated =
                        precision >= 1 && precision <= DataType.MAX_PRECISION && scale >= 0 && scale <= precision;
                if (stated) {
                    yield DataType.decimal(precision, scale);
                }
                yield null;
            }
            case Types.DATE -> DataType.DATE;
            case Types.TIME, Types.TIME_WITH_TIMEZONE -> DataType.TIME;
            case Types.TIMESTAMP -> DataType.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> DataType.TIMESTAMPTZ;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> DataType.BYTEA;
            default -> DataType.VARCHAR;
        };
    }

    /** The text of its value in the current row, or null for NULL. */
    @Nullable
    String read(ResultSet row, NestedText lists) throws SQLException, IOException {
        if (jdbcType != Types.ARRAY) {
            return scalar(row);
        }
        Array list = row.getArray(index);
        if (list == null) {
            return null;
        }
        write(list, lists.start());
        return lists.finish().toString();
    }

    private @Nullable String scalar(ResultSet row) throws SQLException {
        Object value = switch (jdbcType) {
            case Types.BIT, Types.BOOLEAN -> truth(row);
            case Types.DATE -> row.getObject(index, LocalDate.class);
            case Types.TIME -> row.getObject(index, LocalTime.class);
            case Types.TIME_WITH_TIMEZONE -> row.getObject(index, OffsetTime.class);
            case Types.TIMESTAMP -> row.getObject(index, LocalDateTime.class);
            case Types.TIMESTAMP_WITH_TIMEZONE -> row.getObject(index, OffsetDateTime.class);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> row.getBytes(index);
            default -> row.getString(index);
        };
        return value == null || row.wasNull() ? null : text(value);
    }

    /** Some drivers pass a tiny integer off as a boolean, and would make true of 2. */
    private Object truth(ResultSet row) throws SQLException {
        String text = row.getString(index);
        return text != null && !text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1))
                ? text
                : row.getBoolean(index);
    }

    /** Times finer than a microsecond are rounded, as they are from Parquet and Avro. */
    private static String text(Object value) {
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof OffsetTime time) {
            return text(time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime());
        } else if (value instanceof LocalTime time) {
            long micros = Dates.nearestMicros(time.toNanoOfDay());
            return new TextFormatter(DataType.TIME, ZoneOffset.UTC).format(Value.of(micros));
        } else if (value instanceof LocalDateTime time) {
            return timestamp(time.atOffset(ZoneOffset.UTC), DataType.TIMESTAMP);
        } else if (value instanceof OffsetDateTime time) {
            return timestamp(time, DataType.TIMESTAMPTZ);
        }
        return value.toString();
    }

    /** Drivers give the farthest years for infinity, which then fails as a value that is out of range. */
    private static String timestamp(OffsetDateTime time, DataType type) {
        return Dates.isInRange(time.toLocalDate().toEpochDay())
                ? new TextFormatter(type, ZoneOffset.UTC)
                        .format(Value.of(
                                time.toEpochSecond() * Dates.MICROS_PER_SECOND + Dates.nearestMicros(time.getNano())))
                : time.toString();
    }

    /** Each row of an array's own result has a place in it, and the element there. */
    private static void write(Array list, JsonGenerator json) throws SQLException, IOException {
        json.writeStartArray();
        try (ResultSet elements = list.getResultSet()) {
            JdbcColumn element = new JdbcColumn(2, "", realType(list.getBaseType(), list.getBaseTypeName()), null);
            while (elements.next()) {
                element.writeElement(elements, json);
            }
        }
        json.writeEndArray();
    }

    private void writeElement(ResultSet elements, JsonGenerator json) throws SQLException, IOException {
        Object value = elements.getObject(index);
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Array inner) {
            write(inner, json);
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            json.writeNumber(number instanceof BigDecimal exact ? exact.toPlainString() : number.toString());
        } else {
            json.writeString(scalar(elements));
        }
    }
}
