package dev.quern.vector;

import java.util.Arrays;

/** Bitmaps in {@code long[]}, lowest bit first. Bits past the last row hold leftovers. */
public final class Bits {
    private Bits() {}

    public static int words(int bits) {
        return (bits + 63) >>> 6;
    }

    public static boolean get(long[] words, int index) {
        return (words[index >>> 6] & (1L << index)) != 0;
    }

    /** The bit as 0 or 1, for loops that must not branch. */
    public static int bit(long[] words, int index) {
        return (int) (words[index >>> 6] >>> index) & 1;
    }

    public static void set(long[] words, int index) {
        words[index >>> 6] |= 1L << index;
    }

    public static void clear(long[] words, int index) {
        words[index >>> 6] &= ~(1L << index);
    }

    /** The lowest bit of each of eight bytes, side by side. */
    public static long ofBytes(long bytes) {
        return ((bytes & 0x0101010101010101L) * 0x0102040810204080L) >>> 56;
    }

    public static long lastWordMask(int rows) {
        return -1L >>> -rows;
    }

    /** One word of a bitmap of so many rows, without its leftovers. */
    private static long word(long[] set, int index, int rows) {
        return index == words(rows) - 1 ? set[index] & lastWordMask(rows) : set[index];
    }

    public static void fill(long[] set, int rows) {
        Arrays.fill(set, 0, words(rows), -1L);
        set[words(rows) - 1] = lastWordMask(rows);
    }

    public static int count(long[] set, int rows) {
        int count = 0;
        for (int word = 0; word < words(rows); word++) {
            count += Long.bitCount(word(set, word, rows));
        }
        return count;
    }

    /** Writes the members in ascending order, and returns how many there are. */
    public static int list(long[] set, int rows, int[] out) {
        int count = 0;
        for (int word = 0; word < words(rows); word++) {
            for (long bits = word(set, word, rows); bits != 0; bits &= bits - 1) {
                out[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return count;
    }
}
