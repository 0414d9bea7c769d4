package dev.quern.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Parses a command line into the global options and one command. */
final class Arguments {
    /** In the order of the help. */
    private static final Map<String, Class<? extends Subcommand>> COMMANDS = new LinkedHashMap<>();

    static {
        COMMANDS.put("demo", DemoCommand.class);
        COMMANDS.put("load", LoadCommand.class);
        COMMANDS.put("ingest", IngestCommand.class);
        COMMANDS.put("attach", AttachCommand.class);
        COMMANDS.put("sql", SqlCommand.class);
        COMMANDS.put("check", CheckCommand.class);
        COMMANDS.put("serve", ServeCommand.class);
    }

    private Arguments() {}

    static ParseResult parse(GlobalOptions options, String... arguments) {
        CommandLine parser = new CommandLine(options);
        // Reading a command's annotations is slow, so the others are left out where it is plain which one is meant.
        String first = arguments.length > 0 ? arguments[0] : "";
        for (Map.Entry<String, Class<? extends Subcommand>> command : COMMANDS.entrySet()) {
            if (command.getKey().equals(first) || !COMMANDS.containsKey(first)) {
                parser.addSubcommand(command.getKey(), command.getValue());
            }
        }
        parser.setExpandAtFiles(false).setOverwrittenOptionsAllowed(true).setCaseInsensitiveEnumValuesAllowed(true);
        CommandLine sql = parser.getSubcommands().get("sql");
        if (sql != null) {
            // SQL may start with a comment. SqlCommand tells that from a mistyped option.
            sql.setUnmatchedOptionsArePositionalParams(true);
        }
        return parser.parseArgs(arguments);
    }
}
