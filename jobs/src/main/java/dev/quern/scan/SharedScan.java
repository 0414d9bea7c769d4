package dev.quern.scan;

import dev.quern.join.KeyFilter;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cutoff;
import dev.quern.operator.Metric;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.Input;
import dev.quern.table.Bounded;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.Field;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the threads of one scan share: its conditions with their lookup tables, and the queue of zones. */
public final class SharedScan implements AutoCloseable {
    final Input.Scan scan;
    final List<ScanCondition> conditions;
    final ReadContext.CacheUse cacheUse;
    final OperatorContext context;
    final StageMetrics metrics;
    final Cutoff cutoff;

    private final ScanPruner pruner;
    private final List<Field> storedFields;
    private final Iterator<Split> splits;
    private final MemoryAccount memory;
    private @Nullable OpenSplit current;
    private int claimed;
    private int readers;
    private long zoneBytes;

    private record OpenSplit(Split split, ZoneStream zones) {}

    /** A zone to read, and its number among all that this scan reads. */
    public record Claim(int number, Split split, Zone zone) {}

    public SharedScan(
            Input.Scan scan, List<KeyFilter> keyFilters, ScanWork work, Cutoff cutoff, OperatorContext context) {
        this.cutoff = cutoff;
        this.scan = scan;
        this.memory = context.memory().child();
        this.conditions = ScanConditions.of(scan, keyFilters, work, context.query(), memory);
        this.cacheUse = work.cacheUse();
        this.context = context;
        this.metrics = context.metrics();
        this.pruner = new ScanPruner(scan, keyFilters, context.options(), context.query());
        this.storedFields = scan.storedFields();
        this.splits = scan.top().isEmpty() ? work.splits().iterator() : bestFirst(work.splits());
    }

    /** A thread's first claim, or null if there is no room for one more thread to decode zones as large as those so far. */
    synchronized @Nullable Claim firstClaim(ReadContext reads) {
        if (readers > 0 && (readers + 1) * zoneBytes > context.memory().fairShare() / 4) {
            return null;
        }
        Claim claim = claim(reads);
        readers++;
        zoneBytes = Math.max(zoneBytes, claim == null ? 0 : claim.zone().decodedBytes(storedFields));
        return claim;
    }

    /** The next zone that its bounds do not rule out, or null after the last. */
    synchronized @Nullable Claim claim(ReadContext reads) {
        while (true) {
            context.cancellation().check();
            if (current == null) {
                if (!splits.hasNext()) {
                    return null;
                }
                Split split = splits.next();
                current = new OpenSplit(split, open(split, reads));
            }
            Zone zone = current.zones.next(reads);
            if (zone == null) {
                closeCurrent();
            } else if (pruner.mayMatch(zone) && pruner.firstPrefix(zone) <= cutoff.prefix()) {
                return new Claim(claimed++, current.split, zone);
            } else {
                metrics.add(Metric.ZONES_SKIPPED, 1);
                metrics.add(Metric.BYTES_SKIPPED, zone.storedBytes());
            }
        }
    }

    private ZoneStream open(Split split, ReadContext reads) {
        ZoneStream zones = split.open(storedFields, reads);
        // Only a chunk's zones can be read in any order.
        if (scan.top().isEmpty() || split.location().isEmpty()) {
            return zones;
        }
        try (zones) {
            Iterator<Zone> ordered = bestFirst(Stream.generate(() -> zones.next(reads))
                    .takeWhile(Objects::nonNull)
                    .toList());
            return unused -> ordered.hasNext() ? ordered.next() : null;
        }
    }

    /** The sooner a top-N sees its rows, the more of the others it can skip. */
    private <T extends Bounded> Iterator<T> bestFirst(List<T> parts) {
        return parts.stream()
                .sorted(Comparator.comparingLong(pruner::firstPrefix))
                .iterator();
    }

    /** A number after those of all zones claimed so far, for the rows that a thread emits when it finishes. */
    public synchronized int claimNumber() {
        return claimed++;
    }

    private void closeCurrent() {
        if (current != null) {
            current.zones.close();
            current = null;
        }
    }

    @Override
    public synchronized void close() {
        closeCurrent();
        memory.close();
    }
}
