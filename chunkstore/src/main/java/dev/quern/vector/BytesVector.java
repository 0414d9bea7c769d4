package dev.quern.vector;

import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Text and binary values, as ranges of one array. Ranges may overlap or leave gaps, so a gather copies no bytes. */
public record BytesVector(byte[] data, int[] starts, int[] lengths, long @Nullable [] validity, int size)
        implements FlatVector {
    @Override
    public PhysicalType physical() {
        return PhysicalType.BYTES;
    }

    @Override
    public Value value(int row) {
        return isNull(row) ? Value.NULL : new Value.OfBytes(Arrays.copyOfRange(data, starts[row], end(row)));
    }

    public int end(int row) {
        return starts[row] + lengths[row];
    }

    @Override
    public BytesVector withValidity(long @Nullable [] validity) {
        return new BytesVector(data, starts, lengths, validity, size);
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        BytesVector right = (BytesVector) other;
        return Arrays.compareUnsigned(
                data, starts[row], end(row), right.data, right.starts[otherRow], right.end(otherRow));
    }

    /** Word by word, since for short keys the JDK's comparison spends most of its time on its checks. */
    @Override
    public boolean matches(int row, FlatVector other, int otherRow) {
        BytesVector right = (BytesVector) other;
        int length = lengths[row];
        if (length != right.lengths[otherRow]) {
            return false;
        }
        int start = starts[row];
        int otherStart = right.starts[otherRow];
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            if (LittleEndian.longAt(data, start + at) != LittleEndian.longAt(right.data, otherStart + at)) {
                return false;
            }
        }
        return LittleEndian.shortWord(data, start + at, length - at)
                == LittleEndian.shortWord(right.data, otherStart + at, length - at);
    }

    @Override
    public long byteSize() {
        long bytes = 2L * Integer.BYTES * size;
        for (int row = 0; row < size; row++) {
            bytes += lengths[row];
        }
        for (int row = 0; validity != null && row < size; row++) {
            bytes -= isNull(row) ? lengths[row] : 0;
        }
        return bytes;
    }
}
