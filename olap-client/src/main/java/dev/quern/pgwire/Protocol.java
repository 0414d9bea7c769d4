package dev.quern.pgwire;

import dev.quern.access.Login;
import dev.quern.access.Users;
import dev.quern.file.DaemonThreads;
import dev.quern.session.BugLog;
import dev.quern.session.Engine;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The conversations of all of a server's clients. Thread-safe. */
public final class Protocol implements AutoCloseable {
    private static final long WATCH_MILLIS = 250;
    private static final Duration CLOSING_TIME = Duration.ofSeconds(2);

    private final Engine engine;
    private final Limits limits;
    private final @Nullable SSLContext tls;
    private final boolean tlsRequired;

    private final Set<Conversation> conversations = ConcurrentHashMap.newKeySet();
    private final AtomicInteger loggedIn = new AtomicInteger();
    private final LongAdder logins = new LongAdder();
    private final LongAdder failedLogins = new LongAdder();
    private final LongAdder refusals = new LongAdder();
    private final LongAdder sentBytes = new LongAdder();

    private final ScheduledExecutorService watch =
            Executors.newSingleThreadScheduledExecutor(new DaemonThreads("quern-client-watch"));

    /** A probe reads from a client, and so must not hold up the watch over the others. */
    private final ExecutorService probes = Executors.newCachedThreadPool(new DaemonThreads("quern-client-watch"));

    private volatile boolean draining;

    /**
     * Totals since the start, but for the first two.
     *
     * @param connections logged in now
     * @param busy those of them that are running a statement
     * @param refusals for want of room
     */
    public record Counts(int connections, int busy, long logins, long failedLogins, long refusals, long sentBytes) {}

    /**
     * @param tls offered to clients that ask, if there is one
     * @param tlsRequired whether those that do not ask are refused
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Each round catches its own failures.
    public Protocol(Engine engine, Limits limits, @Nullable SSLContext tls, boolean tlsRequired) {
        this.engine = engine;
        this.limits = limits;
        this.tls = tls;
        this.tlsRequired = tlsRequired;
        watch.scheduleWithFixedDelay(this::watchAll, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Holds one client's conversation on the calling thread, and then closes the socket. Never throws. */
    public void serve(Socket socket) {
        Link link = new Link(socket, sentBytes);
        try {
            Conversation conversation = new Conversation(this, link);
            conversations.add(conversation);
            try {
                if (!watch.isShutdown()) {
                    conversation.run();
                }
            } finally {
                conversations.remove(conversation);
            }
        } catch (RuntimeException | Error failure) {
            BugLog.add(failure);
        } finally {
            link.abort();
        }
    }

    /** Tells a client that there is no room even to hear it, and closes the socket. Does not block. */
    public void refuse(Socket socket) {
        Reports.turnAway(new Link(socket, sentBytes), full());
    }

    /**
     * Makes room for a newcomer, so that sockets which never log in keep nobody out. Of the address that has most such
     * sockets, the oldest goes. False if there is none. Does not block.
     */
    public boolean displaceOne() {
        return conversations.stream()
                .filter(Conversation::isLoggingIn)
                .collect(Collectors.groupingBy(Conversation::client))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .map(crowd -> Collections.min(crowd, Comparator.comparingLong(Conversation::arrivedNanos)))
                .map(oldest -> oldest.displace(full()))
                .orElse(false);
    }

    /** Lets nobody log in, and ends each conversation as soon as it is idle outside a transaction. */
    public void drain() {
        draining = true;
    }

    /** Whether nobody is logged in. */
    public boolean idle() {
        return loggedIn.get() == 0;
    }

    public Counts counts() {
        int busy = (int) conversations.stream().filter(Conversation::isBusy).count();
        return new Counts(loggedIn.get(), busy, logins.sum(), failedLogins.sum(), refusals.sum(), sentBytes.sum());
    }

    /** Cancels what is running and ends every conversation. It waits a moment for them to tell their clients. */
    @Override
    public void close() {
        drain();
        watch.shutdownNow();

        endAll(Conversation::terminate);
        // Those that were blocked on their sockets have yet to roll back.
        endAll(Conversation::abort);
        probes.shutdown();
    }

    private void endAll(Consumer<Conversation> ending) {
        long since = System.nanoTime();
        do {
            conversations.forEach(ending);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        } while (!idle() && !Limits.isPast(CLOSING_TIME, since));
    }

    Engine engine() {
        return engine;
    }

    Limits limits() {
        return limits;
    }

    @Nullable
    SSLContext tls() {
        return tls;
    }

    boolean tlsRequired() {
        return tlsRequired;
    }

    boolean isDraining() {
        return draining;
    }

    /** Takes a place for a client that has proved who it is, to be given back by {@link #leave}. */
    void admit() {
        if (draining) {
            throw new Hangup(ErrorCode.NOT_ACCEPTING, "the server is shutting down");
        }
        int max = limits.maxConnections();
        if (loggedIn.getAndUpdate(count -> Math.min(max, count + 1)) == max) {
            throw full();
        }
        logins.increment();
    }

    void leave() {
        loggedIn.decrementAndGet();
    }

    /** A stranger is not told what is wrong with the server's files. */
    Login login(String user) {
        try {
            return engine.users().login(user);
        } catch (QuernException failure) {
            throw hangup(Users.hidden(failure));
        }
    }

    /** Holds a verdict back if the client has been guessing. */
    void judge(InetAddress client, String user, boolean right) {
        try {
            engine.users().brake().judge(client, user, right);
        } catch (QuernException refused) {
            throw hangup(refused);
        }
    }

    private static Hangup hangup(QuernException failure) {
        return new Hangup(failure.code(), String.valueOf(failure.getMessage()));
    }

    Hangup wrongPassword(String user) {
        failedLogins.increment();
        return new Hangup(ErrorCode.WRONG_PASSWORD, "password authentication failed for user \"%s\"".formatted(user));
    }

    /** A wrong key does nothing, and gets no answer. */
    void cancel(int processId, int secret) {
        conversations.forEach(conversation -> conversation.cancelIfKeyIs(processId, secret));
    }

    private Hangup full() {
        refusals.increment();
        return new Hangup(
                ErrorCode.TOO_MANY_CONNECTIONS,
                "too many connections: the server's limit is " + limits.maxConnections());
    }

    private void watchAll() {
        for (Conversation conversation : conversations) {
            try {
                conversation.watch(probes);
            } catch (RuntimeException | OutOfMemoryError failure) {
                // A round that throws would be the last, and the next may well succeed.
            }
        }
    }
}
