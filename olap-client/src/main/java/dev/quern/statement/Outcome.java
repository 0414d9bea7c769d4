package dev.quern.statement;

import dev.quern.operator.JobMetrics;

/**
 * How a statement ended, when it did not fail.
 *
 * @param rowCount the rows returned or written
 * @param message what was done, such as "3 rows inserted"; empty if the result speaks for itself
 * @param tag the same in PostgreSQL's words, such as "INSERT 0 3"; if it is left empty, the connection supplies it
 */
public record Outcome(long rowCount, String message, JobMetrics metrics, String tag) {
    public Outcome(long rowCount, String message, JobMetrics metrics) {
        this(rowCount, message, metrics, "");
    }

    public Outcome tagged(String other) {
        return new Outcome(rowCount, message, metrics, other);
    }
}
