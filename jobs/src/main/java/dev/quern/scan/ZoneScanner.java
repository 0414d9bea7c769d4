package dev.quern.scan;

import dev.quern.file.FetchedRanges;
import dev.quern.operator.Metric;
import dev.quern.operator.Operator;
import dev.quern.operator.ScanSlice;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Input;
import dev.quern.table.ReadContext;
import dev.quern.table.Zone;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One thread's part of a scan: claims zones, filters them, and pushes the survivors in batches. */
public final class ZoneScanner implements AutoCloseable {
    private final SharedScan shared;
    private final Input.Scan scan;
    private final ExecutionOptions options;
    private final ScanSlice slice;
    private final ReadContext reads;
    private final ZoneSelector selector;
    private final ZoneAccount account;
    private final BatchScratch outputs = new BatchScratch();
    private boolean started;

    /** The thread's number among those of the scan is that of its slice. */
    public ZoneScanner(SharedScan shared, int thread) {
        this.shared = shared;
        this.scan = shared.scan;
        this.options = shared.context.options();
        this.slice = shared.context.metrics().slice(thread);
        this.reads = new ReadContext(shared.store, shared.context.memory(), shared.cacheUse);
        this.selector = new ZoneSelector(shared, reads, slice);
        this.account = new ZoneAccount(slice, reads.reads(), shared.storedFields);
        reads.reads().reportTo(shared.ahead);
    }

    /** The next zone for this thread, or null if there is none. */
    public SharedScan.@Nullable Claim claim() {
        SharedScan.Claim claim = started ? shared.claim(reads, slice) : shared.firstClaim(reads, slice);
        started = true;
        FetchedRanges fetched = claim == null ? null : claim.entry.fetched();
        if (fetched != null) {
            reads.reads().adopt(fetched);
        }
        return claim;
    }

    /** Returns false if the operator wants no more. */
    public boolean scan(SharedScan.Claim claim, Operator next) {
        Zone zone = claim.zone();
        ZoneSelector.Approach approach = selector.approach(zone);
        Metric skipped = approach.skipped();
        claim.entry.from().settle(skipped == null);
        if (skipped != null) {
            account.skipped(zone, skipped);
            shared.expect(List.of());
            return true;
        }
        slice.add(Metric.ZONES_READ, 1);
        Selection candidates = approach.pages().left();
        ZoneColumns columns = new ZoneColumns(scan.fields(), claim, reads, shared.ahead);
        if (!options.lateMaterialization()) {
            List<Integer> all = IntStream.range(0, scan.fields().size()).boxed().toList();
            columns.fetchAhead(all, candidates);
            all.forEach(field -> columns.read(field, candidates));
        }
        Selection selection = selector.select(claim, approach, columns);
        columns.fetchAhead(scan.outputs(), selection);
        boolean wanted = emit(columns, selection, next);
        slice.add(
                Metric.ZONES_LATE,
                options.smartScan()
                                && selection.count() < candidates.count()
                                && columns.anyReadForFewer(candidates.count())
                        ? 1
                        : 0);
        account.read(zone, candidates.count());
        shared.expect(
                claim.split().location().filter(shared.ahead::paysFor).isPresent() ? columns.wholeFields() : List.of());
        return wanted;
    }

    private boolean emit(ZoneColumns columns, Selection selection, Operator next) {
        boolean wanted = true;
        long rows = 0;
        long bytes = 0;
        for (int first = 0; wanted && first < selection.count(); first += options.batchRows()) {
            shared.context.cancellation().check();
            Selection part = selection.slice(first, options.batchRows());
            Vector[] vectors = new Vector[scan.outputs().size()];
            for (int i = 0; i < vectors.length; i++) {
                vectors[i] = columns.read(scan.outputs().get(i), selection).take(part, outputs.column(i));
            }
            Batch batch = Batch.of(part.count(), vectors);
            rows += part.count();
            bytes += batch.byteSize();
            wanted = next.push(batch);
        }
        slice.add(Metric.REMOVED_BY_LIMIT, selection.count() - rows);
        slice.add(Metric.ROWS_RETURNED, rows);
        slice.add(Metric.BYTES_RETURNED, bytes);
        return wanted;
    }

    @Override
    public void close() {
        try (reads) {
            account.countReads();
        }
    }
}
