package dev.quern.format.text;

import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.TextBuffer;
import dev.quern.type.TextFormatter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;

/** Tells whether a REAL or DOUBLE keeps every digit of the text that it was read from. One thread only. */
final class FloatingDigits {

    private static final int FLOAT_DIGITS = 6;
    /** Past the length of any double written out in full. */
    private static final int MAX_BYTES = 1100;

    private final int safeDigits;
    private final TextFormatter formatter;
    private final TextBuffer shortest = new TextBuffer();

    FloatingDigits(DataType type) {
        this.safeDigits = type.kind() == DataType.Kind.REAL ? FLOAT_DIGITS : Decimals.DOUBLE_DIGITS;
        this.formatter = new TextFormatter(type, ZoneOffset.UTC);
    }

    /** Whether the value, which is the nearest to the text, prints as the text's number or rounds to it. */
    boolean keeps(double value, byte[] text, int start, int length) {
        if (length <= safeDigits || value == 0 || !Double.isFinite(value)) {
            return true;
        }
        shortest.clear();
        formatter.appendDouble(value, shortest);
        if (hasShortestDigits(text, start, start + length)) {
            return true;
        } else if (length > MAX_BYTES) {
            return false;
        }
        BigDecimal written = new BigDecimal(new String(text, start, length, StandardCharsets.ISO_8859_1).trim())
                .stripTrailingZeros();
        return new BigDecimal(value)
                        .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                        .compareTo(written)
                == 0;
    }

    /** How most programs write a number, and far quicker to check than a rounding. */
    private boolean hasShortestDigits(byte[] text, int start, int end) {
        int left = firstDigit(text, start, end);
        int right = firstDigit(shortest.bytes(), 0, shortest.length());
        while (true) {
            left += left < end && text[left] == '.' ? 1 : 0;
            right += right < shortest.length() && shortest.bytes()[right] == '.' ? 1 : 0;
            boolean moreLeft = left < end && NumberProfile.isDigit(text[left]);
            boolean moreRight = right < shortest.length() && NumberProfile.isDigit(shortest.bytes()[right]);
            if (!moreLeft && !moreRight) {
                return true;
            } else if ((moreLeft ? text[left++] : '0') != (moreRight ? shortest.bytes()[right++] : '0')) {
                return false;
            }
        }
    }

    private static int firstDigit(byte[] text, int start, int end) {
        int first = start;
        while (first < end && (text[first] < '1' || text[first] > '9')) {
            first++;
        }
        return first;
    }
}
