package dev.quern.format.json;

import dev.quern.format.source.Cells;
import dev.quern.type.TextBuffer;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.Utf8;
import dev.quern.vector.Utf8Check;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Copies sound records without arrays straight from their bytes to their cells. The general parser turns each value into
 * chars, which took half of a load. This one explains nothing: at the least doubt it leaves the record to that one.
 *
 * <p>Each method takes the position where something starts, and returns where it ends or {@link #DOUBT}.
 */
final class PlainObjects {
    static final int DOUBT = -1;

    /** These are well within the general parser's limits. */
    private static final int MAX_DEPTH = 32;

    private static final int MAX_KEY_BYTES = 1 << 10;
    private static final int MAX_NUMBER_BYTES = 100;
    private static final int MAX_STRING_BYTES = 1 << 20;

    private static final int LONG_DIGITS = 19;
    private static final int UNICODE_ESCAPE_BYTES = 6;
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = ONES << 7;
    private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
    private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    private final JsonKeys keys;
    private final Utf8Check utf8 = new Utf8Check();
    private final TextBuffer unescaped = new TextBuffer();
    private byte[] data = {};
    private int length;
    private int row;

    PlainObjects(JsonKeys keys) {
        this.keys = keys;
    }

    /** In doubt, it leaves no cell of the row. */
    int read(JsonBlock block, int start, JsonKey root, int newRow) {
        data = block.data;
        length = block.length;
        row = newRow;
        int end = byteAt(start) == '{' ? object(start, root, 0) : DOUBT;
        if (end == DOUBT) {
            keys.drop(row);
        }
        return end;
    }

    /** Past the end there are zeros, which JSON allows nowhere. */
    private byte byteAt(int position) {
        return position < length ? data[position] : 0;
    }

    private int skipSpace(int start) {
        return JsonBlock.skipSpace(data, start, length);
    }

    private int object(int start, JsonKey parent, int depth) {
        int at = skipSpace(start + 1);
        if (byteAt(at) == '}') {
            return at + 1;
        }
        JsonKey previous = null;
        while (byteAt(at) == '"') {
            JsonKey key = previous == null ? parent.first : previous.next;
            if (key != null && startsWith(at, key.quoted)) {
                at += key.quoted.length;
            } else {
                int end = plainEnd(at + 1);
                key = end == DOUBT ? null : otherKey(at + 1, end, parent, previous);
                at = end + 1;
            }
            at = skipSpace(at);
            if (key == null || byteAt(at) != ':' || key.cells.endsWith(row)) {
                return DOUBT;
            }
            at = value(skipSpace(at + 1), key, depth);
            if (at == DOUBT) {
                return DOUBT;
            }
            at = skipSpace(at);
            if (byteAt(at) != ',') {
                return byteAt(at) == '}' ? at + 1 : DOUBT;
            }
            at = skipSpace(at + 1);
            previous = key;
        }
        return DOUBT;
    }

    private boolean startsWith(int start, byte[] text) {
        return text.length <= length - start && Arrays.equals(data, start, start + text.length, text, 0, text.length);
    }

    private @Nullable JsonKey otherKey(int start, int end, JsonKey parent, @Nullable JsonKey previous) {
        return data[end] == '"' && end - start <= MAX_KEY_BYTES
                ? keys.find(parent, previous, new String(data, start, end - start, StandardCharsets.UTF_8))
                : null;
    }

    private int value(int start, JsonKey key, int depth) {
        Cells cells = key.cells;
        return switch (byteAt(start)) {
            case '"' -> string(start + 1, cells);
            case 't' -> literal(start, TRUE, cells);
            case 'f' -> literal(start, FALSE, cells);
            case 'n' -> {
                if (!startsWith(start, NULL)) {
                    yield DOUBT;
                }
                cells.addEmpty(row, Cells.NULL);
                yield start + NULL.length;
            }
            case '{' -> {
                if (key.keptWhole || depth == MAX_DEPTH) {
                    yield DOUBT;
                }
                cells.addEmpty(row, Cells.STRUCT);
                yield object(start, key, depth + 1);
            }
            default -> number(start, cells);
        };
    }

    private int literal(int start, byte[] word, Cells cells) {
        if (!startsWith(start, word)) {
            return DOUBT;
        }
        cells.add(row, Cells.LITERAL, data, start, word.length);
        return start + word.length;
    }

    private int number(int start, Cells cells) {
        boolean negative = byteAt(start) == '-';
        int first = negative ? start + 1 : start;
        int at = first;
        long magnitude = 0;
        for (byte next = byteAt(at); isDigit(next); next = byteAt(++at)) {
            magnitude = magnitude * 10 + (next - '0');
        }
        if (at == first || (data[first] == '0' && at > first + 1)) {
            return DOUBT;
        }
        int end = byteAt(at) == '.' ? digits(at + 1) : at;
        if (end != DOUBT && (byteAt(end) | 0x20) == 'e') {
            end = digits(byteAt(end + 1) == '-' || byteAt(end + 1) == '+' ? end + 2 : end + 1);
        }
        if (end == DOUBT || end - start > MAX_NUMBER_BYTES) {
            return DOUBT;
        }
        // So many digits fit 64 bits without a sign.
        if (end == at && at - first <= LONG_DIGITS && (magnitude >= 0 || (negative && magnitude == Long.MIN_VALUE))) {
            cells.addWhole(row, negative ? -magnitude : magnitude);
        } else {
            cells.add(row, Cells.LITERAL, data, start, end - start);
        }
        return end;
    }

    /** At least one. */
    private int digits(int start) {
        int at = start;
        while (isDigit(byteAt(at))) {
            at++;
        }
        return at == start ? DOUBT : at;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** From after its first quote. */
    private int string(int start, Cells cells) {
        int end = plainEnd(start);
        if (end == DOUBT || end - start > MAX_STRING_BYTES) {
            return DOUBT;
        } else if (data[end] != '"') {
            return escapedString(start, cells);
        }
        cells.add(row, Cells.TEXT, data, start, end - start);
        return end + 1;
    }

    private int escapedString(int start, Cells cells) {
        unescaped.clear();
        for (int at = start; at != DOUBT; ) {
            int end = plainEnd(at);
            if (end == DOUBT || end - start > MAX_STRING_BYTES) {
                return DOUBT;
            }
            unescaped.append(data, at, end - at);
            if (data[end] == '"') {
                cells.add(row, Cells.TEXT, unescaped.bytes(), 0, unescaped.length());
                return end + 1;
            }
            at = escape(end);
        }
        return DOUBT;
    }

    private int escape(int start) {
        int simple = "\"\\/bfnrt".indexOf(byteAt(start + 1));
        if (simple >= 0) {
            unescaped.appendByte("\"\\/\b\f\n\r\t".charAt(simple));
            return start + 2;
        }
        int first = codeUnit(start);
        if (first >= 0 && !Character.isSurrogate((char) first)) {
            Utf8.append(first, unescaped);
            return start + UNICODE_ESCAPE_BYTES;
        }
        int second = codeUnit(start + UNICODE_ESCAPE_BYTES);
        if (first < 0 || second < 0 || !Character.isSurrogatePair((char) first, (char) second)) {
            return DOUBT;
        }
        Utf8.append(Character.toCodePoint((char) first, (char) second), unescaped);
        return start + 2 * UNICODE_ESCAPE_BYTES;
    }

    /** What an escape of four hexadecimal digits stands for, or a negative number. */
    private int codeUnit(int start) {
        int unit = byteAt(start) == '\\' && byteAt(start + 1) == 'u' ? 0 : -1;
        for (int at = start + 2; at < start + UNICODE_ESCAPE_BYTES; at++) {
            unit = unit << 4 | Character.digit(byteAt(at), 16);
        }
        return unit;
    }

    /** Of UTF-8 without a control character, at the next quote or backslash. */
    private int plainEnd(int start) {
        int at = start;
        long seen = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            long word = LittleEndian.longAt(data, at);
            // Only the lowest mark is sure to be right.
            long marks = (((word ^ (ONES * '"')) - ONES) | ((word ^ (ONES * '\\')) - ONES) | (word - ONES * ' '))
                    & ~word
                    & HIGH_BITS;
            seen |= word & (marks - 1) & ~marks;
            if (marks != 0) {
                at += Long.numberOfTrailingZeros(marks) >>> 3;
                break;
            }
        }
        for (; at < length && data[at] != '"' && data[at] != '\\' && (data[at] & 0xFF) >= ' '; at++) {
            seen |= data[at];
        }
        return byteAt(at) < ' ' || ((seen & HIGH_BITS) != 0 && utf8.firstMalformed(data, start, at) >= 0) ? DOUBT : at;
    }
}
