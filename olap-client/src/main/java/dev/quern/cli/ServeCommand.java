package dev.quern.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quern.server.Server;
import dev.quern.server.ServerOptions;
import dev.quern.thin.Listener;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = {
            "Serve the browser console and, over the PostgreSQL protocol, BI tools. Keep columns resident.",
            "The first start creates the user quern, with QUERN_PASSWORD or else a random password in a file. The database is named quern."
        },
        abbreviateSynopsis = true,
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  quern serve",
            "  quern serve --listen 0.0.0.0 --preload 'demo.*'",
            "  psql -h localhost -p 5439 quern quern"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the specification.
final class ServeCommand implements Subcommand {
    private static final Duration POLL = Duration.ofMillis(20);

    /** The JVM goes on ignoring one that it inherited as ignored, so nohup still works. */
    private static final List<String> STOPPING_SIGNALS = List.of("TERM", "INT", "HUP");

    @Mixin
    ServeOptions given = new ServeOptions();

    @Spec
    CommandSpec specification;

    /** A permit for each signal. */
    private final Semaphore signals = new Semaphore(0);

    @Override
    public int run(Invocation invocation) {
        Console console = invocation.console();
        ServerOptions options;
        Duration drainTime;
        try {
            options = given.parse(console);
            drainTime = given.drainTime();
        } catch (QuernException wrong) {
            throw Arguments.wrongUsage(specification, String.valueOf(wrong.getMessage()));
        }
        // Not a shutdown hook, beside which Hadoop's own would close the file systems under draining statements.
        Map<String, Object> handlersBefore = new HashMap<>();
        STOPPING_SIGNALS.forEach(name -> handlersBefore.put(name, Signals.register(name, signals::release)));
        try (Listener commands = HostedCommands.listen(invocation.engine(), console);
                Server server = new Server(invocation.engine(), options, console::tell)) {
            signals.acquireUninterruptibly();
            console.tell("Stopping. A second signal cancels what is still running.");
            drain(server, commands, drainTime, console);
        } finally {
            handlersBefore.forEach(Signals::unregister);
        }
        console.tell("Stopped.");
        return Main.OK;
    }

    private void drain(Server server, @Nullable Listener commands, Duration time, Console console) {
        long start = System.nanoTime();
        if (commands != null) {
            commands.drain();
        }
        server.drain();
        IntSupplier busy = () -> server.connections() + (commands == null ? 0 : commands.running());
        while (busy.getAsInt() > 0) {
            if (System.nanoTime() - start >= time.toNanos()
                    || Uninterruptibles.tryAcquireUninterruptibly(signals, POLL)) {
                console.tell("Ending " + Plural.count(busy.getAsInt(), "busy connection") + ".");
                return;
            }
        }
    }
}
