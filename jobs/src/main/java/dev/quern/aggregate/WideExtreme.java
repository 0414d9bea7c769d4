package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.SortKey;
import dev.quern.shuffle.RowOrder;
import dev.quern.type.DataType;
import dev.quern.type.Ordering;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first row of each group in some order: MIN and MAX of text and 128-bit values, and the calls that have an order. Each group points into
 * one set of columns, to which better rows are appended.
 */
final class WideExtreme implements Accumulator.Folding {
    private final List<DataType> types;
    private final RowOrder order;
    private final MemoryAccount memory;
    private final BatchScratch scratch = new BatchScratch();
    private final VectorScratch contending = new VectorScratch();
    private final VectorScratch winning = new VectorScratch();
    private final VectorScratch decoding = new VectorScratch();
    private final EntryRanks ranks;
    private MemoryAccount keptMemory;
    /** Row 0 is NULL, for the groups that have no value. */
    private VectorBuilder[] kept;
    /** Each group's row of {@code kept} or, within {@link #add}, the complement of a better row of the batch. */
    private int[] best = {};
    /** The {@linkplain RowOrder#prefix prefix} of each group's best row, which rules out most others. */
    private long[] prefixes = {};

    WideExtreme(AggregateCall call, MemoryAccount memory) {
        this.types = call.argumentTypes();
        this.order = new RowOrder(
                call.order().isEmpty()
                        ? List.of(new SortKey(0, call.function() == AggregateFunction.MAX, false))
                        : call.order());
        this.memory = memory;
        this.ranks = new EntryRanks(types.get(0), order.key(0).descending(), memory);
        this.keptMemory = memory.child();
        this.kept = emptyKept(types, keptMemory);
    }

    private static VectorBuilder[] emptyKept(List<DataType> types, MemoryAccount memory) {
        VectorBuilder[] builders = new VectorBuilder[types.size()];
        for (int i = 0; i < builders.length; i++) {
            builders[i] = VectorBuilder.of(types.get(i).physical(), memory);
            builders[i].appendNull();
        }
        return builders;
    }

    @Override
    public void grow(int capacity) {
        int before = best.length;
        best = memory.grow(best, capacity);
        prefixes = memory.grow(prefixes, capacity);
        Arrays.fill(prefixes, before, capacity, Long.MAX_VALUE);
    }

    @Override
    public boolean addCoded(int @Nullable [] groups, DictionaryVector values) {
        Selection rows = ranks.improvements(groups, best.length, values);
        if (rows != null && rows.count() > 0) {
            FlatVector[] decoded = {decoding.flatten(contending.take(values, rows))};
            add(Accumulator.groups(groups, rows, decoding), decoded, rows.count());
        }
        return rows != null;
    }

    @Override
    public void add(int @Nullable [] groups, FlatVector[] arguments, int count) {
        FlatVector[] earlier = keptRows();
        long[] own = contending.longs(count);
        order.prefixes(arguments, count, own);
        int[] rows = winning.codes(count);
        int contenders = 0;
        // Without a branch, so that the cache misses overlap.
        for (int row = 0; row < count; row++) {
            rows[contenders] = row;
            contenders += 1 - Ordering.lessBit(prefixes[Accumulator.group(groups, row)], own[row]);
        }
        for (int i = 0; i < contenders; i++) {
            int row = rows[i];
            int group = Accumulator.group(groups, row);
            long prefix = own[row];
            if (prefix < prefixes[group]
                    || (prefix == prefixes[group] && beats(arguments, row, best[group], earlier))) {
                prefixes[group] = prefix;
                best[group] = ~row;
            }
        }
        int winners = 0;
        for (int i = 0, first = kept[0].size(); i < contenders; i++) {
            int group = Accumulator.group(groups, rows[i]);
            if (best[group] == ~rows[i]) {
                best[group] = first + winners;
                rows[winners++] = rows[i];
            }
        }
        keep(arguments, Selection.of(rows, winners));
        if (kept[0].size() > 2L * best.length + 16) {
            dropBeatenRows();
        }
    }

    private boolean beats(FlatVector[] arguments, int row, int holder, FlatVector[] earlier) {
        return holder == 0
                || order.compare(arguments, row, holder < 0 ? arguments : earlier, holder < 0 ? ~holder : holder, 0)
                        < 0;
    }

    private void keep(FlatVector[] columns, Selection rows) {
        for (int i = 0; rows.count() > 0 && i < kept.length; i++) {
            kept[i].append(columns[i], rows);
        }
    }

    private FlatVector[] keptRows() {
        FlatVector[] columns = new FlatVector[kept.length];
        Arrays.setAll(columns, i -> kept[i].build());
        return columns;
    }

    private void dropBeatenRows() {
        FlatVector[] rows = keptRows();
        MemoryAccount previous = keptMemory;
        keptMemory = memory.child();
        kept = emptyKept(types, keptMemory);
        int[] living = winning.codes(Math.min(best.length, Batch.DEFAULT_ROWS));
        for (int group = 0; group < best.length; ) {
            int count = 0;
            for (int first = kept[0].size(); group < best.length && count < Batch.DEFAULT_ROWS; group++) {
                if (best[group] != 0) {
                    living[count] = best[group];
                    best[group] = first + count++;
                }
            }
            keep(rows, Selection.of(living, count));
        }
        previous.close();
    }

    @Override
    public List<Vector> states(int first, int count) {
        return scratch.take(Batch.of(kept[0].size(), keptRows()), new Selection(best, first, count))
                .columns();
    }

    @Override
    public Vector results(int first, int count) {
        return scratch.column(0).take(kept[0].build(), new Selection(best, first, count));
    }
}
