package dev.quern.table;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The snapshots that a table still keeps, up to the one with which it was found. */
public interface TableHistory {
    /**
     * One commit. Counts that its writer did not record are null.
     *
     * @param replaced null for the current one
     * @param restoredVersion the one that a rollback went back to
     */
    record Entry(
            long version,
            long snapshotId,
            @Nullable Long parentId,
            Instant committed,
            @Nullable Instant replaced,
            String operation,
            long addedRows,
            long deletedRows,
            @Nullable Long liveRows,
            @Nullable Long ghostRows,
            @Nullable Long chunks,
            @Nullable Long bytes,
            @Nullable Long restoredVersion) {}

    /** Oldest first. */
    List<Entry> entries();

    /** The rows and columns of then. Fails with UNKNOWN_SNAPSHOT, which says what is kept. */
    TableSnapshot snapshot(Moment moment);

    /**
     * Commits a snapshot with the rows, columns, layout, key and sources of then, and returns the version that it
     * restored. Writes that began before it fail with WRITE_CONFLICT.
     */
    long rollBack(Moment moment);

    /**
     * Forgets the snapshots that were replaced longer ago than the retention, except those that a running statement may
     * read, and deletes the table's files that no other needs.
     *
     * @param checkpoint may throw to stop the work
     */
    Reclaimed vacuum(Duration retention, Runnable checkpoint);
}
