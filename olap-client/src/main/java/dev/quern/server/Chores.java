package dev.quern.server;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One thread for work that no client waits for. Closing it cancels that work, and lets it remove its files. */
final class Chores implements AutoCloseable {
    private static final Duration CANCEL_INTERVAL = Duration.ofMillis(20);
    private static final int MOST_CANCELS = 500;

    private final Engine engine;
    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, Threads.named("quern-chores"));
    private volatile @Nullable Connection running;

    Chores(Engine engine) {
        this.engine = engine;
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        // A chore may ask for its next step while the server is stopping.
        thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    }

    void once(Runnable chore) {
        thread.execute(chore);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The chore must catch its own failures.
    void after(Duration pause, Runnable chore) {
        thread.schedule(chore, pause.toNanos(), TimeUnit.NANOSECONDS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each round catches its own failures.
    void every(Duration pause, Runnable chore) {
        Runnable round = () -> {
            try {
                chore.run();
            } catch (RuntimeException | Error failure) {
                // A round that throws would be the last, and a full heap can strike anywhere.
                LoggerFactory.getLogger(Chores.class).warn("a chore failed: {}", failure.toString());
            }
        };
        thread.scheduleWithFixedDelay(round, pause.toNanos(), pause.toNanos(), TimeUnit.NANOSECONDS);
    }

    boolean isClosed() {
        return thread.isShutdown();
    }

    /** For a chore: runs statements as the warehouse's owner, under the global settings of this moment. */
    <T> T connected(Function<Connection, T> work) {
        try (Connection connection = engine.connect()) {
            return cancellably(connection, work);
        }
    }

    /** For a chore that has a connection of its own. */
    <T> T cancellably(Connection connection, Function<Connection, T> work) {
        running = connection;
        try {
            if (isClosed()) {
                throw new QuernException(ErrorCode.CANCELLED, "the server is stopping");
            }
            return work.apply(connection);
        } finally {
            running = null;
        }
    }

    /** It does not interrupt the thread, since that would close files which other statements share. */
    @Override
    public void close() {
        thread.shutdown();
        for (int i = 0; i < MOST_CANCELS; i++) {
            Connection connection = running;
            if (connection != null) {
                connection.cancel();
            }
            if (Uninterruptibles.awaitTerminationUninterruptibly(thread, CANCEL_INTERVAL)) {
                return;
            }
        }
    }
}
