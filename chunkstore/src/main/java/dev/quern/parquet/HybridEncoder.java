package dev.quern.parquet;

/** Writes Parquet's mix of repeated and bit-packed runs, with runs as long as can be, since those decode fastest. */
final class HybridEncoder {
    private static final int MIN_REPEATS = 32;

    private HybridEncoder() {}

    static void write(long[] values, int from, int count, int width, ByteSink sink) {
        int end = from + count;
        int packedFrom = from;
        int next = from;

        while ((next = findRepeats(values, next, end)) < end) {
            int runEnd = endOfRun(values, next, end);
            if (runEnd - next < MIN_REPEATS) {
                next += 8;
            } else {
                writePacked(values, packedFrom, next - packedFrom, width, sink);
                writeRepeated(values[next], runEnd - next, width, sink);
                next = runEnd;
                packedFrom = runEnd;
            }
        }
        writePacked(values, packedFrom, end - packedFrom, width, sink);
    }

    /** Where a long run may start, or else the end. A bit-packed run is whole groups of eight, so only there can one. */
    private static int findRepeats(long[] values, int from, int end) {
        for (int next = from; next + MIN_REPEATS <= end; next += 8) {
            long value = values[next];
            if (((value ^ values[next + MIN_REPEATS - 1])
                            | (value ^ values[next + 1])
                            | (value ^ values[next + 8])
                            | (value ^ values[next + 16])
                            | (value ^ values[next + 24]))
                    == 0) {
                return next;
            }
        }
        return end;
    }

    private static int endOfRun(long[] values, int start, int end) {
        int runEnd = start + 1;
        while (runEnd < end && values[runEnd] == values[start]) {
            runEnd++;
        }
        return runEnd;
    }

    static void writeRepeated(long value, int count, int width, ByteSink sink) {
        sink.putVarint((long) count << 1);
        sink.putFixed(value, (width + 7) / 8);
    }

    private static void writePacked(long[] values, int from, int count, int width, ByteSink sink) {
        if (count > 0) {
            int groups = (count + 7) / 8;
            sink.putVarint(groups * 2L + 1);
            sink.putPacked(values, from, count, width, groups * 8);
        }
    }
}
