package dev.quern.format.avro;

import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.vector.BytesBuilder;
import dev.quern.vector.DoubleBuilder;
import dev.quern.vector.Int128Builder;
import dev.quern.vector.LongBuilder;
import dev.quern.vector.VectorBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.UUID;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

/** Reads one kind of Avro value that has no parts, as a SQL type. One thread only. */
final class AvroScalar {
    final DataType type;

    private final Form form;
    private final Schema schema;
    private final int scale;
    private final byte[][] symbols;
    private byte[] bytes = new byte[32];

    private enum Form {
        BOOLEAN,
        INT,
        LONG,
        MILLIS,
        NANOS,
        FLOAT,
        DOUBLE,
        BYTES,
        ENUM,
        DECIMAL,
        /** One that no DECIMAL holds, as text. */
        HUGE_DECIMAL,
        /** One that carries its own scale, as text. */
        BIG_DECIMAL,
        UUID,
        DURATION
    }

    private AvroScalar(Schema schema, Form form, DataType type) {
        this.schema = schema;
        this.form = form;
        this.type = type;
        this.scale = schema.getLogicalType() instanceof LogicalTypes.Decimal decimal ? decimal.getScale() : 0;
        this.symbols = form != Form.ENUM
                ? new byte[0][]
                : schema.getEnumSymbols().stream()
                        .map(symbol -> symbol.getBytes(StandardCharsets.UTF_8))
                        .toArray(byte[][]::new);
    }

    static boolean isScalar(Schema schema) {
        return switch (schema.getType()) {
            case RECORD, ARRAY, MAP, UNION, NULL -> false;
            default -> true;
        };
    }

