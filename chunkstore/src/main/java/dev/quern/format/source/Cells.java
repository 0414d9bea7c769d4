package dev.quern.format.source;

import dev.quern.format.text.NullWords;
import dev.quern.format.text.PlainColumn;
import dev.quern.format.text.Texts;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.TextBuffer;
import dev.quern.vector.Bits;
import dev.quern.vector.BytesVector;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.LongVector;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values that some rows have in one column, before they have its type. Rows without one take no room. Reused. */
public final class Cells implements Texts {
    /** The row names the column, but gives it no value. */
    public static final byte NULL = 0;

    /** A whole number that fits a long. */
    public static final byte WHOLE = 1;

    /** The text of another number, or of true or false. */
    public static final byte LITERAL = 2;

    public static final byte TEXT = 3;

    /** An object, whose values are in other columns. */
    public static final byte STRUCT = 4;

    /** From this length on, the JDK's encoder is quicker than a loop. */
    private static final int LONG_TEXT = 32;

    private final MemoryAccount memory;
    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
    private int[] rows = {};
    private byte[] kinds = {};

    /** Zero for a NULL. */
    private long[] wholes = {};

    private int[] starts = {};
    private int[] lengths = {};
    private byte[] text = new byte[LittleEndian.PADDING];
    private int count;
    private int lastRow = -1;
    private int textUsed;

    /** A bit for each kind that has been added. */
    private int kindsSeen;

    private @Nullable PlainColumn plain;
    private boolean plainIsRead;

    public Cells(MemoryAccount memory) {
        this.memory = memory;
    }

    public void clear() {
        count = 0;
        lastRow = -1;
        textUsed = 0;
        kindsSeen = 0;
        plainIsRead = false;
    }

    /** Here and below, rows must ascend. */
    public void addWhole(int row, long value) {
        int cell = add(row, WHOLE);
        wholes[cell] = value;
    }

    /** For a NULL or a STRUCT. */
    public void addEmpty(int row, byte kind) {
        blank(add(row, kind));
    }

    private void blank(int cell) {
        wholes[cell] = 0;
        starts[cell] = 0;
        lengths[cell] = 0;
    }

    private int add(int row, byte kind) {
        if (count == rows.length) {
            grow(2 * count + 8);
        }
        rows[count] = row;
        lastRow = row;
        kinds[count] = kind;
        kindsSeen |= 1 << kind;
        return count++;
    }

    private void grow(int length) {
        rows = memory.grow(rows, length);
        kinds = memory.grow(kinds, length);
        wholes = memory.grow(wholes, length);
        starts = memory.grow(starts, length);
        lengths = memory.grow(lengths, length);
    }

    /** The text is UTF-8. */
    public void add(int row, byte kind, byte[] source, int start, int length) {
        System.arraycopy(source, start, room(length), textUsed, length);
        takeText(add(row, kind), length);
    }

    /** Returns false, and adds nothing, if the characters hold half of a surrogate pair. */
    public boolean add(int row, byte kind, char[] source, int start, int length) {
        if (length < LONG_TEXT && copyAscii(source, start, length)) {
            takeText(add(row, kind), length);
            return true;
        }
        CharBuffer characters = CharBuffer.wrap(source, start, length);
        ByteBuffer encoded = ByteBuffer.wrap(room(length), textUsed, length);
        if (encoder.reset().encode(characters, encoded, true).isOverflow()) {
            int room = encoded.position() - textUsed + 3 * characters.remaining();
            encoded = ByteBuffer.wrap(room(room), textUsed, room).position(encoded.position());
            encoder.encode(characters, encoded, true);
        }
        if (characters.hasRemaining()) {
            return false;
        }
        takeText(add(row, kind), encoded.position() - textUsed);
        return true;
    }

    private boolean copyAscii(char[] source, int start, int length) {
        byte[] target = room(length);
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char character = source[start + i];
            bits |= character;
            target[textUsed + i] = (byte) character;
        }
        return bits < 0x80;
    }

    private byte[] room(int length) {
        if (length + LittleEndian.PADDING > text.length - textUsed) {
            text = memory.grow(text, textUsed + length + LittleEndian.PADDING + Math.min(text.length, 1 << 22));
        }
        return text;
    }

    private void takeText(int cell, int length) {
        starts[cell] = textUsed;
        lengths[cell] = length;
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

    @Override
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

    /** The whole number that is farthest from zero, in a column that {@link #isWhole}. */
    public long widest() {
        long least = 0;
        long greatest = 0;
        for (int cell = 0; cell < count; cell++) {
            least = Math.min(least, wholes[cell]);
            greatest = Math.max(greatest, wholes[cell]);
        }
        return least < -greatest ? least : greatest;
    }

    /** The text of a cell that has a value. */
    public TextBuffer text(int cell, TextBuffer target) {
        target.clear();
        return kinds[cell] == WHOLE
                ? target.appendLong(wholes[cell])
                : target.append(text, starts[cell], lengths[cell]);
    }

    @Override
    public byte[] data() {
        return text;
    }

    @Override
    public int start(int cell) {
        return starts[cell];
    }

    @Override
    public int length(int cell) {
        return lengths[cell];
    }

    /** The cells, read whole. None may be added afterwards. */
    public PlainColumn plain() {
        if (plain == null) {
            plain = new PlainColumn(memory);
        }
        if (!plainIsRead) {
            spellWholes();
            plain.read(this, NullWords.NONE);
            plainIsRead = true;
        }
        return plain;
    }

    private void spellWholes() {
        if (!mayHave(WHOLE)) {
            return;
        }
        TextBuffer digits = new TextBuffer();
        for (int cell = 0; cell < count; cell++) {
            if (kinds[cell] == WHOLE) {
                int length = text(cell, digits).length();
                System.arraycopy(digits.bytes(), 0, room(length), textUsed, length);
                takeText(cell, length);
            }
        }
    }

    /** Gives a NULL to each of so many rows that has no cell, so that cells are numbered as rows are. */
    void fillGaps(int rowCount) {
        if (count == rowCount) {
            return;
        } else if (rows.length < rowCount) {
            grow(rowCount);
        }
        for (int row = rowCount - 1, cell = count - 1; row > cell; row--) {
            if (cell >= 0 && rows[cell] == row) {
                kinds[row] = kinds[cell];
                wholes[row] = wholes[cell];
                starts[row] = starts[cell];
                lengths[row] = lengths[cell--];
            } else {
                kinds[row] = NULL;
                blank(row);
            }
            rows[row] = row;
        }
        count = rowCount;
        kindsSeen |= 1 << NULL;
        plainIsRead = false;
    }

    /** A view of a column that {@link #isWhole}. */
    LongVector asWholes() {
        return new LongVector(wholes, validity(), count);
    }

    /** A view of any column. */
    BytesVector asTexts() {
        spellWholes();
        return new BytesVector(text, starts, lengths, validity(), count);
    }

    private long @Nullable [] validity() {
        if (!mayHave(NULL) && !mayHave(STRUCT)) {
            return null;
        }
        long[] validity = new long[Bits.words(count)];
        Arrays.fill(validity, -1L);
        for (int cell = 0; cell < count; cell++) {
            validity[cell / Long.SIZE] ^= hasValue(cell) ? 0 : 1L << cell;
        }
        return validity;
    }
}
