package dev.quern.server;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import dev.quern.access.FirstUser;
import dev.quern.output.Units;
import dev.quern.pgwire.Protocol;
import dev.quern.session.Engine;
import dev.quern.type.QuernException;
import dev.quern.web.Site;
import dev.quern.web.Site.Page;
import dev.quern.web.WebConsole;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Serves an engine, which the caller closes after the server. Thread-safe. */
public final class Server implements AutoCloseable {
    private final Engine engine;
    private final Consumer<String> log;

    /** Closes each part that has been opened, the last first. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private final Listener listener;
    private final @Nullable HttpPort http;
    private final Protocol protocol;
    private final @Nullable WebConsole console;
    private final Chores chores;
    private volatile boolean preloading;
    private volatile boolean stopping;

    /**
     * Returns when clients are being served, though a preload may still be at work. Whatever can fail comes before the
     * warm-up, and before the warehouse gets its first user.
     *
     * @param log takes lines for whoever runs the server, from any thread
     */
    public Server(Engine engine, ServerOptions options, Consumer<String> log) {
        this.engine = engine;
        this.log = log;
        try {
            Preload preload = new Preload(engine, options.preload());
            Identity identity = identity(options);
            SSLContext tls = identity == null ? null : identity.context();
            listener = new Listener(options.address(), options.port());
            closers.push(listener::close);
            http = options.httpPort().isEmpty()
                    ? null
                    : new HttpPort(options.address(), options.httpPort().getAsInt(), options.tlsOnly() ? tls : null);
            if (http != null) {
                closers.push(http::close);
            }
            tell(FirstUser.ensure(engine.users(), options.password()));
            protocol = new Protocol(engine, options.limits(), tls, options.tlsOnly());
            closers.push(protocol::close);
            console = http != null && options.console()
                    ? new WebConsole(engine, options.limits(), hostNames(options, identity))
                    : null;
            if (console != null) {
                closers.push(console::close);
            }
            chores = new Chores(engine);
            IdleWarmUp idleWarmUp = new IdleWarmUp(engine, chores, log);
            closers.push(idleWarmUp::close);
            closers.push(chores::close);
            if (options.warmUp()) {
                warmUp();
            }
            serve(options, preload);
            if (options.warmUp()) {
                idleWarmUp.start();
            }
        } catch (RuntimeException | Error failure) {
            closers.forEach(Runnable::run);
            throw failure;
        }
    }

    private @Nullable Identity identity(ServerOptions options) {
        if (options.certificate() != null) {
            Identity given = Identity.read(options.certificate());
            if (given.expiry().isBefore(Instant.now())) {
                tell("The certificate expired at %s, so clients that verify it will not connect."
                        .formatted(given.expiry()));
            }
            return given;
        } else if (!options.tlsOnly()) {
            return null;
        }
        SelfSigned own = new SelfSigned(options.stateFolder());
        Identity made = own.identity(Instant.now());
        tell("Clients can verify the server with its self-signed certificate, " + own.certificateFile());
        return made;
    }

    private static List<String> hostNames(ServerOptions options, @Nullable Identity identity) {
        return identity == null
                ? options.hostNames()
                : Stream.concat(options.hostNames().stream(), identity.hostNames().stream())
                        .toList();
    }

    private void warmUp() {
        long start = System.nanoTime();
        try {
            tell("Warmed up on %d queries in %s.".formatted(WarmUp.run(engine), Units.time(System.nanoTime() - start)));
        } catch (IOException | QuernException failure) {
            tell("The warm-up failed, so the first queries will be slower: "
                    + QuernException.from(failure).getMessage());
        }
    }

    private void serve(ServerOptions options, Preload preload) {
        preloading = !preload.isEmpty();
        Compactor compactor = new Compactor(engine, chores, log);
        engine.machine().leaveCompactionTo(compactor);
        compactor.start();
        int maxConnections = options.limits().maxConnections();
        if (http != null) {
            Metrics metrics = new Metrics(engine, protocol, maxConnections, compactor);
            Site site = new Site(
                    Map.of("/health", this::health, "/metrics", metrics::page),
                    console,
                    options.limits().stallTime());
            closers.push(site::close);
            if (console != null) {
                metrics.add(console);
                tell("The console is at %s://%s/"
                        .formatted(http.scheme(), Addresses.toVisit(options.address(), http.port())));
            }
            http.start(site);
            tell("Health and metrics are at %1$s://%2$s/health and /metrics"
                    .formatted(http.scheme(), Addresses.text(options.address(), http.port())));
        }
        listener.accept(protocol, maxConnections, log);
        tell("Serving %s at postgresql://%s/quern%s"
                .formatted(
                        engine.warehouse().location(),
                        Addresses.text(options.address(), port()),
                        options.tlsOnly() ? "?sslmode=require" : ""));
        chores.once(() -> {
            preload.run(chores, log);
            preloading = false;
        });
    }

    private void tell(String line) {
        if (!line.isEmpty()) {
            log.accept(line);
        }
    }

    private Page health() {
        if (stopping || preloading) {
            return Page.text(HTTP_UNAVAILABLE, stopping ? "stopping" : "preloading");
        }
        try {
            engine.warehouse().schemas();
            return Page.text(HTTP_OK, "ok");
        } catch (QuernException unreadable) {
            // Its message has paths.
            return Page.text(HTTP_UNAVAILABLE, "the warehouse cannot be read");
        }
    }

    public int port() {
        return listener.port();
    }

    public OptionalInt httpPort() {
        return http == null ? OptionalInt.empty() : OptionalInt.of(http.port());
    }

    /**
     * Refuses logins, stops the work in the background, and ends each connection once it is idle outside a transaction. The
     * port stays open, so that clients can still cancel.
     */
    public void drain() {
        stopping = true;
        protocol.drain();
        if (console != null) {
            console.drain();
        }
        chores.close();
    }

    /** PostgreSQL clients, and the console's running requests and open transactions. */
    public int connections() {
        return protocol.counts().connections() + (console == null ? 0 : console.busy());
    }

    /** Cancels what is still running, and rolls back what is not committed. */
    @Override
    public synchronized void close() {
        stopping = true;
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
