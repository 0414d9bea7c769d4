package dev.quern.operator;

import java.util.concurrent.atomic.AtomicLongArray;

/** A number for each metric. Thread-safe. */
@SuppressWarnings("EnumOrdinal") // The array never leaves this process.
public class Counts {
    private static final int METRICS = Metric.values().length;

    private final AtomicLongArray counts = new AtomicLongArray(METRICS);

    public void add(Metric metric, long amount) {
        counts.addAndGet(metric.ordinal(), amount);
    }

    public long get(Metric metric) {
        return counts.get(metric.ordinal());
    }
}
