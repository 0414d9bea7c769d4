package dev.quern.session;

import dev.quern.catalog.SessionView;
import dev.quern.sql.Statement;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connection as one statement sees it, with the changes that the statement's calls of set_config will make. */
final class StatementView implements SessionView {
    private final SessionState state;
    private final SessionSettings settings;
    private final int processId;
    private final List<String> searchPath;
    private final List<Change> changes = new ArrayList<>(0);

    private record Change(String name, @Nullable String value, boolean local) {}

    StatementView(SessionState state, SessionSettings settings, int processId) {
        this.state = state;
        this.settings = settings;
        this.processId = processId;
        this.searchPath = settings.current().get(ClientSettings.SEARCH_PATH);
    }

    @Override
    public List<String> searchPath() {
        return searchPath;
    }

    @Override
    public List<CursorRow> cursors() {
        return state.portals().rows();
    }

    @Override
    public Map<String, String> preparedStatements() {
        return state.statements().texts();
    }

    @Override
    public int processId() {
        return processId;
    }

    @Override
    public List<SettingRow> settings() {
        return state.settingRows();
    }

    @Override
    public String setting(String name) {
        return afterChanges(() -> state.show(Names.ofSetting(name)));
    }

    @Override
    public String changeSetting(String name, @Nullable String value, boolean local) {
        if (TransactionModes.isMode(Names.fold(name))) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED, "set_config cannot change %s. Use SET TRANSACTION.".formatted(name));
        }
        changes.add(new Change(Names.ofSetting(name), value, local));
        return setting(name);
    }

    /** Makes the changes on trial, so that they are checked and read exactly as they will be. */
    private String afterChanges(Supplier<String> reading) {
        Runnable undo = settings.mark();
        try {
            changes.forEach(change -> settings.change(change.name(), change.value(), change.local()));
            return reading.get();
        } finally {
            undo.run();
        }
    }

    void check(Statement statement) {
        if (!changes.isEmpty() && !(statement instanceof Statement.Query)) {
            throw new QuernException(ErrorCode.NOT_SUPPORTED, "set_config can be called only by a plain SELECT.");
        }
    }

    /** With no row, no call was reached. */
    void finish(long rows) {
        if (rows > 0) {
            changes.forEach(change -> state.change(change.name(), change.value(), change.local()));
        }
    }
}
