package dev.quern.window;

/** A range of rows for each frame of a slice. It lies within the partition, and ends, exclusively, no earlier than it starts. */
final class Spans {
    final long[] starts;
    final long[] ends;

    Spans(int capacity) {
        starts = new long[capacity];
        ends = new long[capacity];
    }

    /** An end before the start makes the range empty. */
    void set(int frame, long start, long end) {
        starts[frame] = start;
        ends[frame] = Math.max(start, end);
    }
}
