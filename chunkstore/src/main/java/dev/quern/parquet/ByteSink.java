package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.LittleEndian;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/** A reusable array that pages are encoded into. */
final class ByteSink extends OutputStream {
    private final MemoryAccount memory;
    private byte[] data = {};
    private int size;

    ByteSink(MemoryAccount memory) {
        this.memory = memory;
    }

    int size() {
        return size;
    }

    /** Drops what lies beyond, or takes in what the caller wrote into its {@link #room}. */
    void resize(int newSize) {
        size = newSize;
    }

    /** The array, with room for {@code extra} more bytes and {@link LittleEndian#PADDING}. */
    byte[] room(long extra) {
        long needed = size + extra + LittleEndian.PADDING;
        if (needed > data.length) {
            data = memory.grow(data, ColumnBuffer.arrayLength(needed, data.length / 2));
        }
        return data;
    }

    @Override
    public void write(int value) {
        room(1)[size++] = (byte) value;
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, room(length), size, length);
        size += length;
    }

    /** The low bytes of the value, lowest first. */
    void putFixed(long value, int bytes) {
        LittleEndian.putLong(room(bytes), size, value);
        size += bytes;
    }

    /** One PLAIN value of a column that is stored as bytes. */
    void putPlain(ParquetColumn column, byte[] source, int offset, int length) {
        if (column.stored() == Type.BYTE_ARRAY) {
            putFixed(length, Integer.BYTES);
        }
        write(source, offset, length);
    }

    void putVarint(long value) {
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            write((int) rest | 0x80);
        }
        write((int) rest);
    }

    void putZigzag(long value) {
        putVarint((value << 1) ^ (value >> 63));
    }

    /** Packs values of {@code width} bits, 0 to 64, and then zeros up to {@code padded} values, a multiple of 8. */
    void putPacked(long[] values, int from, int count, int width, int padded) {
        int end = size + padded / 8 * width;
        byte[] target = room(end - size);
        int position = pack(values, from, count, width, target, size);
        Arrays.fill(target, Math.min(end, position + Long.BYTES), end, (byte) 0);
        size = end;
    }

    /** Returns where the last word starts. */
    private static int pack(long[] values, int from, int count, int width, byte[] target, int start) {
        int position = start;
        long word = 0;
        int filled = 0;
        int next = from;
        // Four narrow values make one step.
        for (; width <= 14 && next + 4 <= from + count; next += 4) {
            word |= (values[next]
                            | values[next + 1] << width
                            | values[next + 2] << (2 * width)
                            | values[next + 3] << (3 * width))
                    << filled;
            LittleEndian.putLong(target, position, word);
            filled += 4 * width;
            position += filled >>> 3;
            word >>>= filled & ~7;
            filled &= 7;
        }
        for (int i = next; i < from + count; i++) {
            long value = values[i];
            word |= value << filled;
            filled += width;
            if (filled >= Long.SIZE) {
                LittleEndian.putLong(target, position, word);
                position += Long.BYTES;
                filled -= Long.SIZE;
                word = value >>> 1 >>> (width - filled - 1);
            }
        }
        LittleEndian.putLong(target, position, word);
        return position;
    }
}
