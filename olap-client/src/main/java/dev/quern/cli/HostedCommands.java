package dev.quern.cli;

import dev.quern.file.Folders;
import dev.quern.file.WorkingFolder;
import dev.quern.session.Engine;
import dev.quern.thin.Caller;
import dev.quern.thin.Host;
import dev.quern.thin.Offer;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs thin clients' commands on a server's engine, through the same code as a process of their own would. */
final class HostedCommands implements Host {
    private final Engine engine;

    HostedCommands(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Command accept(Offer offer, Caller caller) throws Declined {
        Properties properties = new Properties();
        properties.putAll(offer.properties());
        Console console = new Console(caller.in(), caller.out(), caller.err(), offer.environment(), properties);
        GlobalOptions options = new GlobalOptions();
        Invocation invocation = new Invocation(console, options);
        WorkingFolder folder = new WorkingFolder(Path.of(offer.folder()), offer.pid());
        ParseResult parsed;
        try {
            parsed = Arguments.parse(options, offer.arguments().toArray(String[]::new));
            Optional<String> obstacle = folder.during(() -> obstacle(parsed, options, invocation));
            if (obstacle.isPresent()) {
                throw new Declined(obstacle.get());
            }
            invocation.borrow(engine);
        } catch (ParameterException | QuernException mistake) {
            throw new Declined(String.valueOf(mistake.getMessage()));
        }
        return new Command() {
            @Override
            public int run() {
                return folder.during(() -> Main.run(invocation, () -> parsed));
            }

            @Override
            public void stop() {
                invocation.stop();
            }
        };
    }

    private Optional<String> obstacle(ParseResult parsed, GlobalOptions options, Invocation invocation) {
        String warehouse = engine.warehouse().location();
        if (!Folders.locate(invocation.warehouse()).equals(warehouse)) {
            return Optional.of("a server has another warehouse, " + warehouse);
        } else if (options.verbose) {
            return Optional.of("--verbose shows the logs of a process");
        }
        return parsed.hasSubcommand() && parsed.subcommand().commandSpec().userObject() instanceof Subcommand command
                ? command.needsOwnProcess(invocation.console())
                : Optional.of("no command is named");
    }
}
