package dev.quern.session;

/** State of a connection that follows its transactions. */
interface TransactionListener {
    /** Called at the start and at each savepoint. The result goes back to now, and may be run more than once. */
    Runnable mark();

    /** Called as a transaction ends: after a rollback's undoing, or before a commit. */
    void ending();

    /** Called before an implicit transaction commits a part of its work, which moves its files, and goes on. */
    void committingPart();
}
