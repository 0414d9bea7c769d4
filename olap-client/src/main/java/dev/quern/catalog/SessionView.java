package dev.quern.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one statement sees of its connection. */
public interface SessionView {
    /**
     * A row of {@code pg_settings}.
     *
     * @param resetValue what RESET would bring back
     */
    record SettingRow(String name, String value, String resetValue, String description) {}

    /** A row of {@code pg_cursors}. */
    record CursorRow(String name, String statement, boolean held, boolean scrolls) {}

    List<CursorRow> cursors();

    /** The text of each prepared statement, by its name. */
    Map<String, String> preparedStatements();

    /** As it was set: it may name {@code $user}, and schemas that do not exist. */
    List<String> searchPath();

    int processId();

    /** Those that the user may see, by name. */
    List<SettingRow> settings();

    /** As SHOW gives it, and fails as SHOW does. */
    String setting(String name);

    /**
     * Checks a change as SET would, and keeps it until the statement has succeeded. Returns the new value.
     *
     * @param value null to reset it
     */
    String changeSetting(String name, @Nullable String value, boolean local);
}
