package dev.quern.pgwire;

import dev.quern.catalog.PgType;
import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.type.ArrayWriter;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.QuernException;
import dev.quern.type.TextFormatter;
import dev.quern.type.Value;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Reads parameters from PostgreSQL's binary form. */
final class BinaryInput {
    private static final int JSONB_VERSION = 1;

    /** In an array, past its dimensions, its flags and the type of its elements. */
    private static final int COUNT_OFFSET = 3 * Integer.BYTES;

    private BinaryInput() {}

    /** @param name what errors call the value */
    static Expr.Literal read(ParameterType wire, byte[] bytes, String name) {
        DataType type = wire.dataType();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            if (!type.isArray()) {
                Value value = whole(wire.element(), in);
                return new Expr.Literal(value, wire.element() == PgType.NUMERIC ? DataType.UNKNOWN : type);
            }
            PgType element = wire.isArray() ? wire.element() : PgType.of(type.elementType());
            Value array = array(element, in);
            return element == PgType.NUMERIC
                    ? Expressions.quoted(
                            new TextFormatter(DataType.arrayOf(DataType.VARCHAR), ZoneOffset.UTC).format(array))
                    : new Expr.Literal(array, type);
        } catch (BufferUnderflowException | IllegalArgumentException malformed) {
            throw new QuernException(ErrorCode.INVALID_BINARY, "%s is not a %s in binary form".formatted(name, wire));
        } catch (ArithmeticException overflow) {
            throw new QuernException(ErrorCode.OUT_OF_RANGE, "%s is out of range for %s".formatted(name, type));
        }
    }

    /** How many an array says that it has, as far as its bytes could hold them. Any other value has none. */
    static int elements(ParameterType wire, byte[] bytes) {
        return wire.dataType().isArray() && bytes.length >= COUNT_OFFSET + Integer.BYTES
                ? Math.max(0, Math.min(ByteBuffer.wrap(bytes).getInt(COUNT_OFFSET), bytes.length / Integer.BYTES))
                : 0;
    }

    private static Value whole(PgType type, ByteBuffer in) {
        Value value = scalar(type, in);
        require(!in.hasRemaining());
        return value;
    }

    /** A numeric becomes its text, as it has no type until its digits are counted. */
    private static Value scalar(PgType type, ByteBuffer in) {
        return switch (type) {
            case BOOL -> Value.of(in.get() == 0 ? 0L : 1L);
            case INT2 -> Value.of((long) in.getShort());
            case INT4 -> Value.of((long) in.getInt());
            case INT8 -> Value.of(in.getLong());
            case OID, REGCLASS, REGTYPE, REGPROC, REGNAMESPACE, REGROLE ->
                Value.of(Integer.toUnsignedLong(in.getInt()));
            case FLOAT4 -> Value.of((double) in.getFloat());
            case FLOAT8 -> Value.of(in.getDouble());
            case NUMERIC -> Value.of(BinaryNumeric.read(in).toPlainString());
            case DATE -> Value.of(Dates.checkDate(in.getInt() + BinaryOutput.EPOCH_DAY));
            case TIME -> time(in.getLong());
            case TIMESTAMP, TIMESTAMPTZ ->
                Value.of(Dates.checkTimestamp(Math.addExact(in.getLong(), BinaryOutput.EPOCH_MICROS)));
            case INTERVAL -> interval(in);
            case BYTEA -> new Value.OfBytes(rest(in));
            case TEXT, VARCHAR, BPCHAR, NAME, JSON -> text(in);
            case CHAR -> in.remaining() == 1 && in.get(in.position()) == 0 ? text(in.position(in.limit())) : text(in);
            case JSONB -> {
                require(in.get() == JSONB_VERSION);
                yield text(in);
            }
            case UUID -> Value.of(new UUID(in.getLong(), in.getLong()).toString());
            default ->
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED, "a %s in binary form is not supported".formatted(type.sqlName()));
        };
    }

    private static Value time(long micros) {
        if (micros < 0 || micros >= Dates.MICROS_PER_DAY) {
            throw new ArithmeticException();
        }
        return Value.of(micros);
    }

    private static Value interval(ByteBuffer in) {
        long micros = in.getLong();
        int days = in.getInt();
        Interval interval = new Interval(in.getInt(), days, micros);
        return new Value.OfInt128(interval.high(), interval.low());
    }

    private static Value array(PgType element, ByteBuffer in) {
        int dimensions = in.getInt();
        if (dimensions > 1) {
            throw DataType.tooManyDimensions();
        }
        int hasNulls = in.getInt();
        require(dimensions >= 0 && (hasNulls & ~1) == 0 && in.getInt() == element.oid());
        int count = dimensions == 0 ? 0 : in.getInt();
        int lowerBound = dimensions == 0 ? 1 : in.getInt();
        List<Value> elements = new ArrayList<>();
        while (elements.size() < count) {
            int length = in.getInt();
            require(length >= -1 && length <= in.remaining());
            elements.add(length < 0 ? Value.NULL : whole(element, in.slice(in.position(), length)));
            in.position(in.position() + Math.max(0, length));
        }
        require(count >= 0 && !in.hasRemaining());
        return ArrayWriter.of(elements, lowerBound);
    }

    private static Value text(ByteBuffer in) {
        return new Value.OfBytes(Message.checkText(rest(in)));
    }

    private static byte[] rest(ByteBuffer in) {
        byte[] bytes = new byte[in.remaining()];
        in.get(bytes);
        return bytes;
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
