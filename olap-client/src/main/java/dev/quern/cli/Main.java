package dev.quern.cli;

import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, runs the command, and turns how it ended into an exit status. */
public final class Main {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;

    private static final Set<String> NOT_YET_SUPPORTED = Set.of("report", "ask", "model");

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(Console.ofProcess(), arguments));
    }

    static int run(Console console, String... arguments) {
        return run(console, new GlobalOptions(), arguments);
    }

    /** The arguments add to the options, and override them. */
    static int run(Console console, GlobalOptions options, String... arguments) {
        return run(new Invocation(console, options), () -> Arguments.parse(options, arguments));
    }

    /** Closes the invocation. */
    static int run(Invocation invocation, Supplier<ParseResult> arguments) {
        try (invocation) {
            try {
                return dispatch(arguments.get(), invocation);
            } catch (ParameterException mistake) {
                explain(mistake, invocation.console());
                return WRONG_USAGE;
            } catch (RuntimeException | OutOfMemoryError failure) {
                invocation.report(QuernException.from(failure), List.of());
                return FAILED;
            }
        }
    }

    private static int dispatch(ParseResult root, Invocation invocation) {
        ParseResult chosen = root.hasSubcommand() ? root.subcommand() : root;
        CommandLine command = chosen.commandSpec().commandLine();
        if (!root.unmatched().isEmpty()) {
            // A request for help makes the parser lenient, but there is no help for an unknown command.
            throw new UnmatchedArgumentException(root.commandSpec().commandLine(), root.unmatched());
        } else if (root.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
            invocation.console().print(command.getUsageMessage(CommandLine.Help.Ansi.OFF));
            return OK;
        } else if (root.isVersionHelpRequested() || chosen.isVersionHelpRequested()) {
            String version = Main.class.getPackage().getImplementationVersion();
            invocation.console().print("quern " + Objects.requireNonNullElse(version, "(unpackaged)") + "\n");
            return OK;
        } else if (command.getCommand() instanceof Subcommand subcommand) {
            return subcommand.run(invocation);
        }
        invocation.console().err().print(command.getUsageMessage(CommandLine.Help.Ansi.OFF));
        return WRONG_USAGE;
    }

    private static void explain(ParameterException mistake, Console console) {
        CommandLine command = mistake.getCommandLine();
        String name = command.getCommandSpec().qualifiedName();
        String message = String.valueOf(mistake.getMessage());
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0).split("=", 2)[0];
            if (command.getParent() == null && NOT_YET_SUPPORTED.contains(word)) {
                console.tell(name + " " + word + " is not supported yet.");
                return;
            } else if (word.startsWith("-")) {
                message = "unknown option '" + word + "'."
                        + Names.suggestion(
                                word, command.getCommandSpec().optionsMap().keySet());
            } else if (command.getParent() == null) {
                message = "unknown command '" + word + "'."
                        + Names.suggestion(word, command.getSubcommands().keySet());
            }
        }
        console.tell(name + ": " + message);
        console.tell("Try '" + name + " --help'.");
    }
}
