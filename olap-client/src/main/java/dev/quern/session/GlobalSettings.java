package dev.quern.session;

import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The values that SET GLOBAL stores in a warehouse. They win over the defaults of a process, but not its overrides. */
final class GlobalSettings {
    private final Warehouse warehouse;
    private final Settings defaults;
    private final Settings overrides;

    GlobalSettings(Warehouse warehouse, Settings defaults, Settings overrides) {
        this.warehouse = warehouse;
        this.defaults = defaults;
        this.overrides = overrides;
    }

    /** What the process itself was started with. */
    Settings atStartUp() {
        return defaults.with(overrides);
    }

    /** For another process's command. It takes the memory that there is, unless it asks for an amount. */
    GlobalSettings forGuest(Settings guestDefaults, Settings guestOverrides) {
        Settings own = atStartUp();
        GlobalSettings guest = new GlobalSettings(
                warehouse,
                Settings.DEFAULTS.withThatOf(own, Settings.MEMORY_LIMIT).with(guestDefaults),
                guestOverrides);
        Settings wanted = guest.atStartUp();
        for (Setting<Long> fixed : List.of(Settings.MEMORY_LIMIT, Settings.QUERY_LOG_SIZE)) {
            if (!wanted.get(fixed).equals(own.get(fixed))) {
                throw new QuernException(ErrorCode.NOT_SUPPORTED, "the server differs in " + fixed.name());
            }
        }
        if (!wanted.hadoopProperties().equals(own.hadoopProperties())) {
            throw new QuernException(ErrorCode.NOT_SUPPORTED, "the server differs in Hadoop properties");
        }
        return guest;
    }

    Settings forNewConnection(Consumer<String> notices) {
        return current(notices).with(overrides);
    }

    /** A value that this process cannot take, such as more memory than it has, must not keep it from connecting. */
    Settings current(Consumer<String> notices) {
        Settings settings = defaults;
        for (Map.Entry<String, String> stored : warehouse.settings().entrySet()) {
            try {
                settings = settings.with(Settings.named(stored.getKey()), stored.getValue());
            } catch (QuernException unusable) {
                notices.accept("a global setting is ignored: " + unusable.getMessage());
            }
        }
        return settings;
    }

    /** Stores the value or, if it is null, forgets the stored one. Returns what was done, in words. */
    String set(Setting<?> setting, @Nullable String value) {
        if (Settings.isHadoopProperty(setting.name())) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "a Hadoop property cannot be global; put %s in conf/quern.properties or a site file"
                            .formatted(setting.name()));
        }
        String text = (value == null ? defaults : defaults.with(setting, value)).text(setting);
        warehouse.storeSetting(setting.name(), value == null ? null : text);
        return "%s is '%s' for new connections".formatted(setting.name(), text);
    }
}
