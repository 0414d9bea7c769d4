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
    final AtomicInteger running;

    final AtomicLong begun;

    final RightOfWay cores;
    volatile BackgroundCompaction compactor = BackgroundCompaction.NONE;

    public Machine(ChunkStore store, Rates rates) {
        this(store, rates, new AtomicInteger(), new AtomicLong(), new RightOfWay());
    }

    private Machine(ChunkStore store, Rates rates, AtomicInteger running, AtomicLong begun, RightOfWay cores) {
        this.store = store;
        this.rates = rates;
        this.running = running;
        this.begun = begun;
        this.cores = cores;
    }

    /**
     * For another engine in this process, whose rates are not saved. The long statements of each give way to the other's
     * small ones, and a job that overlaps one of the other's teaches nothing of the rates.
     */
    public Machine sharingCores(ChunkStore other) {
        return new Machine(other, new Rates(null), running, begun, cores);
    }

    ChunkStore store() {
        return store;
    }

    public Rates rates() {
        return rates;
    }

    public WorkerQueue workers() {
        return workers;
    }

    public void leaveCompactionTo(BackgroundCompaction other) {
        compactor = other;
    }
}
