package dev.quern.type;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * Writes the values of one type as PostgreSQL does, except that booleans are {@code true} and {@code false}. {@link
 * TextParser} reads every form back to the same value. Call the method for the type's physical form. Immutable.
 */
public final class TextFormatter {
    private static final byte[] TRUE = "true".getBytes(StandardCharsets.UTF_8);
    private static final byte[] FALSE = "false".getBytes(StandardCharsets.UTF_8);

    private final DataType type;
    private final WallClock clock;

    /** A TIMESTAMPTZ is shown as a time in the zone, with its offset. */
    public TextFormatter(DataType type, ZoneId zone) {
        this(type, new WallClock(zone));
    }

    public TextFormatter(DataType type, WallClock clock) {
        this.type = type;
        this.clock = clock;
    }

    /** One value, or {@code NULL}: not for loops over many rows. */
    public String format(Value value) {
        TextBuffer out = new TextBuffer();
        if (value instanceof Value.OfLong number) {
            appendLong(number.value(), out);
        } else if (value instanceof Value.OfDouble number) {
            appendDouble(number.value(), out);
        } else if (value instanceof Value.OfInt128 halves) {
            appendInt128(halves.high(), halves.low(), out);
        } else if (value instanceof Value.OfBytes bytes) {
            appendBytes(bytes.value(), 0, bytes.value().length, out);
        } else {
            return "NULL";
        }
        return out.toString();
    }

    /** The same for an element of an array, where a boolean is {@code t} or {@code f}. */
    public String formatElement(Value value) {
        String text = format(value);
        return type.kind() == DataType.Kind.BOOLEAN ? text.substring(0, 1) : text;
    }

    public void appendLong(long value, TextBuffer out) {
        switch (type.kind()) {
            case BOOLEAN -> out.append(value == 0 ? FALSE : TRUE, 0, value == 0 ? FALSE.length : TRUE.length);
            case DECIMAL -> appendDecimal(value, out);
            case DATE -> appendEra(appendDate(value, out), out);
            case TIME -> appendTime(value, out);
            case TIMESTAMP -> appendEra(appendTimestamp(value, out), out);
            case TIMESTAMPTZ -> {
                long offset = clock.offsetAt(value);
                int year = appendTimestamp(value + offset, out);
                appendOffset(offset / Dates.MICROS_PER_SECOND, out);
                appendEra(year, out);
            }
            default -> out.appendLong(value);
        }
    }

    public void appendInt128(long high, long low, TextBuffer out) {
        if (type.kind() == DataType.Kind.INTERVAL) {
            IntervalText.append(Interval.unpack(high, low), out);
        } else if (high == low >> 63 && type.scale() <= DataType.MAX_SHORT_PRECISION) {
            appendDecimal(low, out);
        } else {
            out.append(Decimals.toBigDecimal(new Value.OfInt128(high, low), type.scale())
                    .toPlainString());
        }
    }

    public void appendBytes(byte[] data, int start, int length, TextBuffer out) {
        if (type.kind() == DataType.Kind.BYTEA) {
            ByteaText.append(data, start, length, out);
        } else if (type.isArray()) {
            ArrayText.append(
                    type,
                    new ArrayReader().open(data, start, length),
                    new TextFormatter(type.elementType(), clock),
                    out);
        } else {
            out.append(data, start, length);
        }
    }

    /** The fewest digits that read back as the value, with an exponent if it is very large or small. */
    public void appendDouble(double value, TextBuffer out) {
        boolean real = type.kind() == DataType.Kind.REAL;
        // The JDK's own digits are not always the fewest before version 19.
        String java = real ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
        int mark = java.indexOf('E');
        int end = mark < 0 ? java.length() : mark;
        if (java.startsWith(".0", end - 2)) {
            end -= 2;
        }
        double magnitude = Math.abs(value);
        boolean plain = magnitude < (real ? 1e6 : 1e15) && magnitude >= (real ? (double) 1e-4f : 1e-4);
        if (mark < 0 && (plain || value == 0 || !Double.isFinite(value))) {
            for (int i = 0; i < end; i++) {
                out.appendByte(java.charAt(i));
            }
            return;
        }
        BigDecimal number = new BigDecimal(java).stripTrailingZeros();
        if (plain) {
            out.append(number.toPlainString());
        } else {
            int exponent = number.precision() - number.scale() - 1;
            out.append(number.scaleByPowerOfTen(-exponent).toPlainString());
            out.appendByte('e').appendByte(exponent < 0 ? '-' : '+').appendPadded(Math.abs(exponent), 2);
        }
    }

    private void appendDecimal(long unscaled, TextBuffer out) {
        if (type.scale() == 0) {
            out.appendLong(unscaled);
            return;
        }
        long one = Decimals.powerOfTen(type.scale());
        if (unscaled < 0) {
            out.appendByte('-');
        }
        out.appendLong(Math.abs(unscaled / one)).appendByte('.').appendPadded(Math.abs(unscaled % one), type.scale());
    }

    /** Returns the year, which in a file that another program wrote may be before the year 1. */
    private static int appendDate(long day, TextBuffer out) {
        LocalDate date = LocalDate.ofEpochDay(day);
        int year = date.getYear();
        out.appendPadded(year > 0 ? year : 1 - year, 4).appendByte('-');
        out.appendPadded(date.getMonthValue(), 2).appendByte('-').appendPadded(date.getDayOfMonth(), 2);
        return year;
    }

    private static void appendEra(int year, TextBuffer out) {
        if (year <= 0) {
            out.append(" BC");
        }
    }

    private static int appendTimestamp(long micros, TextBuffer out) {
        int year = appendDate(Dates.dayOf(micros), out);
        appendTime(Dates.timeOf(micros), out.appendByte(' '));
        return year;
    }

    /** Appends hours, minutes and seconds, without a sign. */
    static void appendTime(long micros, TextBuffer out) {
        long seconds = Math.abs(micros / Dates.MICROS_PER_SECOND);
        out.appendPadded(seconds / 3600, 2).appendByte(':');
        out.appendPadded(seconds / 60 % 60, 2).appendByte(':').appendPadded(seconds % 60, 2);
        long fraction = Math.abs(micros % Dates.MICROS_PER_SECOND);
        if (fraction != 0) {
            int digits = 6;
            for (; fraction % 10 == 0; fraction /= 10) {
                digits--;
            }
            out.appendByte('.').appendPadded(fraction, digits);
        }
    }

    private static void appendOffset(long signedSeconds, TextBuffer out) {
        long seconds = Math.abs(signedSeconds);
        out.appendByte(signedSeconds < 0 ? '-' : '+').appendPadded(seconds / 3600, 2);
        if (seconds % 3600 != 0) {
            out.appendByte(':').appendPadded(seconds / 60 % 60, 2);
        }
        if (seconds % 60 != 0) {
            out.appendByte(':').appendPadded(seconds % 60, 2);
        }
    }
}
