package dev.quern.task;

import dev.quern.join.Crew;
import dev.quern.type.QuernException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Runs numbered pieces of work side by side, on the calling thread and on pooled ones. */
public final class Workers {
    private static final ExecutorService POOL = Executors.newCachedThreadPool(new StatementThreads("quern-worker"));

    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    private final Runnable onFailure;

    /** {@code onFailure} must release any worker that waits for the one that failed. */
    public Workers(Runnable onFailure) {
        this.onFailure = onFailure;
    }

    static Crew crew(int threads) {
        return (count, work) -> new Workers(() -> {}).forEach(count, threads, number -> {
            work.accept(number);
            return true;
        });
    }

    /** Once true, workers should stop taking work. */
    public boolean failed() {
        return failure.get() != null;
    }

    /** Runs {@code work} once on each of up to so many threads, waits for all of them, and throws the first failure.
     * The threads must claim their work, since under {@link LateHelpers} some start late or never. */
    public void run(int threads, IntConsumer work) {
        Shift shift = new Shift(threads, work);
        LateHelpers late = threads > 1 ? LateHelpers.inForce() : null;
        Future<?> reminder = null;
        try {
            int allowed = late == null ? threads : late.threads();
            shift.growTo(allowed);
            if (late != null && allowed == 1) {
                reminder = late.remind(() -> shift.growTo(late));
            }
            attempt(work, 0);
        } finally {
            if (reminder != null) {
                reminder.cancel(false);
            }
            shift.await();
        }
        Throwable first = failure.get();
        if (first != null) {
            throw QuernException.from(first);
        }
    }

    /** The threads of one run. None joins after the calling thread has ended its work. */
    private final class Shift {
        private final Phaser running = new Phaser(1);
        private final int wanted;
        private final IntConsumer work;
        private int size = 1;
        private boolean ending;

        Shift(int wanted, IntConsumer work) {
            this.wanted = wanted;
            this.work = work;
        }

        synchronized void growTo(LateHelpers late) {
            if (!ending) {
                growTo(late.threads());
            }
        }

        synchronized void growTo(int threads) {
            for (; size < Math.min(wanted, threads); size++) {
                start(running, work, size);
            }
        }

        void await() {
            synchronized (this) {
                ending = true;
            }
            running.arriveAndAwaitAdvance();
        }
    }

    private void start(Phaser running, IntConsumer work, int worker) {
        running.register();
        try {
            POOL.execute(() -> {
                attempt(work, worker);
                running.arrive();
            });
        } catch (RuntimeException | Error noThread) {
            running.arrive();
            throw noThread;
        }
    }

    private void attempt(IntConsumer work, int worker) {
        try {
            work.accept(worker);
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            onFailure.run();
        }
    }

    /** Runs {@code work} for each number below {@code count}, starting them in order, until one returns false. */
    public void forEach(int count, int threads, IntPredicate work) {
        AtomicInteger next = new AtomicInteger();
        run(Math.min(count, threads), worker -> {
            while (!failed()) {
                int number = next.getAndIncrement();
                if (number >= count || !work.test(number)) {
                    return;
                }
            }
        });
    }
}
