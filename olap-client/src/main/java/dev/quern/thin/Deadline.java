package dev.quern.thin;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Closes a link unless it is lifted in time. A Unix socket has no timeout of its own. */
final class Deadline implements Runnable {
    private final Link link;
    private final Duration limit;
    private final CountDownLatch lifted = new CountDownLatch(1);
    private final AtomicBoolean pending = new AtomicBoolean(true);

    private Deadline(Link link, Duration limit) {
        this.link = link;
        this.limit = limit;
    }

    static Deadline start(Link link, Duration limit) {
        Deadline deadline = new Deadline(link, limit);
        Thread thread = new Thread(deadline, "quern-deadline");
        thread.setDaemon(true);
        thread.start();
        return deadline;
    }

    @Override
    public void run() {
        try {
            lifted.await(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        if (pending.getAndSet(false)) {
            link.close();
        }
    }

    /** Returns whether this call was in time, in which case the link stays open. */
    boolean lift() {
        boolean inTime = pending.getAndSet(false);
        lifted.countDown();
        return inTime;
    }
}
