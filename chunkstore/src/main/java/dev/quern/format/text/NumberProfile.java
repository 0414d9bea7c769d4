package dev.quern.format.text;

import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.TextParser;
import org.jspecify.annotations.Nullable;

/** The extremes of the numbers in a column of text, and the type that holds them all with room for larger ones. */
public final class NumberProfile {
    /** Enough for a date as a number, and a twentieth of what INTEGER holds. */
    private static final int INTEGER_DIGITS = 8;
    /** More decimals than this are those of a measurement or a computed number, and not of an amount. */
    private static final int FIXED_SCALE = 6;
    /** With a plus sign, this many digits are a telephone number. */
    private static final int TELEPHONE_DIGITS = 8;

    private static final int SPARE_DIGITS = 2;
    private static final int ENDLESS_DIGITS = 1000;

    private int wholeDigits;
    private int scale;
    private boolean anyFinite;
    private boolean anyExponent;
    private boolean anyNotFinite;
    private boolean fitsLong = true;
    private boolean fitsDouble = true;

    /** Counts the trimmed text in if it is a number. */
    boolean add(byte[] text, int start, int length, ValueReader reader) {
        int end = start + length;
        int first = afterSign(text, start);
        int next = afterDigits(text, first, end);
        int digits = next - first;
        TextParser doubles = reader.doubles;
        if (isCode(text, start, end)) {
            return false;
        } else if (next == end && digits > 0) {
            add(digits, 0);
            fitsLong = fitsLong && (digits <= DataType.MAX_SHORT_PRECISION || reader.longs.fits(text, start, length));
            return true;
        } else if (!doubles.fits(text, start, length)) {
            return false;
        } else if (!Double.isFinite(doubles.doubleValue())) {
            anyNotFinite = true;
            return true;
        }
        anyFinite = true;
        wholeDigits = Math.max(wholeDigits, doubles.wholeDigits());
        scale = Math.max(scale, doubles.fractionDigits());
        fitsLong = fitsLong && scale == 0 && doubles.wholeDigits() <= DataType.MAX_SHORT_PRECISION;
        fitsDouble = fitsDouble && reader.floating.keeps(doubles.doubleValue(), text, start, length);
        for (; next < end; next++) {
            anyExponent |= (text[next] | 0x20) == 'e';
        }
        return true;
    }

    /** Counts in numbers with up to so many digits before and after the point. */
    void add(int whole, int decimals) {
        anyFinite = true;
        wholeDigits = Math.max(wholeDigits, whole);
        scale = Math.max(scale, decimals);
        fitsLong &= decimals == 0;
        fitsDouble &= whole <= Decimals.DOUBLE_DIGITS;
    }

    void noteExponent() {
        anyExponent = true;
    }

    boolean fitsDouble() {
        return fitsDouble;
    }

    void noteUnfitForDouble() {
        fitsDouble = false;
    }

    void merge(NumberProfile other) {
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        anyFinite |= other.anyFinite;
        anyExponent |= other.anyExponent;
        anyNotFinite |= other.anyNotFinite;
        fitsLong &= other.fitsLong;
        fitsDouble &= other.fitsDouble;
    }

    /** Whether it starts like a number but would lose something as one, as 00501 and +4712345678 would. */
    public static boolean isCode(byte[] text, int start, int end) {
        if (start == end) {
            return false;
        }
        int first = afterSign(text, start);
        if (text[start] == '+' && end - first >= TELEPHONE_DIGITS && afterDigits(text, first, end) == end) {
            return true;
        }
        return first + 1 < end && text[first] == '0' && isDigit(text[first + 1]);
    }

    private static int afterSign(byte[] text, int start) {
        return text[start] == '-' || text[start] == '+' ? start + 1 : start;
    }

    private static int afterDigits(byte[] text, int start, int end) {
        int next = start;
        while (next < end && isDigit(text[next])) {
            next++;
        }
        return next;
    }

    static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    int wholeDigits() {
        return anyNotFinite ? ENDLESS_DIGITS : wholeDigits;
    }

    int scale() {
        return scale;
    }

    /** Null if no type holds every digit, or if there are only words such as Nan. */
    @Nullable
    DataType type() {
        boolean measured = scale > FIXED_SCALE || (anyExponent && wholeDigits > Decimals.DOUBLE_DIGITS);
        if (!anyFinite) {
            return null;
        } else if (anyNotFinite || (fitsDouble && measured)) {
            return fitsDouble ? DataType.DOUBLE : null;
        } else if (fitsLong) {
            return wholeDigits <= INTEGER_DIGITS ? DataType.INTEGER : DataType.BIGINT;
        } else if (wholeDigits + scale + SPARE_DIGITS <= DataType.MAX_SHORT_PRECISION) {
            return DataType.decimal(DataType.MAX_SHORT_PRECISION, scale);
        }
        return wholeDigits + scale <= DataType.MAX_PRECISION ? DataType.decimal(DataType.MAX_PRECISION, scale) : null;
    }
}
