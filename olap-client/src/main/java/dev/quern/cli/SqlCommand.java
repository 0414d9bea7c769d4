package dev.quern.cli;

import dev.quern.output.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "sql",
        description = {
            "Run SQL statements, or open the shell.",
            "With no statements and no file, reads standard input, or opens the shell if that is a terminal."
        },
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  quern sql \"SELECT count(*) FROM demo.lineorder\" --timing",
            "  quern sql -f report.sql --format csv > report.csv",
            "  quern sql --set timezone=Europe/Oslo",
            "  quern sql --connect postgresql://ada@bi.example.com"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the specification.
final class SqlCommand implements Subcommand {
    /** SQL that starts with a dash starts with a comment, which has a space in it or a line after it. */
    private static final Pattern OPTION = Pattern.compile("-[^\\s=]*(=[^\\r\\n]*)?");

    private static final Pattern OWN_FILE = Pattern.compile("(^|')/(dev|proc)/");

    /** In the order given. Empty stands for standard input. */
    private final List<Supplier<Optional<Source>>> inputs = new ArrayList<>();

    /** Whether an argument names a device or a descriptor, which another process may be unable to open. */
    private boolean namesOwnFile;

    private @Nullable RemoteAddress remote;

    @Spec
    CommandSpec specification;

    @Option(names = "--format", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: table.")
    Format format = Format.TABLE;

    @Option(names = "--timing", description = "Print each statement's time to standard error.")
    boolean timing;

    @Option(names = "--keep-going", description = "Go on after a statement fails. The exit status is still 1.")
    boolean keepGoing;

    @Option(
            names = "--connect",
            paramLabel = "URL",
            description =
                    "Use a remote server: postgresql://[USER@]HOST[:PORT]. The password comes from QUERN_PASSWORD, ~/.pgpass or the terminal.")
    void connect(String url) {
        try {
            remote = RemoteAddress.parse(url);
        } catch (IllegalArgumentException mistake) {
            throw Arguments.wrongUsage(specification, String.valueOf(mistake.getMessage()));
        }
    }

    @Parameters(arity = "0..1", paramLabel = "STATEMENTS", description = "One or more, separated by semicolons.")
    void statements(String text) {
        if (OPTION.matcher(text).matches()) {
            throw Arguments.unknownOption(specification, text);
        }
        namesOwnFile |= OWN_FILE.matcher(text).find();
        inputs.add(() -> Optional.of(Source.of(text)));
    }

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Run the statements in a file; - is standard input.")
    void file(String name) {
        namesOwnFile |= OWN_FILE.matcher(name).find();
        inputs.add(() -> name.equals("-") ? Optional.empty() : Optional.of(ScriptReader.file(name)));
    }

    @Override
    public Optional<String> needsOwnProcess(Console console) {
        if (remote != null) {
            return Optional.of("--connect names another server");
        } else if (inputs.isEmpty() && console.inIsTerminal()) {
            return Optional.of("the shell needs the terminal");
        }
        return namesOwnFile ? Optional.of("the command names a file under /dev or /proc") : Optional.empty();
    }

    @Override
    public int run(Invocation invocation) {
        if (remote != null) {
            if (invocation.givenWarehouse().isPresent()) {
                throw Arguments.wrongUsage(specification, "choose only one of --connect and --warehouse");
            }
            invocation.connect(remote);
        }
        ScriptRunner runner = new ScriptRunner(invocation);
        runner.format = format;
        runner.timing = timing;
        if (inputs.isEmpty() && invocation.console().inIsTerminal()) {
            return new Shell(invocation, runner).run();
        } else if (inputs.isEmpty()) {
            inputs.add(Optional::empty);
        }
        runner.keepGoing = keepGoing;
        // Every file is read first, so that a mistyped name stops the command before it has changed anything.
        for (Optional<Source> input : inputs.stream().map(Supplier::get).toList()) {
            boolean goOn = input.isPresent()
                    ? runner.run(input.get())
                    : ScriptReader.stream(invocation.console().in(), runner::run);
            if (!goOn) {
                break;
            }
        }
        return runner.failed() ? Main.FAILED : Main.OK;
    }
}
