package dev.quern.cli;

import dev.quern.output.Format;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the plainest forms of {@code quern sql} without picocli, which takes a third of a small command's time to start.
 * It must read them as picocli does, and leaves to it all else, mistakes included.
 */
final class PlainSql {
    private static final Set<String> SWITCHES = Set.of("--timing", "--keep-going");
    private static final Set<String> OPTIONS = Set.of("--format", "--warehouse", "--set", "--file", "-f");

    /** An empty name stands for the statements. */
    private record Argument(String name, String value) {}

    private PlainSql() {}

    /** Changes the options only if it returns a command. */
    static Optional<SqlCommand> parse(GlobalOptions options, String... arguments) {
        if (arguments.length == 0 || !arguments[0].equals("sql")) {
            return Optional.empty();
        }
        List<Argument> given = new ArrayList<>();
        Set<String> switches = new HashSet<>();
        boolean hasStatements = false;
        for (int i = 1; i < arguments.length; i++) {
            String[] parts = arguments[i].split("=", 2);
            if (SWITCHES.contains(arguments[i]) && switches.add(arguments[i])) {
                given.add(new Argument(arguments[i], ""));
            } else if (OPTIONS.contains(parts[0]) && (parts.length == 2 || i + 1 < arguments.length)) {
                Argument option = new Argument(parts[0], parts.length == 2 ? parts[1] : arguments[++i]);
                if (!isPlain(option)) {
                    return Optional.empty();
                }
                given.add(option);
            } else if (!hasStatements && isPlain(new Argument("", arguments[i]))) {
                hasStatements = true;
                given.add(new Argument("", arguments[i]));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(apply(given, options));
    }

    private static boolean isPlain(Argument argument) {
        String value = argument.value();
        return !value.isBlank()
                && !value.startsWith("-")
                && switch (argument.name()) {
                    case "--format" -> format(value).isPresent();
                    case "--set" -> value.indexOf('=') > 0;
                    default -> true;
                };
    }

    private static Optional<Format> format(String name) {
        for (Format format : Format.values()) {
            if (format.toString().equals(name)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    private static SqlCommand apply(List<Argument> given, GlobalOptions options) {
        SqlCommand command = new SqlCommand();
        for (Argument argument : given) {
            switch (argument.name()) {
                case "--timing" -> command.timing = true;
                case "--keep-going" -> command.keepGoing = true;
                case "--format" -> command.format = format(argument.value()).orElseThrow();
                case "--warehouse" -> options.warehouse(argument.value());
                case "--set" -> options.set(argument.value());
                case "--file", "-f" -> command.file(argument.value());
                default -> command.statements(argument.value());
            }
        }
        return command;
    }
}
