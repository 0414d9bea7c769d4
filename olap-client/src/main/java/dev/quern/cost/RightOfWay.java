package dev.quern.cost;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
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

    /** For so long after a small statement, more are likely to come. */
    private static final long ALERT_NANOS = 1_000_000_000;

    private static final long BETWEEN_OFFERS_NANOS = 300_000;

    private static final ThreadLocal<long[]> LAST_OFFER = ThreadLocal.withInitial(() -> new long[1]);

    private final Core[] cores;
    private final LongSupplier clock;
    private final Runnable nap;
    private final Predicate<Thread> isRunning;
    private final AtomicInteger youngThreads = new AtomicInteger();

    /** In order of birth. One that is blocked takes no step, so the next to begin retires it. */
    private final Queue<Pass> recent = new ConcurrentLinkedQueue<>();

    /** The young statement that was last seen at work, and when. */
    private volatile @Nullable Pass youngest;

    private volatile long youngSeen;

    /** When a statement last ended young. */
    private volatile long smallEnded;

    /** Two threads may take one at once. One of them finds out at its next step. */
    private static final class Core {
        volatile @Nullable Thread user;
        volatile long taken;
    }

    public RightOfWay() {
        this(
                Runtime.getRuntime().availableProcessors(),
                System::nanoTime,
                () -> LockSupport.parkNanos(NAP_NANOS),
                thread -> thread.getState() == Thread.State.RUNNABLE);
    }

    RightOfWay(int cores, LongSupplier clock, Runnable nap, Predicate<Thread> isRunning) {
        this.cores = Stream.generate(Core::new).limit(cores).toArray(Core[]::new);
        this.clock = clock;
        this.nap = nap;
        this.isRunning = isRunning;
        this.smallEnded = clock.getAsLong() - ALERT_NANOS;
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

        /** One that is expected to outlast its youth is old at once. */
        public void expect(long nanos) {
            if (nanos > YOUTH_NANOS) {
                retire();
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
                long now = clock.getAsLong();
                seenAt(now);
                smallEnded = now;
                retire();
            }
            // A thread that reads from its client counts as running.
            for (Core core : cores) {
                if (Thread.currentThread().equals(core.user)) {
                    core.user = null;
                }
            }
        }
    }

    /** The thread of a statement that has just arrived would otherwise wait for a slice to end before it is even seen. */
    @SuppressWarnings("ThreadPriorityCheck") // Only latency depends on it.
    private void offerCore(long now) {
        long[] last = LAST_OFFER.get();
        if (now - last[0] > BETWEEN_OFFERS_NANOS) {
            Thread.yield();
            last[0] = clock.getAsLong();
        }
    }

    private void giveWay(long since) {
        if (since - youngSeen >= LINGER_NANOS && since - smallEnded < ALERT_NANOS) {
            offerCore(since);
        }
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
            Thread user = core.user;
            if (self.equals(user)) {
                return true;
            } else if (user == null || !isRunning.test(user)) {
                free = core;
            } else if (core.taken - longestHeld.taken < 0) {
                longestHeld = core;
            }
        }
        Core chosen = free == null && overdue ? longestHeld : free;
        if (chosen != null) {
            chosen.taken = now;
            chosen.user = self;
        }
        return chosen != null;
    }
}
