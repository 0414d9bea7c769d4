package dev.quern.memory;

import static java.util.Objects.requireNonNull;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What one statement, or one part of it, has reserved. Closing it releases whatever is left. Thread-safe. */
public final class MemoryAccount implements AutoCloseable {
    /** For scratch space whose size is bounded by one batch. */
    public static final MemoryAccount UNTRACKED = new MemoryAccount(null, null, Long.MAX_VALUE);

    private final @Nullable MemoryBudget budget;
    private final @Nullable MemoryAccount parent;
    private final long limit;
    private long cap = Long.MAX_VALUE;
    private final AtomicLong held = new AtomicLong();

    MemoryAccount(MemoryBudget budget, long limit) {
        this(budget, null, limit);
    }

    private MemoryAccount(@Nullable MemoryBudget budget, @Nullable MemoryAccount parent, long limit) {
        this.budget = budget;
        this.parent = parent;
        this.limit = limit;
    }

    /** An account for state that is dropped as a whole, before the statement ends. */
    public MemoryAccount child() {
        return new MemoryAccount(null, this, limit);
    }

    /** A child that refuses to hold more than this, whatever the statement has left. */
    public MemoryAccount capped(long bytes) {
        MemoryAccount child = child();
        child.cap = bytes;
        return child;
    }

    /** The statement's. */
    public long limit() {
        return limit;
    }

    public long held() {
        return held.get();
    }

    public long statementHeld() {
        return parent == null ? held() : parent.statementHeld();
    }

    /** The limit, or less while other statements hold memory too. */
    public long fairShare() {
        return parent != null
                ? parent.fairShare()
                : budget == null ? limit : Math.min(limit, budget.limit() / Math.max(1, budget.statements.get()));
    }

    /** What may be added before this statement has filled such a part of its limit, or all statements of the budget. */
    public long roomWithin(double part) {
        if (parent != null) {
            return parent.roomWithin(part);
        }
        long own = (long) (limit * part) - held();
        return budget == null ? own : Math.min(own, (long) (budget.limit() * part) - budget.heldByStatements.get());
    }

    /** Call before allocating. Fails the statement if the memory cannot be had, even by evicting the cache. */
    public void reserve(long bytes) {
        if (!tryReserve(bytes)) {
            throw new QuernException(
                    ErrorCode.OUT_OF_MEMORY,
                    "the statement needs more than memory_limit (%d MB) allows for what it cannot spill; raise that and the heap, or lower parallel_degree_limit"
                            .formatted(limit >> 20));
        }
    }

    /** For a caller that can do without. */
    public boolean tryReserve(long bytes) {
        if (parent == null && budget == null) {
            return true;
        }
        boolean granted = held.get() + bytes <= Math.min(cap, limit)
                && (parent != null
                        ? parent.tryReserve(bytes)
                        : requireNonNull(budget).reserveReclaiming(bytes));
        if (granted) {
            count(bytes);
        }
        return granted;
    }

    public void release(long bytes) {
        if (parent != null) {
            parent.release(bytes);
        } else if (budget == null) {
            return;
        } else {
            budget.release(bytes);
        }
        count(-bytes);
    }

    private void count(long bytes) {
        long now = held.addAndGet(bytes);
        if (budget != null) {
            budget.heldByStatements.addAndGet(bytes);
            budget.statements.addAndGet(Long.signum(now) - Long.signum(now - bytes));
        }
    }

    /** A copy of the array at a greater length, with the growth reserved. So for the other element types. */
    public long[] grow(long[] array, int length) {
        reserveGrowth(array.length, length, Long.BYTES);
        return Arrays.copyOf(array, length);
    }

    public double[] grow(double[] array, int length) {
        reserveGrowth(array.length, length, Double.BYTES);
        return Arrays.copyOf(array, length);
    }

    public int[] grow(int[] array, int length) {
        reserveGrowth(array.length, length, Integer.BYTES);
        return Arrays.copyOf(array, length);
    }

    public byte[] grow(byte[] array, int length) {
        reserveGrowth(array.length, length, Byte.BYTES);
        return Arrays.copyOf(array, length);
    }

    /** There must be room for both arrays while the one is copied to the other. */
    private void reserveGrowth(long from, long to, int elementBytes) {
        reserve(to * elementBytes);
        release(from * elementBytes);
    }

    @Override
    public void close() {
        release(held.get());
    }
}
