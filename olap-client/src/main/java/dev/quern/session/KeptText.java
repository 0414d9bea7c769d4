package dev.quern.session;

import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;

/** Counts a connection's prepared statements and portals against the budget that all connections share. Thread-safe. */
final class KeptText implements AutoCloseable {
    /** So that a client can still send ROLLBACK while others have all the memory. */
    private static final long FREE_BYTES = 1 << 20;

    private final MemoryAccount memory;
    private long bytes;
    private boolean closed;

    KeptText(MemoryBudget budget) {
        this.memory = budget.openAccount(budget.limit());
    }

    /** Fails with OUT_OF_MEMORY, and then counts nothing. */
    synchronized void add(long size) {
        long more = charge(bytes + size) - charge(bytes);
        if (more > 0) {
            memory.reserve(more);
        }
        bytes += size;
    }

    synchronized void remove(long size) {
        long less = charge(bytes) - charge(bytes - size);
        if (less > 0) {
            memory.release(less);
        }
        bytes -= size;
    }

    private long charge(long kept) {
        return closed ? 0 : Math.max(0, kept - FREE_BYTES);
    }

    @Override
    public synchronized void close() {
        closed = true;
        memory.close();
    }
}
