package dev.quern.account;

import dev.quern.operator.Counts;
import dev.quern.operator.Metric;
import java.util.Arrays;
import java.util.List;

/** The metrics of a scan that the account keeps. Immutable. */
public final class ScanCounts {
    /** In the order in which the log stores them, so add only at the end. */
    static final List<Metric> KEPT = List.of(
            Metric.CHUNKS,
            Metric.CHUNKS_SKIPPED,
            Metric.ROWS_SCANNED,
            Metric.ROWS_LIVE,
            Metric.ROWS_RETURNED,
            Metric.ROWS_JOIN_FILTERED,
            Metric.ZONES_LATE,
            Metric.BYTES_ELIGIBLE,
            Metric.BYTES_SKIPPED,
            Metric.BYTES_READ,
            Metric.BYTES_CACHED,
            Metric.BYTES_UNCOMPRESSED,
            Metric.BYTES_RETURNED);

    static final ScanCounts ZERO = new ScanCounts(new long[KEPT.size()]);

    private final long[] counts;

    ScanCounts(long[] counts) {
        this.counts = counts;
    }

    static ScanCounts of(Counts source) {
        long[] counts = new long[KEPT.size()];
        Arrays.setAll(counts, index -> source.get(KEPT.get(index)));
        return new ScanCounts(counts);
    }

    public long get(Metric metric) {
        return at(KEPT.indexOf(metric));
    }

    long at(int index) {
        return counts[index];
    }

    ScanCounts plus(ScanCounts other) {
        long[] sums = new long[KEPT.size()];
        Arrays.setAll(sums, index -> counts[index] + other.counts[index]);
        return new ScanCounts(sums);
    }
}
