package dev.quern.session;

/** Where a connection stands between statements. */
public enum TransactionStatus {
    IDLE,

    /** In a transaction. */
    OPEN,

    /** In a transaction that takes nothing but its end, or a return to a savepoint. */
    FAILED
}
