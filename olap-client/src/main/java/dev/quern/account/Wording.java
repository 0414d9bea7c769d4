package dev.quern.account;

/** What the log needs to know of SQL. Thread-safe. */
public interface Wording {
    /**
     * What the log keeps of a statement.
     *
     * @param text without secrets, and of bounded length
     */
    record Kept(String text, long fingerprint, boolean hidesSecret) {}

    /**
     * Takes any text, valid or not.
     *
     * @param understood whether the statement is known to be valid, so that its secrets can only be in literals
     */
    Kept keep(String statement, boolean understood);

    /** What statements with the same fingerprint have in common. */
    String shape(String keptText);
}
