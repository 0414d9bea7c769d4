package dev.quern.session;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps one connection from starving the writers that it conflicts with. Whoever commits is the first to start on the
 * new snapshot, and so would win again and again, unless it steps back for about as long as a run takes.
 */
final class Courtesy {
    /** After this many writes without a conflict, the others have gone. */
    private static final int WRITES_AFTER_CONFLICT = 8;

    private static final long MAX_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private int owed;

    void conflicted() {
        owed = WRITES_AFTER_CONFLICT;
    }

    void wrote(long runNanos) {
        if (owed > 0) {
            owed--;
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(1 + Math.min(MAX_PAUSE_NANOS, 2 * runNanos)));
        }
    }
}
