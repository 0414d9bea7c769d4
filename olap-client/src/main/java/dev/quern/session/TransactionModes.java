package dev.quern.session;

import dev.quern.sql.TransactionCommand;
import dev.quern.table.Transaction;
import java.util.List;
import java.util.Map;

/** How a transaction runs, with the names that the settings give its parts. Nothing waits, so DEFERRABLE changes nothing. */
record TransactionModes(String isolation, boolean readOnly, boolean deferrable) {
    /** Before the name of a mode, it makes that of the setting with its default. */
    static final String DEFAULT = "default_";

    static TransactionModes defaults(Settings settings) {
        return new TransactionModes(
                settings.get(Settings.DEFAULT_ISOLATION),
                settings.get(Settings.DEFAULT_READ_ONLY),
                settings.get(Settings.DEFAULT_DEFERRABLE));
    }

    static boolean isMode(String setting) {
        return setting.equals(TransactionCommand.ISOLATION)
                || setting.equals(TransactionCommand.READ_ONLY)
                || setting.equals(TransactionCommand.DEFERRABLE);
    }

    /** With some modes changed, by their names. */
    TransactionModes with(Map<String, String> changed) {
        Settings settings = Settings.DEFAULTS;
        for (Map<String, String> modes : List.of(texts(), changed)) {
            for (Map.Entry<String, String> mode : modes.entrySet()) {
                settings = settings.with(Settings.named(DEFAULT + mode.getKey()), mode.getValue());
            }
        }
        return defaults(settings);
    }

    Map<String, String> texts() {
        return Map.of(
                TransactionCommand.ISOLATION, isolation,
                TransactionCommand.READ_ONLY, readOnly ? "on" : "off",
                TransactionCommand.DEFERRABLE, deferrable ? "on" : "off");
    }

    /** As in PostgreSQL, nothing uncommitted is ever read. */
    Transaction.Isolation level() {
        return switch (isolation) {
            case "serializable" -> Transaction.Isolation.SERIALIZABLE;
            case "repeatable read" -> Transaction.Isolation.REPEATABLE_READ;
            default -> Transaction.Isolation.READ_COMMITTED;
        };
    }
}
