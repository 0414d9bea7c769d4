package dev.quern.shuffle;

import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.PerDictionary;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Key columns that share their codes, as those of one dimension do, seen as one column. Its dictionary numbers the
 * combinations that occur, so a region, its nation and its city take one axis, which is no longer than the city's.
 */
final class JointCodes {
    private final List<Integer> columns;
    private final BiConsumer<Batch, int[]> numbering;
    private final LastDictionaries dictionaries = new LastDictionaries();
    private final int maxEntries;
    private PerDictionary<FlatVector> numbers;

    /** The numbering writes a number for each row of these columns alone. */
    JointCodes(List<Integer> columns, int maxEntries, BiConsumer<Batch, int[]> numbering) {
        this.columns = columns;
        this.numbering = numbering;
        this.maxEntries = maxEntries;
        this.numbers = new PerDictionary<>(maxEntries, this::number);
    }

    /** The positions of the columns, with those that share their codes in one list, if their dictionaries' size suits. */
    static List<List<Integer>> bundles(Batch keys, IntPredicate suits) {
        List<List<Integer>> bundles = new ArrayList<>();
        IdentityHashMap<int[], List<Integer>> byCodes = new IdentityHashMap<>();
        for (int i = 0; i < keys.columns().size(); i++) {
            List<Integer> bundle = keys.column(i) instanceof DictionaryVector coded
                            && suits.test(coded.dictionary().size())
                    ? byCodes.computeIfAbsent(coded.codes(), unused -> new ArrayList<>())
                    : new ArrayList<>();
            if (bundle.isEmpty()) {
                bundles.add(bundle);
            }
            bundle.add(i);
        }
        return bundles;
    }

    /** Whether its columns share their codes in this batch too. */
    boolean holdsFor(Batch keys) {
        if (!(keys.column(columns.get(0)) instanceof DictionaryVector first)) {
            return false;
        }
        for (int column : columns) {
            if (!(keys.column(column) instanceof DictionaryVector coded)
                    || coded.codes() != first.codes()
                    || coded.dictionary().size() != first.dictionary().size()) {
                return false;
            }
        }
        return first.dictionary().size() <= maxEntries;
    }

    /** The one column for a batch that it holds for, or null until enough rows have come to pay for its dictionary. */
    @Nullable
    DictionaryVector column(Batch keys) {
        if (dictionaries.changeTo(keys.project(columns).columns())) {
            numbers = new PerDictionary<>(maxEntries, this::number);
        }
        FlatVector known = numbers.of(dictionaries.all()[0], keys.rowCount());
        int[] codes = ((DictionaryVector) keys.column(columns.get(0))).codes();
        return known == null ? null : new DictionaryVector(codes, known, keys.rowCount());
    }

    private FlatVector number(FlatVector first) {
        Batch entries = Batch.of(first.size(), dictionaries.all());
        BatchScratch slices = new BatchScratch();
        VectorScratch scratch = new VectorScratch();
        long[] numbered = new long[first.size()];
        for (int start = 0; start < numbered.length; start += Batch.DEFAULT_ROWS) {
            Selection slice = Selection.all(numbered.length).slice(start, Batch.DEFAULT_ROWS);
            int[] found = scratch.codes(slice.count());
            numbering.accept(slices.take(entries, slice), found);
            for (int i = 0; i < slice.count(); i++) {
                numbered[start + i] = found[i];
            }
        }
        return LongVector.of(numbered);
    }
}
