package dev.quern.task;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Streams a stage's output to one consumer, in the order of its units. The thread on the earliest open unit pushes
 * directly. The others keep copies, and pause once they are too far ahead.
 */
public final class OrderedSink implements Sink {
    private static final long MAX_WAITING_BYTES = 64L << 20;

    private final Predicate<Batch> consumer;
    private final MemoryAccount memory;
    private final long waitingLimit;
    private final Map<Integer, List<Batch>> waiting = new HashMap<>();
    private final Set<Integer> ended = new HashSet<>();
    private long waitingBytes;
    private int head;
    private volatile boolean wanted = true;

    /** The consumer gets borrowed batches from one thread at a time, and returns false if it wants no more. */
    public OrderedSink(Predicate<Batch> consumer, MemoryAccount memory) {
        this(consumer, memory, Math.min(MAX_WAITING_BYTES, memory.fairShare() / 8));
    }

    /** One that keeps no copies, for units whose work is done by the time of their first batch. */
    public static OrderedSink inTurns(Predicate<Batch> consumer, MemoryAccount memory) {
        return new OrderedSink(consumer, memory, -1);
    }

    private OrderedSink(Predicate<Batch> consumer, MemoryAccount memory, long waitingLimit) {
        this.consumer = consumer;
        this.memory = memory;
        this.waitingLimit = waitingLimit;
    }

    @Override
    public boolean accept(int unit, Batch batch) {
        if (!awaitTurnOrRoom(unit)) {
            if (wanted) {
                // Flat, since a dictionary may be a join's whole table, which its owner is about to free.
                Batch flat = Batch.of(batch.rowCount(), new BatchScratch().flatten(batch))
                        .retain();
                memory.reserve(weight(flat));
                keep(unit, flat);
            }
        } else {
            flush(unit);
            push(batch);
        }
        return wanted;
    }

    /** Returns true if it is the unit's turn. */
    private synchronized boolean awaitTurnOrRoom(int unit) {
        try {
            while (unit != head && waitingBytes > waitingLimit && wanted) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QuernException(ErrorCode.CANCELLED, "the statement was interrupted", e);
        }
        return unit == head;
    }

    private synchronized void keep(int unit, Batch batch) {
        waitingBytes += weight(batch);
        waiting.computeIfAbsent(unit, unused -> new ArrayList<>()).add(batch);
    }

    /** At least a byte a row, so that batches without columns cannot pile up either. */
    private static long weight(Batch batch) {
        return batch.byteSize() + batch.rowCount();
    }

    @Override
    public boolean endUnit(int unit) {
        synchronized (this) {
            if (unit != head) {
                ended.add(unit);
                return wanted;
            }
        }
        int next = unit;
        do {
            flush(next++);
        } while (advance());
        return wanted;
    }

    /** Moves on to the next unit, and returns true if its thread has ended it, so that the caller must flush it. */
    private synchronized boolean advance() {
        notifyAll();
        return ended.remove(++head);
    }

    private void flush(int unit) {
        for (Batch batch : take(unit)) {
            push(batch);
        }
    }

    private synchronized List<Batch> take(int unit) {
        List<Batch> batches = waiting.remove(unit);
        if (batches == null) {
            return List.of();
        }
        long bytes = batches.stream().mapToLong(OrderedSink::weight).sum();
        memory.release(bytes);
        waitingBytes -= bytes;
        notifyAll();
        return batches;
    }

    public boolean wantsMore() {
        return wanted;
    }

    private void push(Batch batch) {
        if (wanted && !consumer.test(batch)) {
            abort();
        }
    }

    @Override
    public synchronized void abort() {
        wanted = false;
        notifyAll();
    }
}
