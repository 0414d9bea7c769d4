package dev.quern.statement;

import dev.quern.operator.Cancellation;
import java.util.function.LongConsumer;

/** Adds up the work of one phase and reports it. Work that runs outside any job is cancelled here. Thread-safe. */
final class LoadCounter implements LongConsumer {
    private final LoadProgress.Phase phase;
    private final LoadProgress progress;
    private final Cancellation cancellation;
    private long done;
    private long total;

    LoadCounter(LoadProgress.Phase phase, LoadProgress progress, Cancellation cancellation) {
        this.phase = phase;
        this.progress = progress;
        this.cancellation = cancellation;
    }

    synchronized void start(long expected) {
        total = expected;
        if (expected > 0) {
            accept(0);
        }
    }

    @Override
    public synchronized void accept(long amount) {
        cancellation.check();
        done += amount;
        progress.report(phase, done, total == 0 ? 0 : Math.max(done, total));
    }
}
