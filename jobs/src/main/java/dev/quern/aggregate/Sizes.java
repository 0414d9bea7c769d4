package dev.quern.aggregate;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;

/** Guards the lengths of the arrays that hold all groups. */
final class Sizes {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    private Sizes() {}

    static int array(long length) {
        if (length > MAX_ARRAY) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "an aggregate would hold too many values in one task. Aggregate fewer rows.");
        }
        return (int) length;
    }
}
