package dev.quern.account;

/** Where a statement is in its life. The log stores these names. */
public enum QueryState {
    QUEUED,
    RUNNING,
    FINISHED,
    FAILED,
    /** By the user, or by statement_timeout. */
    CANCELLED,
    /** Its process died while it was queued or running. */
    ABANDONED;

    public boolean hasEnded() {
        return this == FINISHED || this == FAILED || this == CANCELLED;
    }
}
