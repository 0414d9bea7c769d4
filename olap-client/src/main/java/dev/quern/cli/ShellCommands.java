package dev.quern.cli;

import dev.quern.output.Format;
import dev.quern.type.Names;
import dev.quern.type.Plural;
import java.util.Arrays;
import java.util.Map;

/** The shell's own commands, which start with a backslash and need no semicolon. */
final class ShellCommands {
    private static final Map<String, String> ALIASES = Map.of("quit", "\\q", "exit", "\\q", "help", "\\?");
    private static final String HELP = """
            \\d [TABLE]        describe a table or view, or list them
            \\dt [SCHEMA]      list the tables and views
            \\dv [SCHEMA]      list the views
            \\dn               list the schemas
            \\format FORMAT    table, csv, json, jsonl or markdown
            \\maxrows N        show tables of up to N rows whole
            \\timing [on|off]  print each statement's time
            \\?                show this help
            \\q                leave, as does Ctrl-D
            Tab completes a word. Ctrl-R searches the history.
            Ctrl-C cancels the running statement, or clears the line.
            """;

    private final Console console;
    private final ScriptRunner runner;

    ShellCommands(Console console, ScriptRunner runner) {
        this.console = console;
        this.runner = runner;
    }

    static boolean isCommand(String line) {
        return normalise(line).startsWith("\\");
    }

    private static String normalise(String line) {
        String stripped = line.strip();
        String command = stripped.endsWith(";")
                ? stripped.substring(0, stripped.length() - 1).strip()
                : stripped;
        return ALIASES.getOrDefault(Names.fold(command), command);
    }

    /** Returns false to leave the shell. */
    boolean run(String line) {
        String[] words = normalise(line).split("\\s+", 2);
        String argument = words.length > 1 ? words[1] : "";
        switch (words[0]) {
            case "\\q" -> {
                return false;
            }
            case "\\?" -> console.err().print(HELP);
            case "\\d" -> sql(argument.isEmpty() ? "SHOW TABLES" : "DESCRIBE " + argument);
            case "\\dt" -> sql(argument.isEmpty() ? "SHOW TABLES" : "SHOW TABLES FROM " + argument);
            case "\\dv" -> sql(argument.isEmpty() ? "SHOW VIEWS" : "SHOW VIEWS FROM " + argument);
            case "\\dn" -> sql("SHOW SCHEMAS");
            case "\\format" -> format(argument);
            case "\\maxrows" -> maxRows(argument);
            case "\\timing" -> timing(argument);
            default -> console.tell("There is no command " + words[0] + ". \\? lists them.");
        }
        return true;
    }

    private void sql(String statement) {
        runner.run(Source.of(statement));
    }

    private void format(String argument) {
        for (Format format : Format.values()) {
            if (Names.same(format.name(), argument)) {
                runner.format = format;
                console.tell("The format is " + format + ".");
                return;
            }
        }
        console.tell("\\format takes one of " + Arrays.toString(Format.values()) + ", not '" + argument + "'.");
    }

    private void maxRows(String argument) {
        if (argument.matches("[1-9][0-9]{0,5}")) {
            runner.maxRows = Integer.parseInt(argument);
            console.tell("Tables of up to " + Plural.count(runner.maxRows, "row") + " are shown whole.");
        } else {
            console.tell("\\maxrows takes a number from 1 to 999999, not '" + argument + "'.");
        }
    }

    private void timing(String argument) {
        if (argument.matches("(?i)|on|off")) {
            runner.timing = argument.isEmpty() ? !runner.timing : Names.same(argument, "on");
            console.tell("Timing is " + (runner.timing ? "on." : "off."));
        } else {
            console.tell("\\timing takes on or off, not '" + argument + "'.");
        }
    }
}
