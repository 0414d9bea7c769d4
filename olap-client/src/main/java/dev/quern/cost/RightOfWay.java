package dev.quern.cost;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Clears cores for statements that have only just begun. The operating system shares cores evenly among threads, in slices
 * that are longer than a small query, and a Java thread's priority means nothing to it. So while a young statement is at
 * work, the threads of old ones take turns on the other cores, and on at least half of them. Thread-safe.
 */
public final class RightOfWay {
    static final long YOUTH_NANOS = 40_000_000;

    /** Keeps the cores clear while a result travels, and for the client's next statement. */
    static final long LINGER_NANOS = 3_000_000;

    /** The longest that a thread gives way at a time, which also bounds the harm if it holds a lock. */
    static final long TURN_NANOS = 10_000_000;

    private static final long NAP_NANOS = 500_000;

    /** A core whose thread has not been seen for so long is free: the thread has ended, or is blocked. */
    private static final long ABSENCE_NANOS = 1_000_000;

    private final Core[] cores;
    private final LongSupplier clock;
    private final Runnable nap;
    private final AtomicInteger youngThreads = new AtomicInteger();

    /** In order of birth. One that is blocked takes no step, so the next to begin retires it. */
    private final Queue<Pass> recent = new ConcurrentLinkedQueue<>();

    /** The young statement that was last seen at work, and when. */
    private volatile @Nullable Pass youngest;

    private volatile long youngSeen;

    /** Two threads may take one at once. One of them finds out at its next step. */
    private static final class Core {
        volatile @Nullable Thread user;
        volatile long taken;
        volatile long seen;
    }

    public RightOfWay() {
        this(Runtime.getRuntime().availableProcessors(), System::nanoTime, () -> LockSupport.parkNanos(NAP_NANOS));
    }

    RightOfWay(int cores, LongSupplier clock, Runnable nap) {
        this.cores = Stream.generate(Core::new).limit(cores).toArray(Core[]::new);
        this.clock = clock;
        this.nap = nap;
    }

    /** For a statement that begins now, on one thread. */
    public Pass begin() {
        Pass pass = new Pass();
        pass.start(1);
        return pass;
    }

    /** One statement's claim to the cores. */
    public final class Pass implements AutoCloseable {
        private final AtomicInteger counted = new AtomicInteger();
        private volatile long born;

        private Pass() {}

        /** Its youth begins anew, as when it has waited in the queue. */
        public void start(int threads) {
            born = clock.getAsLong();
            count(threads);
            seenAt(born);
            recent.add(this);
            for (Pass first = recent.peek(); first != null && born - first.born > YOUTH_NANOS; first = recent.peek()) {
                recent.remove(first);
                first.retire();
            }
        }

        /** It claims no core any more: it is old, or waits. */
        public void retire() {
            count(0);
        }

        private void count(int threads) {
            youngThreads.addAndGet(threads - counted.getAndSet(threads));
        }

        private void seenAt(long now) {
            youngSeen = now;
            youngest = this;
        }

        /** Each of its threads calls this between batches. It may pause the thread. */
        public void step() {
            boolean young = counted.get() > 0;
            if (!young && equals(youngest)) {
                return;
            }
            long now = clock.getAsLong();
            if (!young) {
                giveWay(now);
            } else if (now - born > YOUTH_NANOS) {
                retire();
            } else if (now - youngSeen > NAP_NANOS) {
                seenAt(now);
            }
        }

        @Override
        public void close() {
            if (counted.get() > 0) {
                seenAt(clock.getAsLong());
                retire();
            }
        }
    }

    private void giveWay(long since) {
        for (long now = since; now - youngSeen < LINGER_NANOS; now = clock.getAsLong()) {
            if (takeCore(now, now - since >= TURN_NANOS)) {
                return;
            }
            nap.run();
        }
    }

    private boolean takeCore(long now, boolean overdue) {
        int usable = Math.max((cores.length + 1) / 2, cores.length - Math.max(1, youngThreads.get()));
        Thread self = Thread.currentThread();
        Core longestHeld = cores[0];
        Core free = null;
        for (int i = 0; i < usable; i++) {
            Core core = cores[i];
            if (self.equals(core.user)) {
                core.seen = now;
                return true;
            } else if (core.user == null || now - core.seen > ABSENCE_NANOS) {
                free = core;
            } else if (core.taken - longestHeld.taken < 0) {
                longestHeld = core;
            }
        }
        Core chosen = free == null && overdue ? longestHeld : free;
        if (chosen != null) {
            chosen.seen = now;
            chosen.taken = now;
            chosen.user = self;
        }
        return chosen != null;
    }
}
