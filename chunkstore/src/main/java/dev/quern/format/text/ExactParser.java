package dev.quern.format.text;

import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.TextParser;
import dev.quern.vector.DoubleBuilder;
import dev.quern.vector.LongBuilder;
import dev.quern.vector.VectorBuilder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;

/** Turns texts into values of one field, and refuses those of which anything would be lost. One thread only. */
public final class ExactParser {
    private static final int EXCERPT_BYTES = 60;

    private final Field field;
    private final TextParser parser;
    private final TextParser wholeNumbers;
    private final FloatingDigits digits;
    private final VectorBuilder values;
    private final boolean inferred;

    /** The builder is of the field's physical type. A code such as 00501 is a number only where the user chose the type. */
    public ExactParser(Field field, boolean inferred, ZoneId zone, VectorBuilder values) {
        this.inferred = inferred;
        this.field = field;
        this.parser = new TextParser(field.type(), zone);
        this.wholeNumbers = new TextParser(DataType.decimal(DataType.MAX_PRECISION, 0), zone);
        this.digits = new FloatingDigits(field.type());
        this.values = values;
    }

    /** Appends the value, or returns false. */
    public boolean append(byte[] text, int start, int length) {
        if (isCode(text, start, length)) {
            return false;
        } else if (!parser.fits(text, start, length)) {
            return field.type().isInteger() && appendWhole(text, start, length);
        } else if (values instanceof DoubleBuilder && !digits.keeps(parser.doubleValue(), text, start, length)) {
            return false;
        }
        values.appendParsed(parser);
        return true;
    }

    public boolean isCode(byte[] text, int start, int length) {
        return inferred
                && field.type().isNumeric()
                && NumberProfile.isCode(text, skipSpaces(text, start, start + length), start + length);
    }

    /** Takes 12.0 and 1.2e1 for 12. */
    private boolean appendWhole(byte[] text, int start, int length) {
        if (!wholeNumbers.fits(text, start, length)) {
            return false;
        }
        long value = wholeNumbers.longValue();
        boolean fits = wholeNumbers.highValue() == value >> 63
                && (field.type().equals(DataType.BIGINT) || value == (int) value);
        if (fits) {
            ((LongBuilder) values).appendLong(value);
        }
        return fits;
    }

    /** Why the text at that place was not appended. */
    public QuernException failure(String place, byte[] text, int start, int length) {
        String where = "%s, column \"%s\": ".formatted(place, field.name());
        if (isCode(text, start, length)) {
            return new QuernException(
                    ErrorCode.INVALID_VALUE,
                    where
                            + "\"%s\" is a code that would change as a number; keep it with --type '%s=VARCHAR', or declare a number type"
                                    .formatted(excerpt(text, start, length), field.name()));
        }
        try {
            parser.parse(text, start, length);
        } catch (QuernException e) {
            return new QuernException(
                    e.code(),
                    where
                            + e.getMessage()
                            + (inferred ? "; --type '%s=VARCHAR' makes the column text".formatted(field.name()) : ""),
                    e);
        }
        return new QuernException(
                ErrorCode.INVALID_VALUE,
                where
                        + "%s cannot hold all of \"%s\"; correct the value, or load into a table with a wider type"
                                .formatted(field.type(), excerpt(text, start, length)));
    }

    /** Whether the text is blank, or one of the words that programs write for a missing number or date. */
    public static boolean meansNull(byte[] text, int from, int count) {
        int start = skipSpaces(text, from, from + count);
        int length = dropSpaces(text, start, from + count) - start;
        return length == 0
                || isWord(text, start, length, "na")
                || isWord(text, start, length, "n/a")
                || isWord(text, start, length, "null")
                || isWord(text, start, length, "\\n");
    }

    /** Where the text starts without its leading spaces. */
    public static int skipSpaces(byte[] text, int from, int end) {
        int start = from;
        while (start < end && isSpace(text[start])) {
            start++;
        }
        return start;
    }

    /** Where it ends without its trailing ones. */
    public static int dropSpaces(byte[] text, int start, int to) {
        int end = to;
        while (start < end && isSpace(text[end - 1])) {
            end--;
        }
        return end;
    }

    public static boolean isSpace(byte character) {
        return character == ' ' || character == '\t';
    }

    /** Compares with a word in lower case. */
    static boolean isWord(byte[] text, int start, int length, String word) {
        boolean same = length == word.length();
        for (int i = 0; same && i < length; i++) {
            same = Character.toLowerCase((char) text[start + i]) == word.charAt(i);
        }
        return same;
    }

    public static String excerpt(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return excerpt(bytes, 0, bytes.length);
    }

    /** The start of a text, for a message. */
    public static String excerpt(byte[] text, int start, int length) {
        return new String(text, start, Math.min(length, EXCERPT_BYTES), StandardCharsets.UTF_8)
                + (length > EXCERPT_BYTES ? "..." : "");
    }
}
