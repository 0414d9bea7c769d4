package dev.quern.account;

import dev.quern.file.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task a few times a second on a thread of its own, and another when the process exits. The thread ends after
 * a quiet spell. While it lives, {@link #keepGoing} wakes nobody, and so costs next to nothing.
 */
final class Pulse {
    private static final Duration PERIOD = Duration.ofMillis(200);
    private static final int QUIET_BEATS = 300;

    private final BooleanSupplier task;
    private final Runnable atExit;
    private @Nullable Thread thread;
    private int quietBeats;
    private boolean stopped;

    /** @param task says whether it has more to do */
    Pulse(BooleanSupplier task, Runnable atExit) {
        this.task = task;
        this.atExit = atExit;
    }

    synchronized void keepGoing() {
        quietBeats = 0;
        if (thread == null && !stopped) {
            Thread hook = new Thread(atExit, "quern-history-exit");
            try {
                Runtime.getRuntime().addShutdownHook(hook);
            } catch (IllegalStateException exiting) {
                // The owner's close() is then the last chance to write.
            }
            thread = new DaemonThreads("quern-history").newThread(() -> beat(hook));
            thread.start();
        }
    }

    synchronized void stop() {
        stopped = true;
        LockSupport.unpark(thread);
    }

    private void beat(Thread hook) {
        do {
            LockSupport.parkNanos(PERIOD.toNanos());
        } while (goesOn(task.getAsBoolean()));
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook is running, and finds nothing left to do.
        }
    }

    private synchronized boolean goesOn(boolean busy) {
        quietBeats = busy ? 0 : quietBeats + 1;
        if (stopped || quietBeats > QUIET_BEATS) {
            thread = null;
        }
        return thread != null;
    }
}
