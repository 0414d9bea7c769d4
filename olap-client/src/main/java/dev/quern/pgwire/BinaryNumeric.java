package dev.quern.pgwire;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;

/**
 * PostgreSQL's binary {@code numeric}: a count of digits in base 10,000, the power of the first, a sign, the number of
 * decimal places, and the digits, with no zero at either end.
 */
final class BinaryNumeric {
    private static final int WIDTH = 4;
    private static final int BASE = 10_000;
    private static final int NEGATIVE = 0x4000;
    private static final int HEADER_BYTES = 4 * Short.BYTES;

    /** Far more than a decimal holds, and few enough to convert at once. */
    private static final int MAX_DIGITS = 300;

    private BinaryNumeric() {}

    /** @param text a number such as -12.50, with {@code scale} decimal places */
    static void append(TextBuffer text, int scale, TextBuffer out) {
        byte[] characters = text.bytes();
        int first = characters[0] == '-' ? 1 : 0;
        int point = scale == 0 ? text.length() : text.length() - scale - 1;
        int header = out.extend(HEADER_BYTES);
        int end = out.length();
        int weight = 0;
        for (int power = (point - first - 1) / WIDTH; power >= -((scale + WIDTH - 1) / WIDTH); power--) {
            int from = point - (power + 1) * WIDTH + (power < 0 ? 1 : 0);
            int digit = 0;
            for (int at = from; at < from + WIDTH; at++) {
                digit = digit * 10 + (at >= first && at < text.length() ? characters[at] - '0' : 0);
            }
            boolean leading = out.length() == header + HEADER_BYTES;
            if (digit != 0 || !leading) {
                BigEndian.appendShort(digit, out);
                weight = leading ? power : weight;
                end = digit == 0 ? end : out.length();
            }
        }
        out.truncate(end);
        int count = (end - header - HEADER_BYTES) / Short.BYTES;
        BigEndian.putInt((count << 16) | (weight & 0xFFFF), out, header);
        BigEndian.putInt(((first * NEGATIVE) << 16) | scale, out, header + Integer.BYTES);
    }

    /** Throws {@link IllegalArgumentException} or {@link BufferUnderflowException} for bytes that are not one. */
    static BigDecimal read(ByteBuffer in) {
        int count = in.getChar();
        int weight = in.getShort();
        int sign = in.getChar();
        int scale = in.getChar();
        if (sign != 0 && sign != NEGATIVE) {
            throw new QuernException(ErrorCode.INVALID_VALUE, "a DECIMAL cannot be NaN or infinite");
        } else if (count > MAX_DIGITS || Math.abs(weight) > MAX_DIGITS || scale > MAX_DIGITS * WIDTH) {
            throw new QuernException(ErrorCode.OUT_OF_RANGE, "the number has too many digits for a DECIMAL");
        }
        BigInteger digits = BigInteger.ZERO;
        for (int i = 0; i < count; i++) {
            int digit = in.getChar();
            if (digit >= BASE) {
                throw new IllegalArgumentException();
            }
            digits = digits.multiply(BigInteger.valueOf(BASE)).add(BigInteger.valueOf(digit));
        }
        return new BigDecimal(sign == 0 ? digits : digits.negate(), (count - 1 - weight) * WIDTH)
                .setScale(scale, RoundingMode.DOWN);
    }
}
