package dev.quern.explain;

import dev.quern.operator.Counts;
import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.planner.PlannedJob;
import dev.quern.scan.ScanPruner;
import dev.quern.table.ChunkSplit;
import dev.quern.table.Split;
import dev.quern.table.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scan as EXPLAIN shows it: a part of a {@link PlanView}.
 *
 * @param chunks null unless it reads a table
 * @param partitions null unless that table has several
 */
record ScanView(
        String table,
        Storage storage,
        long ghostRows,
        boolean fastScan,
        @Nullable Kept chunks,
        @Nullable Kept partitions,
        @Nullable Work actual,
        @Nullable List<Slice> slices) {

    /** What is offloaded to it. */
    record Storage(
            boolean countsRows,
            List<String> columns,
            List<String> filters,
            List<String> joinFilters,
            @Nullable String topRowsBy) {}

    /** What the master index leaves after the filters. Keys of joins and values of subqueries are not known yet. */
    record Kept(long kept, long total) {}

    /** The names are those of {@code sys.scans}. */
    record Work(
            long chunks,
            long chunksSkipped,
            long zonesRead,
            long zonesSkipped,
            long rowsPreFilter,
            long rowsPreUserFilter,
            long rowsJoinFiltered,
            long rows,
            long bytesUncompressed,
            Funnel bytes) {

        static Work of(Counts counts) {
            return new Work(
                    counts.get(Metric.CHUNKS),
                    counts.get(Metric.CHUNKS_SKIPPED),
                    counts.get(Metric.ZONES_READ),
                    counts.get(Metric.ZONES_SKIPPED),
                    counts.get(Metric.ROWS_SCANNED),
                    counts.get(Metric.ROWS_LIVE),
                    counts.get(Metric.ROWS_JOIN_FILTERED),
                    counts.get(Metric.ROWS_RETURNED),
                    counts.get(Metric.BYTES_UNCOMPRESSED),
                    Funnel.of(List.of(counts)));
        }
    }

    record Slice(int slice, @Nullable String host, long zonesRead, long rowsPreFilter, long rows) {}

    static ScanView of(PlannedJob planned, Input.Scan scan, Storage storage, @Nullable StageMetrics counts) {
        Kept chunks = null;
        Kept partitions = null;
        if (planned.sources().get(scan.source()) instanceof TableSnapshot table) {
            JobPlan plan = planned.plan();
            List<Split> kept =
                    new ScanPruner(scan, List.of(), plan.options(), plan.context()).prune(table, new StageMetrics());
            chunks = new Kept(kept.size(), table.splits().size());
            long total = partitions(table.splits());
            partitions = total > 1 ? new Kept(partitions(kept), total) : null;
        }
        return new ScanView(
                scan.tableName(),
                storage,
                planned.ghostRows(scan),
                planned.plan().options().fastScan(),
                chunks,
                partitions,
                counts == null ? null : Work.of(counts),
                counts == null ? null : slices(counts));
    }

    private static long partitions(List<? extends Split> chunks) {
        return chunks.stream()
                .map(chunk -> ((ChunkSplit) chunk).partition())
                .distinct()
                .count();
    }

    private static List<Slice> slices(StageMetrics counts) {
        List<Slice> slices = new ArrayList<>();
        counts.slices()
                .forEach((number, slice) -> slices.add(new Slice(
                        number,
                        slice.host().orElse(null),
                        slice.get(Metric.ZONES_READ),
                        slice.get(Metric.ROWS_SCANNED),
                        slice.get(Metric.ROWS_RETURNED))));
        return slices;
    }
}
