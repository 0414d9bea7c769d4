package dev.quern.explain;

import dev.quern.operator.Counts;
import dev.quern.operator.Metric;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Where the bytes of scans went. It adds up exactly: the eligible bytes less the parts before reading are those read and
 * cached, and these less the parts after reading are those returned. A part that adds bytes is negative, and none is 0.
 */
public record Funnel(
        long eligible, List<Part> beforeReading, long read, long cached, List<Part> afterReading, long returned) {
    private static final Map<Cause, Metric> COUNTED = Map.of(
            Cause.INDEX_COUNT, Metric.SKIPPED_BY_COUNT,
            Cause.CHUNK_BOUNDS, Metric.SKIPPED_CHUNKS,
            Cause.ZONE_BOUNDS, Metric.SKIPPED_ZONES,
            Cause.JOIN_KEYS, Metric.SKIPPED_BY_JOIN,
            Cause.TOP_ROWS, Metric.SKIPPED_BY_TOP,
            Cause.DICTIONARIES, Metric.SKIPPED_BY_DICTIONARY,
            Cause.BLOOM_FILTERS, Metric.SKIPPED_BY_BLOOM,
            Cause.PAGE_BOUNDS, Metric.SKIPPED_PAGES,
            Cause.COLUMN_PROJECTION, Metric.BYTES_OTHER_COLUMNS,
            Cause.LATE_MATERIALIZATION, Metric.BYTES_NOT_FETCHED);

    private static final Map<Cause, Metric> REMOVED = new EnumMap<>(Map.of(
            Cause.GHOST_ROWS, Metric.REMOVED_GHOSTS,
            Cause.FILTERS, Metric.REMOVED_BY_FILTERS,
            Cause.JOIN_FILTERS, Metric.REMOVED_BY_JOIN_FILTERS,
            Cause.LIMIT, Metric.REMOVED_BY_LIMIT));

    /** In the order in which they are shown. */
    public enum Cause {
        INDEX_COUNT("counted from the index"),
        CHUNK_BOUNDS("chunk bounds, partitions"),
        ZONE_BOUNDS("zone bounds"),
        JOIN_KEYS("bounds against join keys"),
        TOP_ROWS("past the top rows"),
        DICTIONARIES("dictionaries"),
        BLOOM_FILTERS("Bloom filters"),
        PAGE_BOUNDS("page bounds"),
        COLUMN_PROJECTION("column projection"),
        LATE_MATERIALIZATION("late materialization"),
        NOT_NEEDED("footers, or not reached"),
        OVERHEAD("footers and gaps"),
        NOT_ELIGIBLE("not eligible"),
        GHOST_ROWS("ghost rows"),
        FILTERS("filters"),
        JOIN_FILTERS("join filters"),
        LIMIT("limit"),
        DECODING("stored size to memory");

        final String label;

        Cause(String label) {
            this.label = label;
        }
    }

    public record Part(Cause cause, long bytes) {}

    /** Of the scans that have these counts, together. */
    public static Funnel of(List<? extends Counts> scans) {
        Map<Cause, Long> before = new EnumMap<>(Cause.class);
        Map<Cause, Long> after = new EnumMap<>(Cause.class);
        for (Counts scan : scans) {
            addBeforeReading(scan, before);
            addAfterReading(scan, after);
        }
        ToLongFunction<Metric> total =
                metric -> scans.stream().mapToLong(scan -> scan.get(metric)).sum();
        return new Funnel(
                total.applyAsLong(Metric.BYTES_ELIGIBLE),
                parts(before),
                total.applyAsLong(Metric.BYTES_READ),
                total.applyAsLong(Metric.BYTES_CACHED),
                parts(after),
                total.applyAsLong(Metric.BYTES_RETURNED));
    }

    private static void addBeforeReading(Counts scan, Map<Cause, Long> parts) {
        long rest = scan.get(Metric.BYTES_ELIGIBLE) - touched(scan);
        if (scan.get(Metric.BYTES_ELIGIBLE) == 0) {
            parts.merge(Cause.NOT_ELIGIBLE, rest, Long::sum);
            return;
        }
        for (Map.Entry<Cause, Metric> counted : COUNTED.entrySet()) {
            parts.merge(counted.getKey(), scan.get(counted.getValue()), Long::sum);
            rest -= scan.get(counted.getValue());
        }
        parts.merge(rest < 0 ? Cause.OVERHEAD : Cause.NOT_NEEDED, rest, Long::sum);
    }

    /** Rows have no stored size of their own, so each gets an equal share of what was read and cached. */
    private static void addAfterReading(Counts scan, Map<Cause, Long> parts) {
        long left = scan.get(Metric.ROWS_RETURNED)
                + REMOVED.values().stream().mapToLong(scan::get).sum();
        long bytes = touched(scan);
        for (Map.Entry<Cause, Metric> removal : REMOVED.entrySet()) {
            long rows = scan.get(removal.getValue());
            long share = rows == 0 ? 0 : Math.round((double) bytes * rows / left);
            parts.merge(removal.getKey(), share, Long::sum);
            bytes -= share;
            left -= rows;
        }
        parts.merge(Cause.DECODING, bytes - scan.get(Metric.BYTES_RETURNED), Long::sum);
    }

    private static long touched(Counts scan) {
        return scan.get(Metric.BYTES_READ) + scan.get(Metric.BYTES_CACHED);
    }

    private static List<Part> parts(Map<Cause, Long> bytes) {
        return bytes.entrySet().stream()
                .filter(part -> part.getValue() != 0)
                .map(part -> new Part(part.getKey(), part.getValue()))
                .toList();
    }

    /** As bars, in lines of about this width. There are none if nothing was eligible or read. */
    public List<String> lines(int width) {
        return eligible == 0 && read + cached == 0 ? List.of() : new FunnelBars(this).lines(width);
    }
}
