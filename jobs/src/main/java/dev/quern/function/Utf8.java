package dev.quern.function;

import dev.quern.type.TextBuffer;
import dev.quern.vector.LittleEndian;
import java.util.function.IntUnaryOperator;

/** Steps through UTF-8 by characters. No method leaves its range, even if the bytes are malformed. */
final class Utf8 {
    private Utf8() {}

    static boolean isContinuation(byte value) {
        return value < (byte) 0xC0;
    }

    static int length(byte[] data, int start, int end) {
        int count = end - start;
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            count -= continuations(LittleEndian.longAt(data, at));
        }
        return count - continuations(LittleEndian.shortWord(data, at, end - at));
    }

    private static int continuations(long bytes) {
        return Long.bitCount(bytes & ~(bytes << 1) & 0x8080808080808080L);
    }

    /** The position that many characters after {@code start}, or {@code end} if there are fewer. */
    static int forward(byte[] data, int start, int end, long characters) {
        int position = start;
        for (long i = 0; i < characters && position < end; i++) {
            do {
                position++;
            } while (position < end && isContinuation(data[position]));
        }
        return position;
    }

    /** The position that many characters before {@code end}, or {@code start} if there are fewer. */
    static int backward(byte[] data, int start, int end, long characters) {
        int position = end;
        for (long i = 0; i < characters && position > start; i++) {
            do {
                position--;
            } while (position > start && isContinuation(data[position]));
        }
        return position;
    }

    static void appendLower(byte[] data, int start, int end, TextBuffer out) {
        appendMapped(data, start, end, 'A', Character::toLowerCase, out);
    }

    static void appendUpper(byte[] data, int start, int end, TextBuffer out) {
        appendMapped(data, start, end, 'a', Character::toUpperCase, out);
    }

    /** Maps each character to one character, whatever the locale, as PostgreSQL does. */
    private static void appendMapped(
            byte[] data, int start, int end, char firstChanged, IntUnaryOperator mapping, TextBuffer out) {
        int position = start;
        while (position < end) {
            if (data[position] >= 0) {
                position = appendAscii(data, position, end, firstChanged, out);
            } else {
                int next = forward(data, position, end, 1);
                append(mapping.applyAsInt(decode(data, position, next)), out);
                position = next;
            }
        }
    }

    /** Copies a run of ASCII at once, flips the case of 26 letters in the copy, and returns where the run ends. */
    private static int appendAscii(byte[] data, int start, int end, char firstChanged, TextBuffer out) {
        int runEnd = start;
        while (runEnd < end && data[runEnd] >= 0) {
            runEnd++;
        }
        int first = out.length();
        byte[] copy = out.append(data, start, runEnd - start).bytes();
        for (int i = first; i < out.length(); i++) {
            int letter = copy[i] - firstChanged;
            copy[i] = (byte) (copy[i] ^ (((~letter & (letter - 26)) >> 31) & 0x20));
        }
        return runEnd;
    }

    /** The character that fills the range. */
    static int character(byte[] data, int start, int end) {
        return data[start] >= 0 ? data[start] : decode(data, start, end);
    }

    /** Decodes one character of several bytes in place, since a String for each row would cost more than the rest. */
    private static int decode(byte[] data, int start, int end) {
        int character = data[start] & (0x7F >> (end - start));
        for (int i = start + 1; i < end; i++) {
            character = character << 6 | (data[i] & 0x3F);
        }
        return character;
    }

    static void append(int character, TextBuffer out) {
        int continuations = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
        out.appendByte(continuations == 0 ? character : (0xFF80 >> continuations) | (character >> (6 * continuations)));
        for (int i = continuations - 1; i >= 0; i--) {
            out.appendByte(0x80 | ((character >> (6 * i)) & 0x3F));
        }
    }
}
