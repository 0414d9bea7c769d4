package dev.quern.plan;

import java.time.ZoneId;

/**
 * What a statement's expressions may depend on besides their input, fixed once so that every task agrees.
 *
 * @param timeZone an id that {@link ZoneId#of} accepts
 * @param nowMicros {@code now()}, which is the start of the transaction, since 1970-01-01 UTC
 * @param statementMicros the start of the statement
 * @param lastQueryId that of the connection's statement before this one, or -1
 */
public record QueryContext(String timeZone, long nowMicros, long statementMicros, long lastQueryId) {
    /** For a statement that is its own transaction. */
    public QueryContext(String timeZone, long nowMicros, long lastQueryId) {
        this(timeZone, nowMicros, nowMicros, lastQueryId);
    }
}
