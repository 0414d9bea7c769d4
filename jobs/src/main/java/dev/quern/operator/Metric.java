package dev.quern.operator;

/** What both runners count for each stage. */
public enum Metric {
    CHUNKS,
    CHUNKS_SKIPPED,
    ZONES_READ,
    ZONES_SKIPPED,
    /** Rows in the zones read, ghosts included. */
    ROWS_SCANNED,
    /** Rows that the scan passed on. */
    ROWS_RETURNED,
    /** The stored bytes of the whole source. */
    BYTES_ELIGIBLE,
    /** The stored bytes of the chunks and zones that their bounds ruled out. */
    BYTES_SKIPPED,
    BYTES_READ,
    /** The stored size of the columns that were resident. */
    BYTES_CACHED,
    /** The size of the batches that the scan passed on. */
    BYTES_RETURNED,
    ROWS_OUT,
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