    /** As the specification asks, a logical type that is unknown or invalid is ignored. */
    static AvroScalar of(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return decimal.getPrecision() > DataType.MAX_PRECISION
                    ? new AvroScalar(schema, Form.HUGE_DECIMAL, DataType.VARCHAR)
                    : new AvroScalar(
                            schema, Form.DECIMAL, DataType.decimal(decimal.getPrecision(), decimal.getScale()));
        }
        return switch (logical == null ? "" : logical.getName()) {
            case "date" -> new AvroScalar(schema, Form.INT, DataType.DATE);
            case "time-millis" -> new AvroScalar(schema, Form.MILLIS, DataType.TIME);
            case "time-micros" -> new AvroScalar(schema, Form.LONG, DataType.TIME);
            case "timestamp-millis" -> new AvroScalar(schema, Form.MILLIS, DataType.TIMESTAMPTZ);
            case "timestamp-micros" -> new AvroScalar(schema, Form.LONG, DataType.TIMESTAMPTZ);
            case "timestamp-nanos" -> new AvroScalar(schema, Form.NANOS, DataType.TIMESTAMPTZ);
            case "local-timestamp-millis" -> new AvroScalar(schema, Form.MILLIS, DataType.TIMESTAMP);
            case "local-timestamp-micros" -> new AvroScalar(schema, Form.LONG, DataType.TIMESTAMP);
            case "local-timestamp-nanos" -> new AvroScalar(schema, Form.NANOS, DataType.TIMESTAMP);
            case "big-decimal" -> new AvroScalar(schema, Form.BIG_DECIMAL, DataType.VARCHAR);
            case "duration" -> new AvroScalar(schema, Form.DURATION, DataType.VARCHAR);
            case "uuid" ->
                new AvroScalar(
                        schema, schema.getType() == Schema.Type.FIXED ? Form.UUID : Form.BYTES, DataType.VARCHAR);
            default -> plain(schema);
        };
    }

    private static AvroScalar plain(Schema schema) {
        return switch (schema.getType()) {
            case BOOLEAN -> new AvroScalar(schema, Form.BOOLEAN, DataType.BOOLEAN);
            case INT -> new AvroScalar(schema, Form.INT, DataType.INTEGER);
            case LONG -> new AvroScalar(schema, Form.LONG, DataType.BIGINT);
            case FLOAT -> new AvroScalar(schema, Form.FLOAT, DataType.REAL);
            case DOUBLE -> new AvroScalar(schema, Form.DOUBLE, DataType.DOUBLE);
            case STRING -> new AvroScalar(schema, Form.BYTES, DataType.VARCHAR);
            case ENUM -> new AvroScalar(schema, Form.ENUM, DataType.VARCHAR);
            default -> new AvroScalar(schema, Form.BYTES, DataType.BYTEA);
        };
    }

    /** Whether it is a number, although its type is text. */
    boolean isNumberAsText() {
        return form == Form.HUGE_DECIMAL || form == Form.BIG_DECIMAL;
    }

    /** Appends the next value to a builder of this type's physical form. */
    void read(BinaryDecoder in, VectorBuilder out) throws IOException {
        switch (form) {
            case INT -> ((LongBuilder) out).appendLong(in.readInt());
            case LONG -> ((LongBuilder) out).appendLong(in.readLong());
            case DOUBLE -> ((DoubleBuilder) out).appendDouble(in.readDouble());
            case BYTES -> {
                int length = readBytes(in);
                ((BytesBuilder) out).appendBytes(bytes, 0, length);
            }
            default -> readRarer(in, out);
        }
    }

    private void readRarer(BinaryDecoder in, VectorBuilder out) throws IOException {
        switch (form) {
            case BOOLEAN -> ((LongBuilder) out).appendLong(in.readBoolean() ? 1 : 0);
            case FLOAT -> ((DoubleBuilder) out).appendDouble(in.readFloat());
            case MILLIS -> {
                long millis = in.readLong();
                if (Math.abs(millis / 2) >= Long.MAX_VALUE / 2000) {
                    throw new AvroFault("a time is over 292,000 years from 1970");
                }
                ((LongBuilder) out).appendLong(millis * 1000);
            }
            case NANOS -> ((LongBuilder) out).appendLong(Dates.nearestMicros(in.readLong()));
            case ENUM -> {
                byte[] symbol = symbols[in.readEnum()];
                ((BytesBuilder) out).appendBytes(symbol, 0, symbol.length);
            }
            case DECIMAL -> readDecimal(readBytes(in), out);
            default -> {
                byte[] text = text(readBytes(in)).getBytes(StandardCharsets.UTF_8);
                ((BytesBuilder) out).appendBytes(text, 0, text.length);
            }
        }
    }

    /** Reads a string, bytes or a fixed value into {@link #bytes}, and returns its length. */
    private int readBytes(BinaryDecoder in) throws IOException {
        int length = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : in.readInt();
        if (length > bytes.length) {
            if (length > in.inputStream().available()) {
                throw new EOFException();
            }
            bytes = new byte[length + length / 4];
        }
        in.readFixed(bytes, 0, length);
        return length;
    }

    /** Big-endian two's complement, of any length. */
    private void readDecimal(int length, VectorBuilder out) throws AvroFault {
        long low = length > 0 && bytes[0] < 0 ? -1 : 0;
        long high = low;
        boolean fits = true;
        for (int i = 0; i < length; i++) {
            fits &= high >> 55 == high >> 63;
            high = high << Byte.SIZE | low >>> 56;
            low = low << Byte.SIZE | (bytes[i] & 0xFF);
        }
        if (fits && out instanceof Int128Builder wide) {
            wide.appendInt128(high, low);
        } else if (fits && high == low >> 63) {
            ((LongBuilder) out).appendLong(low);
        } else {
            throw new AvroFault("a decimal has more digits than its type allows");
        }
    }

    private String text(int length) {
        ByteBuffer value = ByteBuffer.wrap(bytes, 0, length);
        return switch (form) {
            case HUGE_DECIMAL ->
                new BigDecimal(length == 0 ? BigInteger.ZERO : new BigInteger(bytes, 0, length), scale).toPlainString();
            case BIG_DECIMAL ->
                new Conversions.BigDecimalConversion()
                        .fromBytes(ByteBuffer.wrap(Arrays.copyOf(bytes, length)), schema, schema.getLogicalType())
                        .toString();
            case UUID -> new UUID(value.getLong(), value.getLong()).toString();
            default -> {
                value.order(ByteOrder.LITTLE_ENDIAN);
                yield "P%sM%sDT%sS"
                        .formatted(
                                Integer.toUnsignedString(value.getInt()),
                                Integer.toUnsignedString(value.getInt()),
                                BigDecimal.valueOf(Integer.toUnsignedLong(value.getInt()), 3));
            }
        };
    }
}
