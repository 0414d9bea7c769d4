package dev.quern.window;

import dev.quern.vector.Batch;
import dev.quern.vector.Vector;

/** The values of one call. */
interface WindowColumn {
    /** Sees each batch of input as it arrives. */
    default void append(Batch input) {}

    /** The values for the next slice, valid until the next call. Every slice is asked for, in order. */
    Vector compute(Slice slice);

    /** No row before this one will be read again. */
    default void discardBefore(long row) {}

    /** Frees its memory. */
    default void close() {}
}
