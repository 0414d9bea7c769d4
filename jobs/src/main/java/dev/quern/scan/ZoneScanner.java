package dev.quern.scan;

import dev.quern.expression.BoundsTest;
import dev.quern.operator.Metric;
import dev.quern.operator.Operator;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Input;
import dev.quern.table.ChunkStore;
import dev.quern.table.ReadContext;
import dev.quern.table.Zone;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import dev.quern.vector.Simd;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's part of a scan: claims zones, filters them, and pushes the survivors in batches. */
public final class ZoneScanner implements AutoCloseable {
    private final SharedScan shared;
    private final Input.Scan scan;
    private final ExecutionOptions options;
    private final ReadContext reads;
    private final List<ZoneFilter> filters = new ArrayList<>();
    private final RowPicker picker = new RowPicker(Simd.choose(RangeKernel.class, new ScalarRangeKernel()));
    private final VectorScratch survivors = new VectorScratch();
    private final BatchScratch outputs = new BatchScratch();
    private final @Nullable TopFilter top;
    private boolean started;

    public ZoneScanner(SharedScan shared, ChunkStore store) {
        this.shared = shared;
        this.scan = shared.scan;
        this.options = shared.context.options();
        this.reads = new ReadContext(store, shared.context.memory(), shared.cacheUse);
        this.top = scan.top().isEmpty() ? null : new TopFilter(scan.top().get(0), shared.cutoff, picker);
        for (ScanCondition condition : shared.conditions) {
            filters.add(new ZoneFilter(condition, scan.fields(), shared.context, picker));
        }
    }

    /** The next zone for this thread, or null if there is none. */
    public SharedScan.@Nullable Claim claim() {
        boolean first = !started;
        started = true;
        return first ? shared.firstClaim(reads) : shared.claim(reads);
    }

    /** Returns false if the operator wants no more. */
    public boolean scan(SharedScan.Claim claim, Operator next) {
        Zone zone = claim.zone();
        shared.metrics.add(Metric.ZONES_READ, 1);
        shared.metrics.add(Metric.ROWS_SCANNED, zone.rowCount());
        ZoneColumns columns = new ZoneColumns(scan.fields(), claim, reads);
        if (!options.lateMaterialization()) {
            for (int field = 0; field < scan.fields().size(); field++) {
                columns.read(field, Selection.all(zone.rowCount()));
            }
        }
        return emit(columns, filter(claim, columns), next);
    }

    /**
     * A chunk's ghost rows are few and hold real values, so it is cheapest to drop them from what the conditions leave,
     * though before any condition that could fail on one. An input file's rejected rows have no values to test.
     */
    private Selection filter(SharedScan.Claim claim, ZoneColumns columns) {
        Zone zone = claim.zone();
        boolean chunk = claim.split().location().isPresent();
        Selection selection = Selection.all(zone.rowCount());
        if (!chunk) {
            selection = withoutDeleted(zone, selection);
        }
        if (top != null && top.isSet() && selection.count() > 0) {
            int[] rows = survivors.codes(zone.rowCount());
            selection = Selection.of(rows, top.apply(columns, selection, rows));
        }
        // The sort is stable, which keeps the conditions that can fail in their order.
        filters.sort(Comparator.comparingDouble(ZoneFilter::rank));
        int safe = 0;
        while (safe < filters.size() && filters.get(safe).condition.role() != ScanCondition.Role.FIXED) {
            safe++;
        }
        selection = apply(filters.subList(0, safe), zone, columns, selection);
        if (chunk && !options.fastScan() && selection.count() > 0) {
            selection = withoutDeleted(zone, selection);
        }
        return apply(filters.subList(safe, filters.size()), zone, columns, selection);
    }

    private Selection withoutDeleted(Zone zone, Selection selection) {
        long[] deleted = zone.deleted();
        if (deleted == null) {
            return selection;
        }
        int[] rows = survivors.codes(zone.rowCount());
        return Selection.of(rows, RowPicker.byBit(deleted, 0, selection, rows));
    }

    private Selection apply(List<ZoneFilter> some, Zone zone, ZoneColumns columns, Selection given) {
        Selection selection = given;
        for (ZoneFilter filter : some) {
            if (selection.count() > 0 && filter.worthRunning() && !provedByBounds(filter.condition, zone)) {
                int[] rows = survivors.codes(zone.rowCount());
                int kept = filter.apply(columns, selection, rows);
                selection = kept == selection.count() ? selection : Selection.of(rows, kept);
            }
        }
        return selection;
    }

    private boolean provedByBounds(ScanCondition condition, Zone zone) {
        BoundsTest proof = condition.proof();
        return proof != null
                && options.storageIndex()
                && zone.hasOwnBounds()
                && proof.alwaysTrue( ScanPruner.boundsOf(scan, zone));
    }

    private boolean emit(ZoneColumns columns, Selection selection, Operator next) {
        boolean wanted = true;
        long rows = 0;
        long bytes = 0;
        for (int first = 0; wanted && first < selection.count(); first += options.batchRows()) {
            shared.context.cancellation().check();
            Selection slice = selection.slice(first, options.batchRows());
            Vector[] vectors = new Vector[scan.outputs().size()];
            for (int i = 0; i < vectors.length; i++) {
                vectors[i] = columns.read(scan.outputs().get(i), selection).take(slice, outputs.column(i));
            }
            Batch batch = Batch.of(slice.count(), vectors);
            rows += slice.count();
            bytes += batch.byteSize();
            wanted = next.push(batch);
        }
        shared.metrics.add(Metric.ROWS_RETURNED, rows);
        shared.metrics.add(Metric.BYTES_RETURNED, bytes);
        return wanted;
    }

    @Override
    public void close() {
        shared.metrics.add(Metric.BYTES_READ, reads.bytesRead());
        shared.metrics.add(Metric.BYTES_CACHED, reads.bytesCached());
        reads.close();
    }
}
