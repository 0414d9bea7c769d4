package dev.quern.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a vector or zone: {@code rows[from]} up to, not including, {@code rows[from + count]}, or the rows from
 * {@code from} on themselves where {@code rows} is null.
 */
public record Selection(int @Nullable [] rows, int from, int count) {
    public static Selection all(int count) {
        return new Selection(null, 0, count);
    }

    public static Selection of(int[] rows, int count) {
        return new Selection(rows, 0, count);
    }

    public int row(int index) {
        return rows == null ? from + index : rows[from + index];
    }

    /** At most {@code limit} of these rows, starting with the one at {@code offset}. */
    public Selection slice(int offset, int limit) {
        return new Selection(rows, from + offset, Math.min(limit, count - offset));
    }

    /** Of rows that ascend, those from {@code first} up to, not including, {@code end}. */
    public Selection between(int first, int end) {
        int skipped = countBelow(first);
        return slice(skipped, countBelow(end) - skipped);
    }

    private int countBelow(int row) {
        if (rows == null) {
            return Math.max(0, Math.min(count, row - from));
        }
        int found = Arrays.binarySearch(rows, from, from + count, row);
        return (found < 0 ? -found - 1 : found) - from;
    }
}
