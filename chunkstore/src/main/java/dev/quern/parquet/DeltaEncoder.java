package dev.quern.parquet;

/** Writes DELTA_BINARY_PACKED pages. A block is one long miniblock, so that the decoder's loops run long. */
final class DeltaEncoder {
    private static final int BLOCK = 1024;
    private static final int SMALLEST_BLOCK = 128;
    private static final int BLOCK_HEADER_BYTES = 4;

    private final long[] deltas = new long[BLOCK];
    private long minDelta;

    /** About the size of the values as deltas, from a sample of their blocks. */
    long estimateBytes(long[] values, int count, int storedWidth) {
        long bits = 0;
        long sampled = 1;
        for (int first = 1; first < count; first += 8 * BLOCK) {
            int length = Math.min(BLOCK, count - first);
            bits += (long) subtract(values, first, length, storedWidth) * length + BLOCK_HEADER_BYTES * 8;
            sampled += length;
        }
        return bits * count / sampled / 8 + storedWidth;
    }

    /** Writes one page of values that are stored in 4 or 8 bytes. */
    void write(long[] values, int from, int count, int storedWidth, ByteSink sink) {
        int block = Math.min(BLOCK, (count / SMALLEST_BLOCK + 1) * SMALLEST_BLOCK);
        sink.putVarint(block);
        sink.putVarint(1);
        sink.putVarint(count);
        sink.putZigzag(count == 0 ? 0 : values[from]);
        for (int first = from + 1; first < from + count; first += block) {
            int length = Math.min(block, from + count - first);
            int width = subtract(values, first, length, storedWidth);
            sink.putZigzag(minDelta);
            sink.write(width);
            sink.putPacked(deltas, 0, length, width, block);
        }
    }

    /** Fills the deltas, less the least of them, and returns their width. They wrap around at the stored width. */
    private int subtract(long[] values, int first, int length, int storedWidth) {
        int unused = Long.SIZE - 8 * storedWidth;
        long least = Long.MAX_VALUE;
        for (int i = 0; i < length; i++) {
            long delta = (values[first + i] - values[first + i - 1]) << unused >> unused;
            deltas[i] = delta;
            if (delta < least) {
                least = delta;
            }
        }
        long bits = 0;
        for (int i = 0; i < length; i++) {
            deltas[i] -= least;
            bits |= deltas[i];
        }
        minDelta = least;
        return Long.SIZE - Long.numberOfLeadingZeros(bits);
    }
}
