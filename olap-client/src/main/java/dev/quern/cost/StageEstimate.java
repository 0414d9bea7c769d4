package dev.quern.cost;

import java.util.List;

/**
 * What one stage is expected to do.
 *
 * @param inputRows the rows that reach its first step: for a scan, those that pass its filters and join filters
 * @param stepRows the rows that each step emits
 * @param nanos its time on one thread, without that of the stages that it reads
 */
public record StageEstimate(long inputRows, List<Long> stepRows, long nanos, long spilledBytes) {
    /** The rows that the stage emits. */
    public long rows() {
        return stepRows.isEmpty() ? inputRows : stepRows.get(stepRows.size() - 1);
    }
}
