package dev.quern.sql;

import java.util.Map;

/**
 * A statement about the transaction itself.
 *
 * @param savepoint empty unless the verb takes one
 * @param chains whether AND CHAIN asks for a new transaction like the one that ends
 * @param modes the values that it gives the settings {@link #ISOLATION}, {@link #READ_ONLY} and {@link #DEFERRABLE}
 */
public record TransactionCommand(Verb verb, String savepoint, boolean chains, Map<String, String> modes) {
    public static final String ISOLATION = "transaction_isolation";
    public static final String READ_ONLY = "transaction_read_only";
    public static final String DEFERRABLE = "transaction_deferrable";

    /** Each has PostgreSQL's command tag. */
    public enum Verb {
        BEGIN("BEGIN"),
        START("START TRANSACTION"),
        COMMIT("COMMIT"),
        ROLLBACK("ROLLBACK"),
        SAVEPOINT("SAVEPOINT"),
        RELEASE("RELEASE"),
        ROLLBACK_TO("ROLLBACK"),
        SET_TRANSACTION("SET"),
        SET_CHARACTERISTICS("SET");

        private final String tag;

        Verb(String tag) {
            this.tag = tag;
        }

        public String tag() {
            return tag;
        }
    }
}
