package dev.quern.function;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;

/** The arithmetic of an evenly spaced series. */
public final class Strides {
    private Strides() {}

    public static void check(long stride) {
        if (stride == 0) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, "the step of generate_series cannot be zero");
        }
    }

    public static boolean isEmpty(long start, long stop, long stride) {
        return stride > 0 ? start > stop : start < stop;
    }

    /** How many values follow the first, which is unsigned, as a series may span all longs. It must not be empty. */
    public static long laterValues(long start, long stop, long stride) {
        return stride > 0 ? Long.divideUnsigned(stop - start, stride) : Long.divideUnsigned(start - stop, -stride);
    }
}
