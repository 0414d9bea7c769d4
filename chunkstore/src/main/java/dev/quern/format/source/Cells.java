package dev.quern.format.source;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.TextBuffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** The values that some rows have in one column, before they have its type. Rows without one take no room. Reused. */
public final class Cells {
    /** The row names the column, but gives it no value. */
    public static final byte NULL = 0;

    /** A whole number that fits a long. */
    public static final byte WHOLE = 1;

    /** The text of another number, or of true or false. */
    public static final byte LITERAL = 2;

    public static final byte TEXT = 3;

    /** An object, whose values are in other columns. */
    public static final byte STRUCT = 4;

    private final MemoryAccount memory;
    private int[] rows = {};
    private byte[] kinds = {};

    /** The whole number, or the start and length of the text. */
    private long[] values = {};

    private byte[] text = {};
    private int count;
    private int lastRow = -1;
    private int textUsed;

    /** A bit for each kind that has been added. */
    private int kindsSeen;

    public Cells(MemoryAccount memory) {
        this.memory = memory;
    }

    public void clear() {
        count = 0;
        lastRow = -1;
        textUsed = 0;
        kindsSeen = 0;
    }

    /** Rows must ascend. */
    public void add(int row, byte kind, long value) {
        if (count == rows.length) {
            grow();
        }
        rows[count] = row;
        lastRow = row;
        kinds[count] = kind;
        values[count++] = value;
        kindsSeen |= 1 << kind;
    }

    private void grow() {
        int length = 2 * count + 8;
        rows = memory.grow(rows, length);
        kinds = memory.grow(kinds, length);
        values = memory.grow(values, length);
    }

    public void add(int row, byte kind, byte[] source, int length) {
        System.arraycopy(source, 0, room(length), textUsed, length);
        addText(row, kind, length);
    }

    /** Returns false, and adds nothing, if the characters hold half of a surrogate pair. */
    public boolean add(int row, byte kind, char[] source, int start, int length) {
        byte[] target = room(length);
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char character = source[start + i];
            bits |= character;
            target[textUsed + i] = (byte) character;
        }
        if (bits < 0x80) {
            addText(row, kind, length);
            return true;
        }
        ByteBuffer encoded = ByteBuffer.wrap(room(3 * length)).position(textUsed);
        if (StandardCharsets.UTF_8
                .newEncoder()
                .encode(CharBuffer.wrap(source, start, length), encoded, true)
                .isError()) {
            return false;
        }
        addText(row, kind, encoded.position() - textUsed);
        return true;
    }

    private byte[] room(int length) {
        if (length > text.length - textUsed) {
            text = memory.grow(text, textUsed + length + Math.min(text.length, 1 << 22));
        }
        return text;
    }

    private void addText(int row, byte kind, int length) {
        add(row, kind, (long) textUsed << Integer.SIZE | length);
        textUsed += length;
    }

    public boolean endsWith(int row) {
        return lastRow == row;
    }

    /** Takes back the last value, if it is of this row. */
    public void drop(int row) {
        if (endsWith(row)) {
            count--;
            lastRow = -1;
        }
    }

    public int count() {
        return count;
    }

    public int row(int cell) {
        return rows[cell];
    }

    public byte kind(int cell) {
        return kinds[cell];
    }

    public boolean hasValue(int cell) {
        return kinds[cell] != NULL && kinds[cell] != STRUCT;
    }

    public boolean mayHave(byte kind) {
        return (kindsSeen & 1 << kind) != 0;
    }

    /** Whether there are values, and all are whole numbers. */
    public boolean isWhole() {
        return (kindsSeen & ~(1 << NULL)) == 1 << WHOLE;
    }

    /** Whether each of so many rows has a whole number, so that {@link #wholes} is indexed by row. */
    boolean isWholeIn(int rowCount) {
        return kindsSeen == 1 << WHOLE && count == rowCount;
    }

    /** Zero for a NULL. */
    long[] wholes() {
        return values;
    }

    /** The whole number that is farthest from zero, in a column that {@link #isWhole}. */
    public long widest() {
        long least = 0;
        long greatest = 0;
        for (int cell = 0; cell < count; cell++) {
            least = Math.min(least, values[cell]);
            greatest = Math.max(greatest, values[cell]);
        }
        return least < -greatest ? least : greatest;
    }

    /** The text of a cell that has a value. */
    public TextBuffer text(int cell, TextBuffer target) {
        target.clear();
        return kinds[cell] == WHOLE
                ? target.appendLong(values[cell])
                : target.append(text, (int) (values[cell] >>> Integer.SIZE), (int) values[cell]);
    }
}
