package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.vector.Bits;
import dev.quern.vector.BytesVector;
import dev.quern.vector.Codes;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.StoredColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The arrays into which one column is decoded. Each is allocated when first asked for, and then reused. */
final class ColumnBuffer {
    /** The last group of eight values is unpacked whole. */
    static final int SLACK = 8;

    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    private final MemoryAccount memory;
    private int rows;
    private byte[] bytes = {};
    private char[] chars = {};
    private int[] ints = {};
    private int[] lengths = {};
    private long[] longs = {};
    private long[] highs = {};
    private double[] doubles = {};
    private long[] validity = {};
    private boolean hasNulls;
    private byte[] text = {};
    private int textUsed;

    ColumnBuffer(MemoryAccount memory) {
        this.memory = memory;
    }

    static int arrayLength(long needed, long spare) {
        if (needed > MAX_ARRAY) {
            throw new QuernException(ErrorCode.LIMIT_EXCEEDED, "a Parquet page holds over 2 GB; write smaller pages");
        }
        return (int) Math.min(MAX_ARRAY, needed + spare);
    }

    /** Starts a column, which ends the life of the last. */
    ColumnBuffer start(int rowCount) {
        rows = rowCount;
        hasNulls = false;
        textUsed = 0;
        return this;
    }

    Codes codes(int width) {
        if (width == Integer.BYTES) {
            return new Codes.Of32(ints());
        } else if (width == Byte.BYTES) {
            bytes = bytes.length < rows + SLACK ? memory.grow(bytes, rows + SLACK) : bytes;
            return new Codes.Of8(bytes);
        } else if (chars.length < rows + SLACK) {
            memory.reserve((long) (rows + SLACK - chars.length) * Character.BYTES);
            chars = new char[rows + SLACK];
        }
        return new Codes.Of16(chars);
    }

    /** Starts a column that has these longs, in as few bytes as will do. The array is room to work in, for every row. */
    StoredColumn narrowed(LongVector longs, int[] offsets) {
        LongRange range = LongRange.of(longs);
        if (range.width() == 0 || range.width() > Integer.MAX_VALUE) {
            return new StoredColumn.Plain(longs);
        }
        int rows = longs.size();
        long base = range.low();
        long[] source = longs.values();
        long[] validity = longs.validity();
        for (int row = 0; row < rows; row++) {
            offsets[row] = (int) (source[row] - base);
        }
        for (int row = 0; validity != null && row < rows; row++) {
            offsets[row] &= -Bits.bit(validity, row);
        }
        int maxOffset = (int) (range.high() - base);
        Codes codes = start(rows).codes(Widths.ofCodes(maxOffset));
        NarrowCodes.copy(offsets, rows, codes, 0);
        return new StoredColumn.Offsets(codes, base, maxOffset, validity);
    }

    /** Codes, or where each text starts. */
    int[] ints() {
        ints = ints.length < rows + SLACK ? memory.grow(ints, rows + SLACK) : ints;
        return ints;
    }

    int[] lengths() {
        lengths = lengths.length < rows ? memory.grow(lengths, rows) : lengths;
        return lengths;
    }

    long[] longs() {
        longs = longs.length < rows ? memory.grow(longs, rows) : longs;
        return longs;
    }

    long[] highs() {
        highs = highs.length < rows ? memory.grow(highs, rows) : highs;
        return highs;
    }

    double[] doubles() {
        doubles = doubles.length < rows ? memory.grow(doubles, rows) : doubles;
        return doubles;
    }

    /** Copies bytes to the end of the text, and returns where they start. */
    int appendText(byte[] source, int start, int length) {
        long needed = (long) textUsed + length;
        if (needed > text.length) {
            text = memory.grow(text, arrayLength(needed, text.length / 2));
        }
        System.arraycopy(source, start, text, textUsed, length);
        textUsed += length;
        return textUsed - length;
    }

    /** Marks the rows from {@code at} on whose level is 0 as NULL. */
    void markNulls(byte[] levels, int at, int count) {
        long[] bits = bitmap();
        int i = 0;
        for (; at % Byte.SIZE == 0 && i <= count - Byte.SIZE; i += Byte.SIZE) {
            long present = Bits.ofBytes(LittleEndian.longAt(levels, i));
            bits[(at + i) >>> 6] &= ~((present ^ 0xFF) << (at + i));
        }
        for (; i < count; i++) {
            bits[(at + i) >>> 6] &= ~((levels[i] ^ 1L) << (at + i));
        }
    }

    /** Makes rows NULL that are not decoded. */
    void blank(PhysicalType physical, int at, int count) {
        long[] bits = bitmap();
        for (int row = at; row < at + count; row++) {
            Bits.clear(bits, row);
        }
        if (physical == PhysicalType.BYTES) {
            Arrays.fill(ints(), at, at + count, 0);
            Arrays.fill(lengths(), at, at + count, 0);
        }
    }

    private long[] bitmap() {
        if (!hasNulls) {
            hasNulls = true;
            validity = validity.length < Bits.words(rows) ? memory.grow(validity, Bits.words(rows)) : validity;
            Arrays.fill(validity, -1L);
        }
        return validity;
    }

    long @Nullable [] validity() {
        return hasNulls ? validity : null;
    }

    /** A view of the values. */
    FlatVector vector(PhysicalType physical) {
        return switch (physical) {
            case LONG -> new LongVector(longs(), validity(), rows);
            case DOUBLE -> new DoubleVector(doubles(), validity(), rows);
            case INT128 -> new Int128Vector(needsHighs() ? highs : null, longs(), validity(), rows);
            case BYTES -> new BytesVector(text, ints(), lengths(), validity(), rows);
        };
    }

    private boolean needsHighs() {
        long[] high = highs();
        long[] low = longs();
        long differences = 0;
        for (int row = 0; row < rows; row++) {
            differences |= high[row] ^ (low[row] >> 63);
        }
        return differences != 0;
    }
}
