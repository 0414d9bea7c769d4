package dev.quern.operator;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How far down the order the first rows of a top-N can still lie, so that its scan can leave the others out. It is the
 * normalised prefix of the first key, and only ever falls. Thread-safe.
 */
public final class Cutoff {
    private final AtomicLong prefix = new AtomicLong(Long.MAX_VALUE);

    public void lowerTo(long lastKept) {
        prefix.accumulateAndGet(lastKept, Math::min);
    }

    public long prefix() {
        return prefix.get();
    }
}
