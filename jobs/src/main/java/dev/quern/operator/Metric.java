package dev.quern.operator;

/** What both runners count for each stage. Unless it says otherwise, a size is the stored one. */
public enum Metric {
    CHUNKS,
    CHUNKS_SKIPPED,
    ZONES_READ,
    ZONES_SKIPPED,
    /** Zones in which some column was fetched for fewer than all rows. */
    ZONES_LATE,
    /** Rows in the zones read, ghosts included. */
    ROWS_SCANNED,
    /** The same without the ghosts. */
    ROWS_LIVE,
    /** Live rows that a join filter removed. */
    ROWS_JOIN_FILTERED,
    // Of the rows in the pages that were not skipped, those that each of these removed.
    REMOVED_GHOSTS,
    REMOVED_BY_FILTERS,
    REMOVED_BY_JOIN_FILTERS,
    /** By the cut of a top-N, or because no more were wanted. */
    REMOVED_BY_LIMIT,

    /** Rows that the scan passed on. */
    ROWS_RETURNED,
    /**
     * The whole source, or 0 without smart scan. It is the sum of what was skipped, in other columns, not fetched, read and
     * cached, and of a rest: footers, indexes, and what a scan that ended early never reached.
     */
    BYTES_ELIGIBLE,
    /** What the storage index ruled out: the sum of the next eight. */
    BYTES_SKIPPED,
    /** The chunks of a table whose rows were only counted. */
    SKIPPED_BY_COUNT,
    /** Chunks whose bounds, null counts or partition fail the filters. */
    SKIPPED_CHUNKS,
    /** The same for zones. */
    SKIPPED_ZONES,
    /** Chunks and zones that hold no key of a join filter. */
    SKIPPED_BY_JOIN,
    /** Zones past the cut of a top-N. */
    SKIPPED_BY_TOP,
    SKIPPED_BY_DICTIONARY,
    SKIPPED_BY_BLOOM,
    /** The share of each zone that the bounds of its pages ruled out. */
    SKIPPED_PAGES,
    /** In the zones read, the columns that the scan has no use for. */
    BYTES_OTHER_COLUMNS,
    /** In the zones read, the pages of its own columns that no surviving row needed. */
    BYTES_NOT_FETCHED,
    BYTES_READ,
    /** The columns that were resident. */
    BYTES_CACHED,
    /** The pages that were decoded and the columns that were resident, with their compression undone. */
    BYTES_UNCOMPRESSED,
    /** The size in memory of the batches that the scan passed on. */
    BYTES_RETURNED,
    ROWS_OUT,
    /** The size in memory of the batches that the stage emitted. */
    BYTES_OUT,
    BYTES_SPILLED,
    /** Time in the stage, summed over its threads. */
    NANOS,

    // Only the Hadoop runner counts these.
    JOBS,
    MAP_TASKS,
    REDUCE_TASKS,
    /** Chunks that were given to a task on a blade that holds them. */
    CHUNKS_LOCAL,
    /** Time for which map tasks held their containers, start-up included. */
    MAP_MILLIS,
    BYTES_SHUFFLED,
    /** The most physical memory that a map task used. */
    PEAK_TASK_BYTES
}
