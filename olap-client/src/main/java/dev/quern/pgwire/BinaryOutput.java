package dev.quern.pgwire;

import dev.quern.catalog.PgType;
import dev.quern.type.ArrayReader;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorText;
import java.time.ZoneOffset;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the values of one type in PostgreSQL's binary form. One thread at a time. */
final class BinaryOutput {
    /** PostgreSQL counts days and microseconds from 2000-01-01. */
    static final long EPOCH_DAY = 10_957;

    static final long EPOCH_MICROS = EPOCH_DAY * Dates.MICROS_PER_DAY;

    private final DataType type;
    private final PgType form;
    private final @Nullable BinaryOutput elements;
    private final TextFormatter decimals;
    private final TextBuffer digits = new TextBuffer();

    BinaryOutput(DataType type) {
        this.type = type;
        this.form = PgType.of(type);
        this.elements = type.isArray() ? new BinaryOutput(type.elementType()) : null;
        this.decimals = new TextFormatter(type, ZoneOffset.UTC);
    }

    /** Of a row that is not NULL. */
    void append(FlatVector values, int row, TextBuffer out) {
        if (form == PgType.NUMERIC && elements == null) {
            digits.clear();
            VectorText.append(decimals, values, row, digits);
            BinaryNumeric.append(digits, type.scale(), out);
        } else if (values instanceof LongVector longs) {
            appendLong(longs.values()[row], out);
        } else if (values instanceof DoubleVector doubles) {
            appendDouble(doubles.values()[row], out);
        } else if (values instanceof Int128Vector wide) {
            Interval interval = Interval.unpack(wide.highAt(row), wide.low()[row]);
            BigEndian.appendLong(interval.micros(), out);
            BigEndian.appendInt(interval.days(), out);
            BigEndian.appendInt(interval.months(), out);
        } else if (values instanceof BytesVector bytes) {
            appendBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row], out);
        }
    }

    private void appendLong(long value, TextBuffer out) {
        switch (form) {
            case BOOL -> out.appendByte((int) value);
            case INT2 -> BigEndian.appendShort(narrowed(value, Short.MIN_VALUE, Short.MAX_VALUE), out);
            case INT4 -> BigEndian.appendInt(narrowed(value, Integer.MIN_VALUE, Integer.MAX_VALUE), out);
            case INT8, TIME -> BigEndian.appendLong(value, out);
            case DATE -> BigEndian.appendInt((int) (value - EPOCH_DAY), out);
            case TIMESTAMP, TIMESTAMPTZ -> BigEndian.appendLong(value - EPOCH_MICROS, out);
            // The oid, and the types that name what it stands for.
            default -> BigEndian.appendInt(narrowed(value, 0, 0xFFFF_FFFFL), out);
        }
    }

    /** Integers are computed in 64 bits whatever their type, and must not lose any on the way out. */
    private int narrowed(long value, long min, long max) {
        if (value < min || value > max) {
            throw new QuernException(ErrorCode.OUT_OF_RANGE, value + " is out of range for " + type);
        }
        return (int) value;
    }

    private void appendDouble(double value, TextBuffer out) {
        if (form == PgType.FLOAT4) {
            BigEndian.appendInt(Float.floatToIntBits((float) value), out);
        } else {
            BigEndian.appendLong(Double.doubleToLongBits(value), out);
        }
    }

    private void appendBytes(byte[] data, int start, int length, TextBuffer out) {
        if (elements != null) {
            elements.appendArrayOf(new ArrayReader().open(data, start, length), type.isVector(), out);
        } else if (form == PgType.CHAR) {
            out.appendByte(length == 0 ? 0 : data[start]);
        } else {
            out.append(data, start, length);
        }
    }

    private void appendArrayOf(ArrayReader array, boolean isVector, TextBuffer out) {
        FlatVector values = VectorBuilder.vectorOf(type.physical(), array.rest());
        // An empty array has no dimension, but an empty int2vector has one.
        boolean bounded = values.size() > 0 || isVector;
        BigEndian.appendInt(bounded ? 1 : 0, out);
        BigEndian.appendInt(IntStream.range(0, values.size()).anyMatch(values::isNull) ? 1 : 0, out);
        BigEndian.appendInt(form.oid(), out);
        if (bounded) {
            BigEndian.appendInt(values.size(), out);
            BigEndian.appendInt(isVector ? 0 : (int) array.lowerBound(), out);
        }
        for (int i = 0; i < values.size(); i++) {
            int at = out.length();
            BigEndian.appendInt(-1, out);
            if (!values.isNull(i)) {
                append(values, i, out);
                BigEndian.putLength(out, at);
            }
        }
    }
}
