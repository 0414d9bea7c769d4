package dev.quern.type;

import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of one type from UTF-8 text, as PostgreSQL does. After {@link #fits} returns true or {@link #parse}
 * returns, the accessor for the type's physical form holds the value until the next call. Space around a value is
 * ignored, except in VARCHAR and BYTEA. One thread only.
 */
public final class TextParser {
    private static final int MAX_QUOTED_BYTES = 80;
    private static final Set<DataType.Kind> DATE_TIMES =
            Set.of(DataType.Kind.DATE, DataType.Kind.TIME, DataType.Kind.TIMESTAMP, DataType.Kind.TIMESTAMPTZ);

    private final DataType type;
    private final NumberReader numbers = new NumberReader();
    private final DateTimeReader dates;
    private final TextBuffer bytes = new TextBuffer();
    private final @Nullable TextParser elements;

    /** A TIMESTAMPTZ without an offset is a time in the zone. */
    public TextParser(DataType type, ZoneId zone) {
        this(type, new WallClock(zone));
    }

    public TextParser(DataType type, WallClock clock) {
        this.type = type;
        this.dates = new DateTimeReader(clock);
        this.elements = type.isArray() ? new TextParser(type.elementType(), clock) : null;
    }

    /** One value, as {@link #cast} reads it. */
    public static Value parse(String text, DataType type, ZoneId zone) {
        return new TextParser(type, zone).cast(text);
    }

    Value cast(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        cast(encoded, 0, encoded.length);
        return value();
    }

    /**
     * Reads the text if the type holds all of it: no digit is rounded, and no time or offset is dropped. REAL and DOUBLE
     * hold any number in their range, as its nearest value. BOOLEAN holds all of PostgreSQL's spellings, such as 1, n and
     * off. Throws only for an array.
     */
    public boolean fits(byte[] text, int start, int length) {
        return read(text, start, start + length) == Reading.EXACT;
    }

    /** Reads the text, rounding where it must, or throws an error that quotes it. */
    public void parse(byte[] text, int start, int length) {
        require(read(text, start, start + length), text, start, length);
    }

    /** As {@link #parse(byte[], int, int)}, but also takes the {@link SpelledDates} that SQL may hold and files may not. */
    public void cast(byte[] text, int start, int length) {
        Reading reading = read(text, start, start + length);
        if (reading == Reading.INVALID && DATE_TIMES.contains(type.kind())) {
            byte[] iso = SpelledDates.toIso(new String(text, start, length, StandardCharsets.UTF_8))
                    .getBytes(StandardCharsets.UTF_8);
            reading = read(iso, 0, iso.length);
        }
        require(reading, text, start, length);
    }

    private void require(Reading reading, byte[] text, int start, int length) {
        if (!reading.hasValue()) {
            throw failure(reading, text, start, length);
        }
    }

    /** A value that is held in a long, or the low half of one of 128 bits. */
    public long longValue() {
        return numbers.exact.low();
    }

    /** The high half of a value of 128 bits. */
    public long highValue() {
        return numbers.exact.high();
    }

    public double doubleValue() {
        return numbers.floating;
    }

    public TextBuffer bytesValue() {
        return bytes;
    }

    /** The value, boxed: not for loops over many rows. */
    public Value value() {
        return switch (type.physical()) {
            case LONG -> Value.of(longValue());
            case DOUBLE -> Value.of(doubleValue());
            case INT128 -> new Value.OfInt128(highValue(), longValue());
            case BYTES -> new Value.OfBytes(Arrays.copyOf(bytes.bytes(), bytes.length()));
        };
    }

    /** The digits before the point, without leading zeros, of the last number read as a DECIMAL, REAL or DOUBLE. */
    public int wholeDigits() {
        return numbers.wholeDigits();
    }

    /** The digits after the point of that number, trailing zeros included. */
    public int fractionDigits() {
        return numbers.fractionDigits();
    }

    private Reading read(byte[] text, int from, int to) {
        int start = from;
        int end = to;
        while (start < end && Ascii.isSpace(text[start])) {
            start++;
        }
        while (start < end && Ascii.isSpace(text[end - 1])) {
            end--;
        }
        if (start == end && type.physical() != PhysicalType.BYTES) {
            return Reading.INVALID;
        }
        return switch (type.kind()) {
            case INTEGER, BIGINT -> {
                Reading reading = numbers.readInteger(text, start, end, type);
                yield reading.hasValue() && !type.admits(longValue()) ? Reading.OUT_OF_RANGE : reading;
            }
            case DECIMAL -> numbers.readDecimal(text, start, end, type);
            case REAL, DOUBLE -> numbers.readFloating(text, start, end, type);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> readDateTime(text, start, end);
            case BOOLEAN -> readBoolean(text, start, end);
            case INTERVAL -> readInterval(new String(text, start, end - start, StandardCharsets.UTF_8));
            case VARCHAR, BYTEA, ARRAY, UNKNOWN -> readBytes(text, from, to);
        };
    }

    private Reading readDateTime(byte[] text, int start, int end) {
        Reading reading = dates.read(text, start, end, type.kind());
        numbers.exact.set(dates.value);
        return reading;
    }

    private Reading readBoolean(byte[] text, int start, int end) {
        boolean single = end - start == 1;
        boolean yes = Ascii.isStartOf(text, start, end, "true")
                || Ascii.isStartOf(text, start, end, "yes")
                || (single ? text[start] == '1' : Ascii.isWord(text, start, end, "on"));
        numbers.exact.set(yes ? 1 : 0);
        boolean known = yes
                || Ascii.isStartOf(text, start, end, "false")
                || Ascii.isStartOf(text, start, end, "no")
                || (single ? text[start] == '0' : Ascii.isStartOf(text, start, end, "off"));
        return known ? Reading.EXACT : Reading.INVALID;
    }

    private Reading readInterval(String text) {
        try {
            Interval interval = IntervalText.parse(text);
            if (interval == null) {
                return Reading.INVALID;
            }
            numbers.exact.set(interval.high(), interval.low());
            return Reading.EXACT;
        } catch (ArithmeticException overflow) {
            return Reading.OUT_OF_RANGE;
        }
    }

    private Reading readBytes(byte[] text, int start, int end) {
        bytes.clear();
        if (elements != null) {
            String array = new String(text, start, end - start, StandardCharsets.UTF_8);
            return ArrayText.parse(array, type, elements, bytes) ? Reading.EXACT : Reading.INVALID;
        } else if (type.kind() == DataType.Kind.BYTEA) {
            return ByteaText.parse(text, start, end, bytes) ? Reading.EXACT : Reading.INVALID;
        }
        bytes.append(text, start, end - start);
        return Reading.EXACT;
    }

    private QuernException failure(Reading reading, byte[] text, int start, int length) {
        String quoted = '"'
                + new String(text, start, Math.min(length, MAX_QUOTED_BYTES), StandardCharsets.UTF_8)
                + (length > MAX_QUOTED_BYTES ? "...\"" : "\"");
        if (reading == Reading.OUT_OF_RANGE) {
            String range = switch (type.kind()) {
                case DATE, TIMESTAMP, TIMESTAMPTZ -> ": every field must be on the calendar, and " + Dates.RANGE;
                default -> "";
            };
            return new QuernException(ErrorCode.OUT_OF_RANGE, quoted + " is out of range for " + type + range);
        }
        String example = switch (type.kind()) {
            case BOOLEAN -> "true or false";
            case DATE -> "2024-12-31";
            case TIME -> "23:59:59";
            case TIMESTAMP -> "2024-12-31 23:59:59";
            case TIMESTAMPTZ -> "2024-12-31 23:59:59+01";
            case INTERVAL -> "1 year 2 months 3 days 04:05:06";
            case ARRAY -> "{1,2}: of one dimension, with double quotes around an element that holds punctuation";
            case BYTEA -> "\\x00ff";
            default -> type.isInteger() ? "-123" : "-123.45";
        };
        return new QuernException(
                ErrorCode.INVALID_VALUE, quoted + " is not a valid " + type + "; write it like " + example);
    }
}
