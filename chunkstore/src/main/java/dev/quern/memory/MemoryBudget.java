package dev.quern.memory;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that a process may hold. Statements reserve through an account, and push the cache out. Thread-safe. */
public final class MemoryBudget {
    private final AtomicLong reserved = new AtomicLong();
    private final List<Reclaimer> reclaimers = new CopyOnWriteArrayList<>();
    private final long limit;

    /** What statements hold, and how many of them hold anything. */
    final AtomicLong heldByStatements = new AtomicLong();

    final AtomicInteger statements = new AtomicInteger();

    /** Holds memory that it can give up on demand. */
    public interface Reclaimer {
        /** Releases about {@code bytes} to the budget, or all it can, and returns how much that was. */
        long reclaim(long bytes);
    }

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    public long reserved() {
        return reserved.get();
    }

    public long heldByCache() {
        return Math.max(0, reserved() - heldByStatements());
    }

    public long heldByStatements() {
        return heldByStatements.get();
    }

    /** Under pressure, reclaimers are asked in the order in which they were added. */
    public void addReclaimer(Reclaimer reclaimer) {
        reclaimers.add(reclaimer);
    }

    /** Opens the account of one statement, which may hold at most {@code statementLimit} of the budget. */
    public MemoryAccount openAccount(long statementLimit) {
        return new MemoryAccount(this, Math.min(limit, statementLimit));
    }

    /** Reserves only what is free, and reclaims nothing. */
    public boolean tryReserve(long bytes) {
        return reserved.getAndUpdate(held -> held + bytes > limit ? held : held + bytes) + bytes <= limit;
    }

    public void release(long bytes) {
        reserved.addAndGet(-bytes);
    }

    boolean reserveReclaiming(long bytes) {
        // Reserve first, so that the cache cannot refill what is freed for this caller.
        long excess = reserved.addAndGet(bytes) - limit;
        for (Reclaimer reclaimer : reclaimers) {
            for (long freed = 1; excess > 0 && freed > 0; excess = reserved.get() - limit) {
                freed = reclaimer.reclaim(excess);
            }
        }
        // Not read again: any excess since then is another thread's, which is about to reclaim it.
        if (excess > 0) {
            release(bytes);
        }
        return excess <= 0;
    }
}
