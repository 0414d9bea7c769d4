package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.SortKey;
import dev.quern.plan.Step;
import dev.quern.shuffle.RowOrder;
import dev.quern.shuffle.RowSorter;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.RowPages;
import dev.quern.vector.VectorScratch;
import java.util.List;

/**
 * For a build side with duplicate keys: the entries of each slot, side by side. Under a {@link Step.Join.Band} they are in
 * the order of their lower ends, so that two binary searches find those that a probing row can match.
 */
final class Candidates {
    private static final SortKey ASCENDING = new SortKey(0, false, false);

    final int[] entries;

    /** Where each slot's entries start, and after the last, where they end. The slot that matches nothing has none. */
    private final int[] starts;

    private final Step.Join.Band band;
    private final long[] lows;

    /** The greatest upper end so far in the slot. */
    private final long[] highs;

    Candidates(
            Step.Join.Band band,
            List<Batch> build,
            int[] slotOfRow,
            int[] entryOfRow,
            int slots,
            OperatorContext context) {
        MemoryAccount memory = context.memory();
        this.band = band;
        this.starts = memory.grow(new int[0], slots + 3);
        for (int slot : slotOfRow) {
            starts[slot + 2] += slot < slots ? 1 : 0;
        }
        for (int slot = 2; slot < starts.length; slot++) {
            starts[slot] += starts[slot - 1];
        }
        int count = starts[starts.length - 1];
        this.entries = memory.grow(new int[0], count);
        this.lows = memory.grow(new long[0], band.builtLow() < 0 ? 0 : count);
        this.highs = memory.grow(new long[0], band.builtHigh() < 0 ? 0 : count);
        try (MemoryAccount workspace = memory.child()) {
            long[] lowOfRow = words(build, band.builtLow(), slotOfRow.length, Long.MIN_VALUE, workspace);
            long[] highOfRow = words(build, band.builtHigh(), slotOfRow.length, Long.MAX_VALUE, workspace);
            int[] order = band.equals(Step.Join.Band.NONE)
                    ? null
                    : sorted(band.builtLow() < 0 ? highOfRow : lowOfRow, context.withMemory(workspace));
            for (int i = 0; i < slotOfRow.length; i++) {
                int row = order == null ? i : order[i];
                if (slotOfRow[row] < slots) {
                    int at = starts[slotOfRow[row] + 1]++;
                    entries[at] = entryOfRow[row];
                    place(lowOfRow, row, lows, at);
                    place(highOfRow, row, highs, at);
                }
            }
        }
        for (int slot = 0; highs.length > 0 && slot < slots; slot++) {
            for (int at = starts[slot] + 1; at < starts[slot + 1]; at++) {
                highs[at] = Math.max(highs[at], highs[at - 1]);
            }
        }
    }

    private static void place(long[] ofRow, int row, long[] target, int at) {
        if (target.length > 0) {
            target[at] = ofRow[row];
        }
    }

    private static long[] words(List<Batch> batches, int column, int rows, long open, MemoryAccount memory) {
        long[] words = memory.grow(new long[0], column < 0 ? 0 : rows);
        VectorScratch scratch = new VectorScratch();
        for (int i = 0, next = 0; next < words.length; i++) {
            FlatVector values = scratch.flatten(batches.get(i).column(column));
            for (int row = 0; row < values.size(); row++) {
                words[next++] = word(values, row, open);
            }
        }
        return words;
    }

    private static long word(FlatVector values, int row, long open) {
        return values.isNull(row) ? open : RowOrder.word(ASCENDING, values, row, 0);
    }

    private static int[] sorted(long[] words, OperatorContext context) {
        RowPages rows = new RowPages(List.of(DataType.BIGINT), context.memory());
        rows.append(Batch.of(words.length, LongVector.of(words)));
        return RowSorter.sort(rows, new RowOrder(List.of(ASCENDING)), context.memory(), context.cancellation()::check);
    }

    /** Writes where each row's candidates start and end among the entries. */
    void find(Batch batch, int[] slots, int[] from, int[] to, VectorScratch scratch) {
        int count = batch.rowCount();
        for (int row = 0; row < count; row++) {
            from[row] = starts[slots[row]];
            to[row] = starts[slots[row] + 1];
        }
        if (band.builtLow() >= 0) {
            FlatVector values = scratch.flatten(batch.column(band.probeHigh()));
            for (int row = 0; row < count; row++) {
                to[row] = search(lows, from[row], to[row], word(values, row, Long.MAX_VALUE), 1);
            }
        }
        if (band.builtHigh() >= 0) {
            FlatVector values = scratch.flatten(batch.column(band.probeLow()));
            for (int row = 0; row < count; row++) {
                from[row] = search(highs, from[row], to[row], word(values, row, Long.MIN_VALUE), 0);
            }
        }
    }

    /** The first place whose word compares to the given one as at least {@code sign}. */
    private static int search(long[] words, int from, int to, long word, int sign) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Long.compare(words[middle], word) < sign) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
