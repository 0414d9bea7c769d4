package dev.quern.cost;

import dev.quern.expression.BoundsTest;
import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.scan.ScanPruner;
import dev.quern.table.Bounded;
import dev.quern.table.ChunkSplit;
import dev.quern.table.ChunkStore;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the storage index will leave of a source, from the bounds of its chunks and of the zones in a few of them. It
 * reads at most four footers, which the scan then finds in the cache.
 */
final class Survey {
    private static final int MAX_SPLITS = 512;
    private static final int MAX_ZONES = 32;
    private static final int MAX_NEIGHBOURS = 8;

    private final Input.Scan scan;
    private final TableSource source;
    private final ChunkStore store;
    private final boolean prunes;
    private final List<Predicate<Bounded>> tests = new ArrayList<>();
    private final IdentityHashMap<Split, List<Zone>> opened = new IdentityHashMap<>(4);

    /** Every split that is looked at stands for this many. */
    private final int stride;

    private final List<Split> kept = new ArrayList<>();

    /** A zone that will be read, and its chunk. */
    record Sample(Split split, Zone zone) {}

    Survey(Input.Scan scan, TableSource source, JobPlan plan, ChunkStore store) {
        this.scan = scan;
        this.source = source;
        this.store = store;
        this.prunes = plan.options().storageIndex();
        List<? extends Split> splits = source.splits();
        this.stride = 1 + splits.size() / MAX_SPLITS;
        for (int i = 0; i < splits.size(); i += stride) {
            kept.add(splits.get(i));
        }
        if (prunes && !scan.filters().isEmpty()) {
            BoundsTest filters = BoundsTest.of(scan.filters(), plan.context());
            keep(rows -> filters.mayBeTrue(ScanPruner.boundsOf(scan, rows)));
        }
    }

    /** Leaves out the chunks and zones that fail the test. */
    void keep(Predicate<Bounded> test) {
        if (prunes) {
            tests.add(test);
            kept.removeIf(test.negate());
        }
    }

    long splits() {
        return (long) kept.size() * stride;
    }

    long splitBytes() {
        long bytes = 0;
        for (Split split : kept) {
            bytes += split.storedBytes();
        }
        return bytes * stride;
    }

    /** The rows in the zones that are left. A range cuts through the first and last chunks, so those speak only for themselves. */
    double rows() {
        double rows = 0;
        double inner = kept.size() > 2 ? keptShare(kept.get(kept.size() / 2)) : 1;
        for (int i = 0; i < kept.size(); i++) {
            Split split = kept.get(i);
            rows += (double) split.rowCount() * (i == 0 || i == kept.size() - 1 ? keptShare(split) : inner);
        }
        return rows * stride;
    }

    private double keptShare(Split split) {
        List<Zone> zones = tests.isEmpty() ? List.of() : zones(split);
        double all = 0;
        double left = 0;
        for (int i = 0; i < zones.size(); i += 1 + zones.size() / MAX_ZONES) {
            all += zones.get(i).rowCount();
            left += passes(zones.get(i)) ? zones.get(i).rowCount() : 0;
        }
        // What lies between the zones that were looked at is not known.
        return all == 0 ? 1 : Math.max(left / all, zones.size() >= MAX_ZONES ? 1.0 / zones.size() : 0);
    }

    private boolean passes(Zone zone) {
        for (Predicate<Bounded> test : tests) {
            if (!test.test(zone)) {
                return false;
            }
        }
        return true;
    }

    /** Null if no zone is left, or the source has no chunks. */
    @Nullable
    Sample sample() {
        for (int i = 0; i < Math.min(3, kept.size()); i++) {
            Split split = kept.get(i == 0 ? kept.size() / 2 : i == 1 ? 0 : kept.size() - 1);
            for (Zone zone : zones(split)) {
                if (passes(zone)) {
                    return new Sample(split, zone);
                }
            }
        }
        return null;
    }

    /** A few zones of the sample's chunk that will be read. */
    List<Zone> neighbours(Sample sample) {
        List<Zone> found = new ArrayList<>();
        List<Zone> zones = zones(sample.split());
        for (int i = 0; i < zones.size(); i += 1 + zones.size() / MAX_NEIGHBOURS) {
            if (passes(zones.get(i))) {
                found.add(zones.get(i));
            }
        }
        return found.isEmpty() ? List.of(sample.zone()) : found;
    }

    /** The share of a field's range that one zone covers: near 0 if the rows are in its order, and 1 if they are in none. */
    double spread(Field field) {
        Sample sample = prunes && Input.Scan.isStored(field) ? sample() : null;
        if (sample == null) {
            return 1;
        }
        ColumnBounds zone = sample.zone().bounds(field);
        double share = width(zone) / width(source.bounds(field));
        if (Double.isFinite(share)) {
            return share;
        }
        List<Zone> zones = zones(sample.split());
        boolean ordered = zones.size() > 2
                && !zones.get(0)
                        .bounds(field)
                        .mayOverlap(zones.get(zones.size() - 1).bounds(field));
        return ordered ? (double) sample.zone().rowCount() / (double) source.rowCount() : 1;
    }

    /** NaN unless the bounds are numbers. */
    static double width(ColumnBounds bounds) {
        if (bounds.lower() instanceof Value.OfLong low && bounds.upper() instanceof Value.OfLong high) {
            return (double) high.value() - (double) low.value() + 1;
        }
        return bounds.lower() instanceof Value.OfDouble low && bounds.upper() instanceof Value.OfDouble high
                ? high.value() - low.value()
                : Double.NaN;
    }

    private List<Zone> zones(Split split) {
        return split instanceof ChunkSplit ? opened.computeIfAbsent(split, this::open) : List.of();
    }

    private List<Zone> open(Split chunk) {
        List<Zone> zones = new ArrayList<>();
        try (ReadContext reads = new ReadContext(store, MemoryAccount.UNTRACKED, ReadContext.CacheUse.READ);
                ZoneStream stream = chunk.open(scan.storedFields(), reads)) {
            for (Zone zone = stream.next(reads); zone != null; zone = stream.next(reads)) {
                zones.add(zone);
            }
            return zones;
        } catch (QuernException unreadable) {
            // The scan reports it if it needs that chunk, and must still run if it does not.
            return List.of();
        }
    }
}
