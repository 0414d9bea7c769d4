package dev.quern.statement;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Decides whether one statement or load runs again after a WRITE_CONFLICT, and paces it. */
public final class Reruns {
    /** Against writers of the same rows that never rest, most runs lose. */
    static final int MAX_RUNS = 300;

    /** Slow work gets at least this many runs, and more only while its patience lasts. */
    static final int MIN_RUNS = 10;

    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final long PAUSE_STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long MAX_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final long patienceNanos;
    private final long start = System.nanoTime();
    private int runs;

    public Reruns() {
        this(PATIENCE);
    }

    Reruns(Duration patience) {
        patienceNanos = patience.toNanos();
    }

    /** Returns when it is time for the next run. Throws if the failure is no conflict, or one too many. */
    public void await(QuernException failure) {
        if (failure.code() != ErrorCode.WRITE_CONFLICT) {
            throw failure;
        } else if (++runs >= MAX_RUNS || (runs >= MIN_RUNS && System.nanoTime() - start > patienceNanos)) {
            throw new QuernException(
                    ErrorCode.WRITE_CONFLICT,
                    "gave up after %d runs, each of which conflicted with another write. In the last, %s"
                            .formatted(runs, failure.getMessage()),
                    failure);
        }
        // Chance parts the writers that would otherwise meet again.
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(Math.min(MAX_PAUSE_NANOS, runs * PAUSE_STEP_NANOS)));
    }
}
