package dev.quern.type;

import java.math.BigInteger;
import java.math.RoundingMode;

/** Divides by one positive number with a multiplication, after Granlund and Montgomery, which is several times as fast. */
public final class Divisor {
    private final long value;
    private final long multiplier;
    private final int shift;

    public Divisor(long value) {
        this.value = value;
        int bits = Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(value - 1));
        shift = bits - 1;
        multiplier = BigInteger.ONE
                        .shiftLeft(Long.SIZE + shift)
                        .divide(BigInteger.valueOf(value))
                        .longValue()
                + 1;
    }

    /** Truncated towards zero. */
    public long quotient(long dividend) {
        return ((Math.multiplyHigh(multiplier, dividend) + dividend) >> shift) - (dividend >> 63);
    }

    /** With the dividend's sign. */
    public long remainder(long dividend) {
        return dividend - quotient(dividend) * value;
    }

    /** The mode is HALF_UP, DOWN, FLOOR or CEILING. It has no branch on the dividend, which no processor could predict. */
    long quotient(long dividend, RoundingMode mode) {
        long quotient = quotient(dividend);
        long remainder = dividend - quotient * value;
        long ignored = mode == RoundingMode.HALF_UP ? (value - 1) >> 1 : value - 1;
        long up = (mode == RoundingMode.CEILING ? 0 : ignored) - remainder;
        long down = (mode == RoundingMode.FLOOR ? 0 : ignored) + remainder;
        // Only a remainder of the right sign counts, since with the other a large divisor can overflow these.
        return quotient + ((up & -remainder) >>> 63) - ((down & remainder) >>> 63);
    }
}
