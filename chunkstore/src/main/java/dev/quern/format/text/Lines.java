package dev.quern.format.text;

import dev.quern.vector.LittleEndian;

/** Finds lines, which end with LF, CR or both, in bytes. It reads whole words, so padding must follow the text. */
public final class Lines {
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f * ONES;

    private Lines() {}

    public static boolean isBreak(byte character) {
        return character == '\n' || character == '\r';
    }

    /** The start of the line after the one that holds a position, or else the end. */
    public static int next(byte[] text, int from, int end) {
        int at = from;
        while (at < end && !isBreak(text[at])) {
            at++;
        }
        return Math.min(end, at + 1 < end && text[at] == '\r' && text[at + 1] == '\n' ? at + 2 : at + 1);
    }

    /** The start of the line that ends, with or without its break, at a position. */
    public static int previous(byte[] text, int end) {
        int at = end;
        at -= at > 0 && text[at - 1] == '\n' ? 1 : 0;
        at -= at > 0 && text[at - 1] == '\r' ? 1 : 0;
        while (at > 0 && !isBreak(text[at - 1])) {
            at--;
        }
        return at;
    }

    public static int skip(byte[] text, int from, int end, long lines) {
        int at = from;
        for (long line = 0; line < lines && at < end; line++) {
            at = next(text, at, end);
        }
        return at;
    }

    /** How many lines end before a position. */
    public static int count(byte[] text, int end) {
        return count(text, 0, end);
    }

    public static int count(byte[] text, int from, int end) {
        int count = 0;
        int at = from;
        for (; at < end - Long.BYTES; at += Long.BYTES) {
            long word = LittleEndian.longAt(text, at);
            count += Long.bitCount(matches(word, '\n'));
            long returns = matches(word, '\r');
            if (returns != 0) {
                count += Long.bitCount(returns & ~matches(LittleEndian.longAt(text, at + 1), '\n'));
            }
        }
        for (; at < end; at++) {
            count += text[at] == '\n' || (text[at] == '\r' && (at + 1 == end || text[at + 1] != '\n')) ? 1 : 0;
        }
        return count;
    }

    /** The first position of an ASCII character, or else the end. */
    public static int find(byte[] text, int from, int end, char wanted) {
        for (int at = from; at < end; at += Long.BYTES) {
            long found = matches(LittleEndian.longAt(text, at), wanted);
            if (found != 0) {
                return Math.min(end, at + Long.numberOfTrailingZeros(found) / Byte.SIZE);
            }
        }
        return end;
    }

    /** The high bit of each byte that is the character. */
    private static long matches(long word, char character) {
        long differences = word ^ (character * ONES);
        return ~(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
    }
}
