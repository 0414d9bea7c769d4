package dev.quern.scan;

import dev.quern.expression.BoundsTest;
import dev.quern.join.KeyFilter;
import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.ExecutionOptions;
import dev.quern.plan.Input;
import dev.quern.plan.QueryContext;
import dev.quern.plan.SortKey;
import dev.quern.shuffle.RowOrder;
import dev.quern.table.Bounded;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Rules out the chunks and zones whose bounds show that no row can pass a scan's filters and join filters. */
public final class ScanPruner {
    private final Input.Scan scan;
    private final BoundsTest filters;
    private final List<KeyFilter> keyFilters;
    private final ExecutionOptions options;

    /** The key filters parallel the scan's join filters. */
    public ScanPruner(Input.Scan scan, List<KeyFilter> keyFilters, ExecutionOptions options, QueryContext query) {
        this.scan = scan;
        this.filters = BoundsTest.of(scan.filters(), query);
        this.keyFilters = keyFilters;
        this.options = options;
    }

    /** The splits that must be read. */
    public List<Split> prune(TableSource source, StageMetrics metrics) {
        List<Split> kept = new ArrayList<>();
        for (Split split : source.splits()) {
            metrics.add(Metric.CHUNKS, 1);
            metrics.add(Metric.BYTES_ELIGIBLE, split.storedBytes());
            if (mayMatch(split)) {
                kept.add(split);
            } else {
                metrics.add(Metric.CHUNKS_SKIPPED, 1);
                metrics.add(Metric.BYTES_SKIPPED, split.storedBytes());
            }
        }
        return kept;
    }

    boolean mayMatch(Bounded rows) {
        if (!options.storageIndex()) {
            return true;
        }
        IntFunction<ColumnBounds> bounds = boundsOf(scan, rows);
        if (!filters.mayBeTrue(bounds)) {
            return false;
        }
        for (int i = 0; i < keyFilters.size(); i++) {
            if (!keyFilters
                    .get(i)
                    .mayOverlap(bounds.apply(scan.joinFilters().get(i).field()))) {
                return false;
            }
        }
        return true;
    }

    /** No row's prefix in the order of the scan's top-N is less than this. */
    long firstPrefix(Bounded rows) {
        if (scan.top().isEmpty() || !options.storageIndex()) {
            return Long.MIN_VALUE;
        }
        SortKey key = scan.top().get(0);
        ColumnBounds bounds = boundsOf(scan, rows).apply(key.column());
        Value first = key.descending() ? bounds.upper() : bounds.lower();
        return first.isNull() || (key.nullsFirst() && bounds.mayHaveNulls())
                ? Long.MIN_VALUE
                : RowOrder.word(
                        key,
                        VectorBuilder.vectorOf(
                                scan.fields().get(key.column()).type().physical(), List.of(first)),
                        0,
                        0);
    }

    /** The bounds of some rows, by the scan's field index. */
    public static IntFunction<ColumnBounds> boundsOf(Input.Scan scan, Bounded rows) {
        return index -> {
            Field field = scan.fields().get(index);
            return Input.Scan.isStored(field) ? rows.bounds(field) : ColumnBounds.UNKNOWN;
        };
    }
}
