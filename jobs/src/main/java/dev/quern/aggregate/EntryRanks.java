package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.SortKey;
import dev.quern.shuffle.RowOrder;
import dev.quern.shuffle.RowSorter;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.PerDictionary;
import dev.quern.vector.RowPages;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranks the entries of each dictionary once, so that MIN and MAX compare text only where a group's rank improves. */
final class EntryRanks {
    private static final int MAX_ENTRIES = 1 << 16;

    private final DataType type;
    private final RowOrder worstFirst;
    private final MemoryAccount memory;
    private final PerDictionary<long[]> ranks = new PerDictionary<>(MAX_ENTRIES, this::rank);
    private final VectorScratch scratch = new VectorScratch();
    /** Ranks go on rising from one dictionary to the next, so those of an earlier one never hide a row. */
    private long lastRank;

    private long[] highest = {};

    EntryRanks(DataType type, boolean greatestIsBest, MemoryAccount memory) {
        this.type = type;
        this.worstFirst = new RowOrder(List.of(new SortKey(0, !greatestIsBest, true)));
        this.memory = memory;
    }

    private long[] rank(FlatVector entries) {
        RowPages rows = new RowPages(List.of(type), MemoryAccount.UNTRACKED);
        rows.append(Batch.of(entries.size(), entries));
        long[] ranked = new long[entries.size()];
        for (int entry : RowSorter.sort(rows, worstFirst, MemoryAccount.UNTRACKED, () -> {})) {
            ranked[entry] = entries.isNull(entry) ? 0 : ++lastRank;
        }
        return ranked;
    }

    /** The rows that beat all that their group has had from this dictionary, or null if it is not worth ranking. */
    @Nullable
    Selection improvements(int @Nullable [] groups, int capacity, DictionaryVector values) {
        long[] ranked = ranks.of(values.dictionary(), values.size());
        if (ranked == null) {
            return null;
        } else if (highest.length < capacity) {
            highest = memory.grow(highest, capacity);
        }
        int[] codes = values.codes();
        int[] rows = scratch.codes(values.size());
        int count = 0;
        for (int row = 0; row < values.size(); row++) {
            int group = Accumulator.group(groups, row);
            if (ranked[codes[row]] > highest[group]) {
                highest[group] = ranked[codes[row]];
                rows[count++] = row;
            }
        }
        return Selection.of(rows, count);
    }
}
