package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;

/**
 * Recent additions to exact sums, where values are small and a group gets many. One unchecked addition a row keeps both a
 * sum and a count in one word, which is emptied before either can overflow.
 */
final class PackedSums {
    private static final int MIN_ROWS_PER_WORD = 2;

    /** Up to so many groups, neighbouring rows use different words, so that none waits for the one before. */
    private static final int FEW_GROUPS = 1024;

    private static final int LANE_BITS = 2;
    private static final int MAX_COUNT_BITS = 31;

    private final MemoryAccount memory;
    private final Totals totals;
    private long[] words = {};
    private int laneBits;
    private int countBits = MAX_COUNT_BITS;
    private long rowsHeld;
    private long rowsSeen;

    interface Totals {
        void add(int group, long sum, long count);
    }

    PackedSums(MemoryAccount memory, Totals totals) {
        this.memory = memory;
        this.totals = totals;
    }

    /** Returns false, having added nothing, where it would not pay. The groups are below the capacity, which never shrinks. */
    boolean add(int[] groups, long[] values, int count, int capacity) {
        rowsSeen += count;
        int lanes = capacity <= FEW_GROUPS ? LANE_BITS : 0;
        int length = Integer.highestOneBit(2 * capacity - 1) << lanes;
        long worthwhile = Math.max(count, MIN_ROWS_PER_WORD * (long) length);
        if (rowsSeen < worthwhile || 1L << countBits <= worthwhile) {
            return false;
        } else if (length > words.length || lanes != laneBits) {
            empty();
            laneBits = lanes;
            words = length > words.length ? memory.grow(words, length) : words;
        } else if (rowsHeld + count >= 1L << countBits) {
            empty();
        }
        int fitting = Long.numberOfLeadingZeros(scatter(groups, values, count, 1L << countBits, 1) | 1) / 2;
        if (fitting >= countBits) {
            rowsHeld += count;
            return true;
        }
        // The words may have wrapped round, and taking the same away unwraps them.
        scatter(groups, values, count, -1L << countBits, -1);
        empty();
        countBits = fitting;
        return add(groups, values, count, capacity);
    }

    /** Returns a word whose highest bit is the sign bit of the widest value. */
    private long scatter(int[] groups, long[] values, int count, long unit, long one) {
        long[] sums = words;
        int spread = 1 << laneBits;
        int lane = spread - 1;
        // The mask changes no index, but proves to the compiler that it needs no bounds check.
        int mask = sums.length - 1;
        long magnitudes = 0;
        int row = 0;
        for (; row < count - 3; row += 4) {
            long a = values[row];
            long b = values[row + 1];
            long c = values[row + 2];
            long d = values[row + 3];
            int first = groups[row] * spread;
            int second = groups[row + 1] * spread + (lane & 1);
            int third = groups[row + 2] * spread + (lane & 2);
            int fourth = groups[row + 3] * spread + lane;
            magnitudes |= (a ^ (a << 1)) | (b ^ (b << 1)) | (c ^ (c << 1)) | (d ^ (d << 1));
            sums[first & mask] += a * unit + one;
            sums[second & mask] += b * unit + one;
            sums[third & mask] += c * unit + one;
            sums[fourth & mask] += d * unit + one;
        }
        for (; row < count; row++) {
            magnitudes |= values[row] ^ (values[row] << 1);
            sums[groups[row] * spread] += values[row] * unit + one;
        }
        return magnitudes;
    }

    /** Moves everything to the totals. */
    void empty() {
        if (rowsHeld == 0) {
            return;
        }
        for (int i = 0; i < words.length; i++) {
            if (words[i] != 0) {
                totals.add(i >> laneBits, words[i] >> countBits, words[i] & ((1L << countBits) - 1));
                words[i] = 0;
            }
        }
        // Emptying must pay for itself, also where rows are added and read by turns.
        rowsSeen = rowsHeld < words.length ? 0 : rowsSeen;
        rowsHeld = 0;
    }
}
