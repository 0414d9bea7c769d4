package dev.quern.scan;

import dev.quern.file.ReadAhead;
import dev.quern.join.KeyFilter;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cutoff;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.ScanSlice;
import dev.quern.plan.Input;
import dev.quern.table.ChunkStore;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.Zone;
import dev.quern.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the threads of one scan share: its conditions with their lookup tables, and the queue of zones. */
public final class SharedScan implements AutoCloseable {
    final Input.Scan scan;
    final List<Field> storedFields;
    final List<ScanCondition> conditions;
    final ReadContext.CacheUse cacheUse;
    final ChunkStore store;
    final OperatorContext context;
    final Cutoff cutoff;
    final ScanPruner pruner;
    final Demands demands;
    final ReadAhead ahead;
    private final ZoneQueue zones;
    private final MemoryAccount memory;
    private int claimed;
    private int readers;
    private long zoneBytes;

    /** A zone to read, and its number among all that this scan's threads claim. */
    public static final class Claim {
        private final int number;
        final ZoneQueue.Entry entry;

        private Claim(int number, ZoneQueue.Entry entry) {
            this.number = number;
            this.entry = entry;
        }

        public int number() {
            return number;
        }

        Zone zone() {
            return entry.zone();
        }

        Split split() {
            return entry.from().split;
        }
    }

    public SharedScan(
            Input.Scan scan,
            List<KeyFilter> keyFilters,
            ScanWork work,
            Cutoff cutoff,
            ChunkStore store,
            OperatorContext context) {
        this.cutoff = cutoff;
        this.scan = scan;
        this.storedFields = scan.storedFields();
        this.memory = context.memory().child();
        this.conditions = ScanConditions.of(scan, keyFilters, work, context.query(), memory);
        this.cacheUse = work.cacheUse();
        this.store = store;
        this.context = context;
        this.pruner = new ScanPruner(scan, keyFilters, context.options(), context.query());
        this.demands = new Demands(scan, keyFilters);
        this.ahead = new ReadAhead(store.io(), memory);
        this.zones = new ZoneQueue(scan, work, pruner, ahead, context);
    }

    /** A thread's first claim, or null if there is no room for one more thread to decode zones as large as those so far. */
    synchronized @Nullable Claim firstClaim(ReadContext reads, ScanSlice slice) {
        if (readers > 0 && (readers + 1) * zoneBytes > context.memory().fairShare() / 4) {
            return null;
        }
        Claim claim = claim(reads, slice);
        readers++;
        zoneBytes = Math.max(zoneBytes, claim == null ? 0 : claim.zone().decodedBytes(storedFields));
        return claim;
    }

    /** The next zone that its bounds do not rule out, or null after the last. */
    synchronized @Nullable Claim claim(ReadContext reads, ScanSlice slice) {
        ZoneQueue.Entry entry = zones.next(reads, slice);
        return entry == null ? null : new Claim(claimed++, entry);
    }

    /** Says which fields the zone that was last read needed whole. */
    void expect(List<Field> fields) {
        zones.usualFields = fields;
    }

    /** A number after those of all zones claimed so far, for the rows that a thread emits when it finishes. */
    public synchronized int claimNumber() {
        return claimed++;
    }

    @Override
    public synchronized void close() {
        try (memory;
                ahead) {
            zones.close();
        }
    }
}
