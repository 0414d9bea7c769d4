package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary of one column. While one page after another is the same, so is the vector, since operators remember
 * their work on a dictionary by its identity.
 */
final class Dictionary {
    private static final FlatVector BOOLEANS = LongVector.of(0, 1);
    private static final FlatVector BOOLEANS_AND_NULL = new LongVector(new long[] {0, 1, 0}, new long[] {0b011}, 3);

    private final MemoryAccount memory;
    private byte[] page = {};
    private @Nullable ParquetColumn column;
    private FlatVector entries = BOOLEANS;
    private int stored;

    Dictionary(MemoryAccount memory) {
        this.memory = memory.child();
    }

    /** Immutable. Ends with a NULL entry if one was asked for. */
    FlatVector entries() {
        return entries;
    }

    /** The number of entries that are not NULL, which is also the code for NULL. */
    int stored() {
        return stored;
    }

    /** Booleans are their own codes. */
    void useBooleans(boolean withNull) {
        column = null;
        entries = withNull ? BOOLEANS_AND_NULL : BOOLEANS;
        stored = 2;
    }

    void read(ParquetColumn source, ColumnChunk chunk, ByteCursor plain, int count) {
        MalformedParquetException.require(
                count >= 0 && count <= plain.remaining() && (chunk.isForeign() || count == chunk.distinct()),
                "a dictionary has an impossible size");
        read(source, plain, count, chunk.bounds().mayHaveNulls() && source.optional(), chunk.isForeign());
    }

    /** For a page that this process has made. */
    void read(ParquetColumn source, ByteCursor plain, int count, boolean withNull) {
        read(source, plain, count, withNull, false);
    }

    private void read(ParquetColumn source, ByteCursor plain, int count, boolean withNull, boolean foreign) {
        int size = withNull ? count + 1 : count;
        int start = plain.position();
        int end = start + plain.remaining();
        if (source.equals(column)
                && count == stored
                && size == entries.size()
                && Arrays.equals(page, 0, page.length, plain.data, start, end)) {
            return;
        }
        column = null;
        memory.close();
        ColumnBuffer buffer = new ColumnBuffer(memory).start(size);
        PlainDecoder.read(source, plain, buffer, 0, count);
        buffer.markNulls(new byte[1], count, size - count);
        FlatVector values = buffer.vector(source.type().physical());
        entries = size > count ? values : values.withValidity(null);
        if (foreign) {
            ValueChecks.check(source.type(), entries);
        }
        memory.reserve(end - start);
        page = Arrays.copyOfRange(plain.data, start, end);
        stored = count;
        column = source;
    }

    void checkCodes(int[] codes, int count) {
        int outside = 0;
        for (int i = 0; i < count; i++) {
            outside |= codes[i] | (stored - 1 - codes[i]);
        }
        MalformedParquetException.require(outside >= 0, "a code is not in its dictionary");
    }

    /** Writes the entries for the codes to the rows from {@code at} on. */
    void expand(int[] codes, int count, ColumnBuffer target, int at) {
        if (entries instanceof LongVector source) {
            long[] values = target.longs();
            for (int i = 0; i < count; i++) {
                values[at + i] = source.values()[codes[i]];
            }
        } else if (entries instanceof DoubleVector source) {
            double[] values = target.doubles();
            for (int i = 0; i < count; i++) {
                values[at + i] = source.values()[codes[i]];
            }
        } else if (entries instanceof Int128Vector source) {
            for (int i = 0; i < count; i++) {
                target.longs()[at + i] = source.low()[codes[i]];
                target.highs()[at + i] = source.highAt(codes[i]);
            }
        } else {
            BytesVector source = (BytesVector) entries;
            for (int i = 0; i < count; i++) {
                int length = source.lengths()[codes[i]];
                target.ints()[at + i] = target.appendText(source.data(), source.starts()[codes[i]], length);
                target.lengths()[at + i] = length;
            }
        }
    }
}
