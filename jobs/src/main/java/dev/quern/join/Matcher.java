package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Step;
import dev.quern.shuffle.CodeCells;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.List;
import java.util.function.BiConsumer;

/** Looks keys up in a {@link KeyIndex}. Keys that come as a dictionary's codes are looked up once each. One thread only. */
final class Matcher {
    private static final int MAX_CODES = 1 << 20;

    final KeyIndex index;
    private final List<Integer> keyColumns;
    private final BiConsumer<Batch, int[]> finder;
    /** For each code its match plus one, or zero if that is not yet known. */
    private final CodeCells cells;

    private final VectorScratch missed = new VectorScratch();
    private final BatchScratch missedKeys = new BatchScratch();
    private final VectorScratch slots = new VectorScratch();
    private final VectorScratch results = new VectorScratch();

    /** Each thread has its own cells for each join, so they take only a small part of an operator's allowance. */
    Matcher(KeyIndex index, List<Step.Join.Key> keys, long allowance, MemoryAccount memory) {
        this.keyColumns = keys.stream().map(Step.Join.Key::probeColumn).toList();
        this.index = index;
        this.cells = new CodeCells((int) Math.min(MAX_CODES, allowance / 8 / Integer.BYTES), memory);
        this.finder = index.slots.finder();
    }

    /** Each row's payload entry, or its slot if the index has {@link Candidates}. Valid until the next call. */
    int[] match(Batch batch) {
        int[] matches = results.codes(batch.rowCount());
        match(batch.project(keyColumns), matches);
        return matches;
    }

    /** Leaves out the pairs that the last batch's matches lead to, and returns how many are left. */
    int dropFound(int[] rows, int[] entries, int pairs) {
        int[] matches = results.codes(0);
        int kept = 0;
        for (int i = 0; i < pairs; i++) {
            int row = rows[i];
            int entry = entries[i];
            rows[kept] = row;
            entries[kept] = entry;
            kept += index.leadsTo(matches[row], entry) ? 0 : 1;
        }
        return kept;
    }

    private void match(Batch keys, int[] matches) {
        int[] known = cells.of(keys);
        if (known == null) {
            lookUp(keys, matches);
            return;
        }
        int[] codes = ((DictionaryVector) keys.column(0)).codes();
        int count = keys.rowCount();
        int unknown = 0;
        for (int row = 0; row < count; row++) {
            int match = known[codes[row]] - 1;
            matches[row] = match;
            unknown |= match;
        }
        if (unknown < 0) {
            learn(keys, codes, known, matches);
        }
    }

    private void learn(Batch keys, int[] codes, int[] known, int[] matches) {
        int[] rows = missed.starts(keys.rowCount());
        int count = 0;
        for (int row = 0; row < keys.rowCount(); row++) {
            rows[count] = row;
            count += matches[row] >>> 31;
        }
        int[] found = missed.codes(count);
        lookUp(missedKeys.take(keys, Selection.of(rows, count)), found);
        for (int i = 0; i < count; i++) {
            matches[rows[i]] = found[i];
            known[codes[rows[i]]] = found[i] + 1;
        }
    }

    private void lookUp(Batch keys, int[] matches) {
        if (index.candidates != null) {
            finder.accept(keys, matches);
            return;
        }
        int[] found = slots.codes(keys.rowCount());
        finder.accept(keys, found);
        index.heads.gather(Selection.of(found, keys.rowCount()), matches);
    }
}
