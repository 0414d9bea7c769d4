package dev.quern.table;

import java.time.Instant;

/** A point in a table's history. */
public sealed interface Moment {
    /** A snapshot, by its version number or by its id. */
    record OfVersion(long number) implements Moment {}

    /** The snapshot that was current then. */
    record OfTime(Instant time) implements Moment {}
}
