package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cell for each key in which one code stands for all the columns of a large dimension, such as a customer's names.
 * Their text is then hashed once for a cell, and not for every row. The cells are dropped when a dictionary changes.
 */
final class CodedKeys {
    /** Fewer groups are quick to hash, and may fit a dense array. */
    private static final int MIN_GROUPS = 1 << 8;

    private static final int MAX_CELLS_PER_GROUP = 8;

    /** Enough rows to tell whether keys come again. */
    private static final int TRIAL_ROWS = 1 << 18;

    private static final double USELESS_KEYS_PER_ROW = 0.8;

    private final List<DataType> keyTypes;
    private final MemoryAccount memory;
    private final long allowance;
    private final BatchScratch scratch = new BatchScratch();
    private final LastDictionaries dictionaries = new LastDictionaries();
    private List<List<Integer>> bundles = List.of();
    private @Nullable GroupNumbers numbers;
    private int[] cells = {};
    private long rowsSeen;
    private boolean useless;

    CodedKeys(List<DataType> keyTypes, MemoryAccount memory, long allowance) {
        this.keyTypes = keyTypes;
        this.memory = memory.child();
        this.allowance = allowance;
    }

    /** The cells, with each row's index into them, or null if they do not serve for these keys. */
    int @Nullable [] of(Batch keys, int groups, int[] indexes) {
        if (useless || groups < MIN_GROUPS || keyTypes.size() == 1 || !hasSameCoding(keys)) {
            return null;
        }
        if (numbers == null) {
            numbers = new GroupNumbers(bundles.stream().map(this::typeOf).toList(), memory, allowance);
        } else if (memory.held() > allowance
                || numbers.size() / MAX_CELLS_PER_GROUP > groups
                || (rowsSeen > TRIAL_ROWS && numbers.size() > USELESS_KEYS_PER_ROW * (double) rowsSeen)) {
            useless = true;
            drop();
            return null;
        }
        numbers.assign(coded(keys), indexes);
        rowsSeen += keys.rowCount();
        if (cells.length < numbers.size()) {
            cells = memory.grow(cells, Math.max(numbers.size(), 2 * cells.length));
        }
        return cells;
    }

    /** Whether some columns share their codes, into the same dictionaries as in the batch before. */
    private boolean hasSameCoding(Batch keys) {
        List<List<Integer>> shared = JointCodes.bundles(keys, entries -> entries > KeyAxes.MAX_JOINT_ENTRIES);
        List<Vector> coded = shared.stream()
                .filter(bundle -> bundle.size() > 1)
                .flatMap(List::stream)
                .map(keys::column)
                .toList();
        if (!dictionaries.changeTo(coded) && shared.equals(bundles)) {
            return coded.stream().anyMatch(column -> column.physical() == PhysicalType.BYTES);
        }
        bundles = shared;
        drop();
        return false;
    }

    private DataType typeOf(List<Integer> bundle) {
        return bundle.size() == 1 ? keyTypes.get(bundle.get(0)) : DataType.BIGINT;
    }

    private Batch coded(Batch keys) {
        int count = keys.rowCount();
        Vector[] columns = new Vector[bundles.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = keys.column(bundles.get(i).get(0));
            if (bundles.get(i).size() > 1) {
                columns[i] = scratch.column(i).widen(((DictionaryVector) columns[i]).codes(), count);
            }
        }
        return Batch.of(count, columns);
    }

    private void drop() {
        numbers = null;
        cells = new int[0];
        rowsSeen = 0;
        memory.close();
    }
}
