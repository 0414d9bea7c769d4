package dev.quern.pgwire;

import dev.quern.session.Connection;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Whether a connection is at work, and whether it has been told to stop. Thread-safe. */
final class Activity {
    private static final long IDLE = Long.MIN_VALUE;

    private final Connection connection;
    private volatile long busySince = IDLE;
    private volatile boolean cancelled;
    private volatile @Nullable Hangup ending;

    Activity(Connection connection) {
        this.connection = connection;
    }

    /** A message has come. */
    void begin() {
        if (busySince == IDLE) {
            busySince = System.nanoTime();
        }
    }

    /** All that the client asked for is done, so a request to cancel has nothing left to stop. */
    synchronized void rest() {
        busySince = IDLE;
        cancelled = false;
    }

    boolean isBusy() {
        return busySince != IDLE;
    }

    boolean hasBeenBusyFor(Duration time) {
        long since = busySince;
        return since != IDLE && Limits.isPast(time, since);
    }

    /** Stops the statement that runs or, between two of one request, the next. */
    synchronized void cancel() {
        cancelled = isBusy();
        insist();
    }

    /** Stops the statement, and then the conversation. The first reason stands. */
    synchronized void end(Hangup reason) {
        if (ending == null) {
            ending = reason;
        }
        insist();
    }

    /** A statement that was just about to start has missed being cancelled, so this is repeated. */
    synchronized void insist() {
        if (cancelled || ending != null) {
            connection.cancel();
        }
    }

    void checkAlive() {
        Hangup reason = ending;
        if (reason != null) {
            throw reason;
        }
    }

    /** Call before each statement. */
    void check() {
        checkAlive();
        if (cancelled) {
            throw new QuernException(ErrorCode.CANCELLED, "the statement was cancelled");
        }
    }
}
