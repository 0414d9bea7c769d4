package dev.quern.vector;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import org.jspecify.annotations.Nullable;

/** Builds a {@link BytesVector}, copying the bytes so that they lie in row order with no gaps. */
public final class BytesBuilder extends VectorBuilder {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    private byte[] data = {};
    private int[] starts = {};
    private int[] lengths = {};
    private int used;

    public BytesBuilder(MemoryAccount memory) {
        super(memory);
    }

    public void appendBytes(byte[] source, int start, int length) {
        ensureRoom(1);
        put(size++, source, start, length);
    }

    public int usedBytes() {
        return used;
    }

    private void put(int row, byte[] source, int start, int length) {
        ensureBytes(length);
        System.arraycopy(source, start, data, used, length);
        starts[row] = used;
        lengths[row] = length;
        used += length;
    }

    private void ensureBytes(long extra) {
        long needed = used + extra;
        if (needed > MAX_BYTES) {
            throw new QuernException(ErrorCode.LIMIT_EXCEEDED, "one column of one batch holds over 2 GB of text");
        } else if (needed > data.length) {
            data = memory.grow(data, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * data.length)));
        }
    }

    @Override
    public void clear() {
        super.clear();
        used = 0;
    }

    @Override
    void resize(int capacity) {
        starts = memory.grow(starts, capacity);
        lengths = memory.grow(lengths, capacity);
    }

    @Override
    void copy(FlatVector source) {
        BytesVector vector = (BytesVector) source;
        int[] sizes = vector.lengths();
        long[] validity = vector.validity();
        ensureBytes(vector.byteSize() - 2L * Integer.BYTES * vector.size());
        vector.copyTo(data, used);
        int at = used;
        for (int row = 0; row < vector.size(); row++) {
            starts[size + row] = at;
            lengths[size + row] = sizes[row];
            at += validity == null || Bits.get(validity, row) ? sizes[row] : 0;
        }
        used = at;
    }

    @Override
    public void expect(int rows, long bytes) {
        super.expect(rows, bytes);
        ensureBytes(Math.min(MAX_BYTES - used, bytes - 2L * Integer.BYTES * rows));
    }

    @Override
    void blank(int row) {
        starts[row] = 0;
        lengths[row] = 0;
    }

    @Override
    void appendPresent(Value value) {
        byte[] bytes = ((Value.OfBytes) value).value();
        appendBytes(bytes, 0, bytes.length);
    }

    @Override
    void appendPresent(FlatVector source, int row) {
        BytesVector vector = (BytesVector) source;
        appendBytes(vector.data(), vector.starts()[row], vector.lengths()[row]);
    }

    @Override
    FlatVector view(long @Nullable [] validity) {
        return new BytesVector(data, starts, lengths, validity, size);
    }
}
