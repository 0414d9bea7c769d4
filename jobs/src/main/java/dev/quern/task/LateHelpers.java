package dev.quern.task;

import dev.quern.file.DaemonThreads;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job on one thread until it has run for some time, so that a bad estimate costs little. While it is in force,
 * {@link Workers} start only the threads that it allows. Thread-safe.
 */
public final class LateHelpers {
    private static final ThreadLocal<@Nullable LateHelpers> IN_FORCE = new ThreadLocal<>();

    private final long start = System.nanoTime();
    private final long patienceNanos;
    private final IntSupplier hire;
    private int threads = 1;

    /** Loaded by the first job that may need it. */
    private static final class Clock {
        static final ScheduledThreadPoolExecutor TIMER =
                new ScheduledThreadPoolExecutor(1, new DaemonThreads("quern-helpers"));

        static {
            TIMER.setRemoveOnCancelPolicy(true);
        }

        private Clock() {}
    }

    /** {@code hire} says without waiting how many threads the job may have in all, and is asked until that is over 1. */
    public LateHelpers(long patienceNanos, IntSupplier hire) {
        this.patienceNanos = patienceNanos;
        this.hire = hire;
    }

    /** Runs a job, whose stages all start from the calling thread. */
    public <T> T around(Supplier<T> job) {
        LateHelpers outer = IN_FORCE.get();
        IN_FORCE.set(this);
        try {
            return job.get();
        } finally {
            IN_FORCE.set(outer);
        }
    }

    static @Nullable LateHelpers inForce() {
        return IN_FORCE.get();
    }

    /** How many threads the job may have now. */
    synchronized int threads() {
        if (threads == 1 && System.nanoTime() - start >= patienceNanos) {
            threads = hire.getAsInt();
        }
        return threads;
    }

    /** Runs the action whenever {@link #threads} may have grown, until the result is cancelled. */
    Future<?> remind(Runnable action) {
        return Clock.TIMER.scheduleWithFixedDelay(
                action, patienceNanos - (System.nanoTime() - start), patienceNanos, TimeUnit.NANOSECONDS);
    }
}
