package dev.quern.statement;

/** The time for which a job's rows are with their consumer. One thread at a time delivers, and any may ask. */
final class ClientTime {
    private static final long STALL_NANOS = 50_000_000;

    private volatile boolean delivering;
    private volatile long firstBegan;
    private volatile long lastBegan;
    private volatile long total;

    void reset() {
        total = 0;
    }

    void begin() {
        lastBegan = System.nanoTime();
        if (total == 0) {
            firstBegan = lastBegan;
        }
        delivering = true;
    }

    synchronized void end() {
        total += System.nanoTime() - lastBegan;
        delivering = false;
    }

    long nanos() {
        return total;
    }

    /** Whether the consumer has stopped taking rows, or takes them so slowly that the job is mostly idle. */
    boolean isStalled() {
        long now = System.nanoTime();
        long current = delivering ? now - lastBegan : 0;
        long all = total + current;
        return current > STALL_NANOS || (all > STALL_NANOS && all > (now - firstBegan) / 10 * 9);
    }
}
