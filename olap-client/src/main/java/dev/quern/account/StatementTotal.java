package dev.quern.account;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The sums over the statements of one shape that one user started in one hour, and that have ended.
 *
 * @param shape their text without its literals
 * @param failures those that failed or were cancelled
 */
public record StatementTotal(
        Key key,
        String shape,
        long executions,
        long failures,
        long rows,
        long elapsedNanos,
        long longestNanos,
        long queuedNanos,
        long interconnectBytes,
        long spilledBytes,
        ScanCounts scanned) {
    private static final long HOUR_MICROS = TimeUnit.HOURS.toMicros(1);

    /**
     * What a total is over.
     *
     * @param hourMicros the hour's start, since 1970-01-01 UTC
     */
    public record Key(long hourMicros, long fingerprint, String user) {}

    /** Adds to totals the statements that have ended, by hour and then in the order in which they came. */
    static List<StatementTotal> sum(List<StatementTotal> earlier, Collection<QueryRecord> queries, Wording wording) {
        Map<Key, StatementTotal> totals = new LinkedHashMap<>();
        earlier.forEach(total -> totals.put(total.key, total));
        for (QueryRecord query : queries) {
            if (query.state().hasEnded()) {
                long hour = Math.floorDiv(query.startMicros(), HOUR_MICROS) * HOUR_MICROS;
                Key key = new Key(hour, query.fingerprint(), query.user());
                StatementTotal total = totals.get(key);
                if (total == null) {
                    total = new StatementTotal(
                            key, wording.shape(query.text()), 0, 0, 0, 0, 0, 0, 0, 0, ScanCounts.ZERO);
                }
                totals.put(key, total.plus(query));
            }
        }
        return totals.values().stream()
                .sorted(Comparator.comparingLong(total -> total.key.hourMicros))
                .toList();
    }

    private StatementTotal plus(QueryRecord query) {
        ScanCounts counts = scanned;
        for (ScanRecord scan : query.work().scans()) {
            counts = counts.plus(scan.counts());
        }
        return new StatementTotal(
                key,
                shape,
                executions + 1,
                failures + (query.state() == QueryState.FINISHED ? 0 : 1),
                rows + query.rows(),
                elapsedNanos + query.times().elapsedNanos(),
                Math.max(longestNanos, query.times().elapsedNanos()),
                queuedNanos + query.times().queuedNanos(),
                interconnectBytes + query.work().interconnectBytes(),
                spilledBytes + query.work().spilledBytes(),
                counts);
    }
}
