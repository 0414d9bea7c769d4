package dev.quern.session;

import dev.quern.sql.NameLists;
import dev.quern.table.TableName;
import dev.quern.type.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * PostgreSQL's settings that drivers and tools send or ask for. Each takes only the values under which Quern does what
 * PostgreSQL would, so that a client is refused rather than misled.
 */
final class ClientSettings {
    private static final int MAX_NAME_CHARACTERS = 63;
    private static final List<Setting<?>> ALL = new ArrayList<>();
    private static final List<String> FIXED = new ArrayList<>();

    static final Setting<List<String>> SEARCH_PATH = define(
            "search_path",
            List.of(TableName.DEFAULT_SCHEMA),
            new Syntax<>("a list of schemas", NameLists::parse, NameLists::print),
            "The schemas in which a name without one is looked for. New tables go in the first that exists.");
    static final Setting<String> APPLICATION_NAME = define(
            "application_name",
            "",
            new Syntax<>("any text", text -> Optional.of(printable(text)), Function.identity()),
            "What the client calls itself.");
    static final Setting<String> CLIENT_MIN_MESSAGES = define(
            "client_min_messages",
            "notice",
            Syntax.oneOf(
                    "debug5", "debug4", "debug3", "debug2", "debug1", "debug", "log", "notice", "warning", "error"),
            "At warning or error, the client is sent no notices; at log or debug, also what each statement did.");
    static final Setting<String> CLIENT_ENCODING = define(
            "client_encoding",
            "UTF8",
            new Syntax<>("UTF8", ClientSettings::encoding, Function.identity()),
            "The encoding of the client's text. It is never converted.");
    static final Setting<String> DATE_STYLE = define(
            "DateStyle",
            "ISO, MDY",
            new Syntax<>("ISO, with MDY, DMY or YMD", ClientSettings::dateStyle, Function.identity()),
            "Dates are written the ISO way. The order plays no part, as an ambiguous date is refused.");
    static final Setting<String> INTERVAL_STYLE = choice("IntervalStyle", "How intervals are written.", "postgres");
    static final Setting<Boolean> STANDARD_CONFORMING_STRINGS =
            always("standard_conforming_strings", true, "A backslash escapes only in E'...'.");

    static final Setting<String> SERVER_VERSION =
            fixed("server_version", "15.0 (Quern)", "The version of PostgreSQL whose dialect Quern speaks.");
    static final Setting<String> SERVER_ENCODING = fixed("server_encoding", "UTF8", "The encoding of stored text.");
    static final Setting<String> INTEGER_DATETIMES = fixed("integer_datetimes", "on", "Times count microseconds.");
    static final Setting<String> IN_HOT_STANDBY = fixed("in_hot_standby", "off", "The server is no replica.");

    /** The connection supplies the value of this and of the next. */
    static final Setting<String> IS_SUPERUSER = fixed("is_superuser", "off", "Whether the user is an admin.");

    static final Setting<String> SESSION_AUTHORIZATION = fixed("session_authorization", "", "The user's name.");

    static {
        fixed("server_version_num", "150000", "The same version, as a number.");
        fixed("lc_collate", "C", "Text is ordered by its bytes.");
        fixed("lc_ctype", "C.UTF-8", "Letters and their cases are Unicode's.");
        fixed("max_identifier_length", "63", "The length of name that tools may count on.");
        fixed("max_index_keys", "32", "The columns of a key that tools may count on.");
        choice("bytea_output", "How BYTEA is written.", "hex");
        choice("extra_float_digits", "Floats are written in the fewest digits that are exact.", "1", "2", "3");
        choice("password_encryption", "How passwords are stored.", "scram-sha-256");
        choice("role", "A connection keeps the role of its user.", "none");
        always("array_nulls", true, "NULL in an array's text is a null element.");
        always("transform_null_equals", false, "x = NULL is NULL.");
        for (String locale : List.of("lc_messages", "lc_monetary", "lc_numeric", "lc_time")) {
            define(
                    locale,
                    "C",
                    new Syntax<>(
                            "C, POSIX or en_US",
                            text -> Optional.of(text).filter(name -> name.matches("(?i)(C|POSIX|en_US)(\\.utf-?8)?")),
                            Function.identity()),
                    "Messages and formats are in English.");
        }
        define("check_function_bodies", true, Syntax.onOrOff(), "No effect, as there is no CREATE FUNCTION.");
        define("escape_string_warning", false, Syntax.onOrOff(), "No effect, as strings conform to the standard.");
        define("jit", false, Syntax.onOrOff(), "No effect, as queries are not compiled.");
        define("row_security", true, Syntax.onOrOff(), "No effect, as there are no row policies.");
        define(
                "lock_timeout",
                Duration.ZERO,
                Syntax.duration(TimeUnit.MILLISECONDS),
                "No effect, as no statement waits for a lock.");
        choice(
                "synchronous_commit",
                "No effect, as a commit is always durable before it answers.",
                "on",
                "off",
                "local",
                "remote_write",
                "remote_apply");
        choice("idle_in_transaction_session_timeout", "Only the server's own idle limit ends a connection.", "0");
    }

    private ClientSettings() {}

    static List<Setting<?>> all() {
        return ALL;
    }

    static boolean has(Setting<?> setting) {
        return ALL.stream().anyMatch(own -> own.name().equals(setting.name()));
    }

    /** Whether it only describes the server, and cannot be set. */
    static boolean isFixed(Setting<?> setting) {
        return FIXED.contains(setting.name());
    }

    private static <T> Setting<T> define(String name, T defaultValue, Syntax<T> syntax, String description) {
        Setting<T> setting = new Setting<>(name, defaultValue, syntax, description);
        ALL.add(setting);
        return setting;
    }

    /** The first is the default. */
    private static Setting<String> choice(String name, String description, String... choices) {
        return define(name, choices[0], Syntax.oneOf(choices), description);
    }

    private static Setting<Boolean> always(String name, boolean value, String description) {
        Syntax<Boolean> either = Syntax.onOrOff();
        return define(
                name,
                value,
                new Syntax<>(
                        "only " + either.printer().apply(value),
                        text -> either.parser().apply(text).filter(given -> given == value),
                        either.printer()),
                description);
    }

    private static Setting<String> fixed(String name, String value, String description) {
        Setting<String> setting = define(
                name, value, new Syntax<>("no other", text -> Optional.empty(), Function.identity()), description);
        FIXED.add(name);
        return setting;
    }

    /** As PostgreSQL keeps it, so that it is safe to show anywhere. */
    private static String printable(String text) {
        return text.substring(0, Math.min(text.length(), MAX_NAME_CHARACTERS)).replaceAll("[^ -~]", "?");
    }

    /** SQL_ASCII asks for no conversion, which is what it gets. */
    private static Optional<String> encoding(String text) {
        return switch (Names.fold(text).replaceAll("[^a-z0-9]", "")) {
            case "utf8", "unicode" -> Optional.of("UTF8");
            case "sqlascii" -> Optional.of("SQL_ASCII");
            default -> Optional.empty();
        };
    }

    private static Optional<String> dateStyle(String text) {
        String order = "MDY";
        for (String word : text.toUpperCase(Locale.ROOT).split("\\s*,\\s*", -1)) {
            switch (word) {
                case "ISO" -> {}
                case "MDY", "US", "NONEURO", "NONEUROPEAN" -> order = "MDY";
                case "DMY", "EURO", "EUROPEAN" -> order = "DMY";
                case "YMD" -> order = "YMD";
                default -> {
                    return Optional.empty();
                }
            }
        }
        return Optional.of("ISO, " + order);
    }
}
