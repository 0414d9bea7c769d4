package dev.quern.session;

import dev.quern.access.User;
import dev.quern.operator.JobMetrics;
import dev.quern.sql.Statement;
import dev.quern.sql.Statement.Located;
import dev.quern.statement.Listing;
import dev.quern.statement.Outcome;
import dev.quern.statement.ResultSink;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The settings of one connection, and the statements that set and show them. */
final class SessionSettings {
    private final GlobalSettings global;
    private final Settings initial;
    private final SettingRights rights;
    private Settings current;

    /** RESET goes back to the values that it starts with. */
    SessionSettings(GlobalSettings global, Consumer<String> notices, Supplier<User> user) {
        this.global = global;
        this.initial = global.forNewConnection(notices);
        this.rights = new SettingRights(initial, user);
        this.current = initial;
    }

    Settings current() {
        return rights.confine(current);
    }

    /** Returns null if the statement is not about settings. */
    @Nullable
    Outcome run(Statement statement, ResultSink sink) {
        int rows = 0;
        String message = "";
        if (statement instanceof Statement.SetSetting set) {
            message = set(set, sink);
        } else if (statement instanceof Statement.ResetSettings) {
            current = initial;
        } else if (statement instanceof Statement.ShowSetting show) {
            Setting<?> setting = find(show.setting());
            rights.checkShow(setting, show.global());
            Listing listing = Listing.ofText(setting.name());
            listing.addText((show.global() ? global.current(sink::notice) : current()).text(setting));
            rows = listing.sendTo(sink);
        } else if (statement instanceof Statement.ShowSettings) {
            Listing listing = Listing.ofText("name", "setting", "description");
            Settings.all().stream()
                    .filter(rights::shows)
                    .forEach(
                            setting -> listing.addText(setting.name(), current().text(setting), setting.description()));
            rows = listing.sendTo(sink);
        } else {
            return null;
        }
        return new Outcome(rows, message, new JobMetrics());
    }

    private String set(Statement.SetSetting set, ResultSink sink) {
        Setting<?> setting = find(set.setting());
        String value = set.value();
        String message = "";
        try {
            rights.checkSet(setting, value, set.global());
            if (setting.equals(Settings.QUERY_LOG_SIZE)) {
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "query_log_size is fixed at start-up; give it with --set or in conf/quern.properties");
            } else if (set.global()) {
                message = global.set(setting, value);
            } else {
                current = value == null ? current.withThatOf(initial, setting) : current.with(setting, value);
            }
        } catch (QuernException failure) {
            throw failure.at(set.setting().position());
        }
        Settings startUp = global.atStartUp();
        if (value != null
                && setting.equals(Settings.MEMORY_LIMIT)
                && Settings.MEMORY_LIMIT.parse(value) > startUp.get(Settings.MEMORY_LIMIT)) {
            sink.notice("statements still get at most %s, the memory_limit at start-up"
                    .formatted(startUp.text(Settings.MEMORY_LIMIT)));
        }
        return message;
    }

    private static Setting<?> find(Located<String> name) {
        try {
            return Settings.named(name.name());
        } catch (QuernException failure) {
            throw failure.at(name.position());
        }
    }
}
