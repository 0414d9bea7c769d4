package dev.quern.account;

import java.util.List;

/**
 * One statement, as it ended or as it stood at some moment. It holds no secret.
 *
 * @param startMicros since 1970-01-01 UTC
 * @param rows those returned or written, if it finished
 * @param error empty unless it failed or was cancelled
 */
public record QueryRecord(
        long id,
        String user,
        Client client,
        String text,
        long fingerprint,
        QueryState state,
        long startMicros,
        Times times,
        Work work,
        long rows,
        String error) {
    /**
     * Where its time went.
     *
     * @param planningNanos until its first job was ready to start, or all of its time if it had none
     */
    public record Times(long elapsedNanos, long planningNanos, long queuedNanos) {
        public long executionNanos() {
            return elapsedNanos - planningNanos - queuedNanos;
        }
    }

    /**
     * What all of its jobs did.
     *
     * @param degree the highest, or 0 if it has had no job
     * @param estimatedNanos their time on one thread, as the planner expected it
     * @param jobIds of those on Hadoop
     */
    public record Work(
            int degree,
            boolean onHadoop,
            long estimatedNanos,
            List<String> jobIds,
            long interconnectBytes,
            long spilledBytes,
            List<ScanRecord> scans) {}

    QueryRecord with(QueryState otherState, Times otherTimes) {
        return new QueryRecord(
                id, user, client, text, fingerprint, otherState, startMicros, otherTimes, work, rows, error);
    }
}
