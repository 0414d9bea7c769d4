package dev.quern.statement;

import dev.quern.cost.Rates;
import dev.quern.cost.RightOfWay;
import dev.quern.cost.WorkerQueue;
import dev.quern.table.ChunkStore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** What the statements of one engine share in deciding how to run. Thread-safe. */
public final class Machine {
    private final ChunkStore store;
    private final Rates rates;
    private final WorkerQueue workers = new WorkerQueue();

    /** The jobs that are running in this process's threads, and all that ever began to. */
    final AtomicInteger running = new AtomicInteger();

    final AtomicLong begun = new AtomicLong();

    final RightOfWay cores = new RightOfWay();
    volatile BackgroundCompaction compactor = BackgroundCompaction.NONE;

    public Machine(ChunkStore store, Rates rates) {
        this.store = store;
        this.rates = rates;
    }

    ChunkStore store() {
        return store;
    }

    public Rates rates() {
        return rates;
    }

    /** How many jobs have ever begun to run in this process. */
    public long jobsBegun() {
        return begun.get();
    }

    public WorkerQueue workers() {
        return workers;
    }

    public void leaveCompactionTo(BackgroundCompaction other) {
        compactor = other;
    }
}
