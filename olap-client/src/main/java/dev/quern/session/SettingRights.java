package dev.quern.session;

import dev.quern.access.User;
import dev.quern.type.Names;
import java.time.Duration;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a user who is no admin may choose: those that affect only that user's statements. Any other keeps the
 * value that the connection started with, so a setting that is not named here is for admins alone.
 */
final class SettingRights {
    private static final Set<String> FREE = Set.of(
            "column_cache",
            "default_transaction_deferrable",
            "default_transaction_isolation",
            "default_transaction_read_only",
            "fastscan",
            "join_filter",
            "late_materialization",
            "parallel_degree",
            "parallel_degree_policy",
            "parallel_min_time_threshold",
            "smart_scan",
            "storage_index",
            "timezone");

    private static final Set<Setting<?>> LIMITS =
            Set.of(Settings.MEMORY_LIMIT, Settings.PARALLEL_DEGREE_LIMIT, Settings.STATEMENT_TIMEOUT);

    private record Confined(Settings chosen, Settings allowed) {}

    private final Settings initial;
    private final Supplier<User> user;
    private volatile @Nullable Confined last;

    SettingRights(Settings initial, Supplier<User> user) {
        this.initial = initial;
        this.user = user;
    }

    /**
     * The settings that count. They differ from those chosen if the user was still an admin when choosing, and in that
     * the limit on the degree binds hints and the manual policy too.
     */
    Settings confine(Settings chosen) {
        if (user.get().isAdmin()) {
            return chosen;
        }
        Confined known = last;
        if (known == null || !known.chosen().equals(chosen)) {
            Settings allowed = initial;
            for (Setting<?> setting : Settings.all()) {
                if (allows(setting, chosen.get(setting))) {
                    allowed = allowed.withThatOf(chosen, setting);
                }
            }
            Setting<?> degree = Settings.PARALLEL_DEGREE_LIMIT;
            known = new Confined(chosen, allowed.with(degree, allowed.text(degree)));
            last = known;
        }
        return known.allowed();
    }

    /** A null value is a RESET. */
    void checkSet(Setting<?> setting, @Nullable String value, boolean global) {
        checkShow(setting);
        if (global) {
            user.get().checkAdmin("change global settings");
        }
        if (value == null || user.get().isAdmin() || allows(setting, setting.parse(value))) {
            return;
        }
        String action = "change " + setting.name();
        if (LIMITS.contains(setting)) {
            action = "raise %s above %s".formatted(setting.name(), initial.text(setting));
        } else if (setting.equals(Settings.RUNNER)) {
            action = "choose a runner other than local";
        }
        user.get().checkAdmin(action);
    }

    /** A global value is no more secret than a connection's own, which starts as that. */
    void checkShow(Setting<?> setting) {
        if (!shows(setting)) {
            user.get().checkAdmin("see or change " + setting.name());
        }
    }

    boolean shows(Setting<?> setting) {
        return user.get().isAdmin()
                || !(Settings.isHadoopProperty(setting.name()) || setting.equals(Settings.SPILL_FOLDER));
    }

    private boolean allows(Setting<?> setting, Object value) {
        if (FREE.contains(Names.fold(setting.name()))
                || ClientSettings.has(setting)
                || value.equals(initial.get(setting))) {
            return true;
        }
        return LIMITS.contains(setting)
                ? size(value) <= size(initial.get(setting))
                : setting.equals(Settings.RUNNER) && value.equals("local");
    }

    /** A timeout of zero is none at all. */
    private static double size(Object limit) {
        if (limit instanceof Duration timeout) {
            return timeout.isZero() ? Double.POSITIVE_INFINITY : timeout.getSeconds() + timeout.getNano() / 1e9;
        }
        return ((Number) limit).doubleValue();
    }
}
