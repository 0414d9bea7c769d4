package dev.quern.window;

import dev.quern.vector.Vector;

/** Aggregates frames that share most of their rows, without adding each row to each frame. */
interface OverlappingFrames {
    /**
     * The results of the frames from {@code first} up to {@code end}, valid until the next call. Frames come in order,
     * though some may be left out.
     *
     * @param partitions the first row of each frame's partition
     */
    Vector results(Spans[] parts, long[] partitions, int first, int end);

    /** The partitions before this row have ended. */
    void discardBefore(long row);

    /** Frees its memory. */
    void close();
}
