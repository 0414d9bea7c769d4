package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct keys of a grouping from 0. The numbers belong to one task. One thread only.
 *
 * <p>While the keys are small ranges or dictionary codes, they combine into an index into a dense array, which holds
 * the number, so that no row is hashed and no text is touched. That array is only a cache in front of the hash table:
 * it is emptied when an axis changes, and given up past a size cap.
 */
public final class GroupNumbers {
    private static final int MAX_CELLS = 1 << 23;
    /** The array is made only once this many cells would serve one row, so that small inputs stay cheap. */
    static final int CELLS_PER_ROW_SEEN = 64;

    private static final int RUN_SAMPLE = 64;
    private static final int MAX_NUMBERED_ENTRIES = 1 << 16;

    private final MemoryAccount memory;
    private final List<DataType> keyTypes;
    private final long allowance;
    private final int keyCount;
    private final KeyAxes axes;
    private final int maxCells;
    private final CodeCells codeCells;
    private final CodedKeys codedKeys;
    private final VectorScratch indexScratch = new VectorScratch();
    private final VectorScratch missScratch = new VectorScratch();
    private final VectorScratch runScratch = new VectorScratch();
    private final BatchScratch missedKeys = new BatchScratch();
    // Made again for the first batch of several keys, which shows whose text is worth numbering.
    private KeyTable table;
    private KeyTable.Cursor cursor;
    private @Nullable TextCodes texts;
    private @Nullable KeyRuns keyRuns;
    private int expected;

    /** A group's number plus one, or zero if not yet known. */
    private int[] cells = {};

    private boolean cellsAreStale = true;
    private boolean dense = true;
    private long rowsSeen;
    private boolean ascending = true;
    private long greatest;

    /** For an owner that has no allowance of its own. */
    public GroupNumbers(List<DataType> keyTypes, MemoryAccount memory) {
        this(keyTypes, memory, memory.limit() / 16);
    }

    /** The dense array takes at most a quarter of the allowance. */
    public GroupNumbers(List<DataType> keyTypes, MemoryAccount memory, long allowance) {
        this.memory = memory;
        this.keyTypes = keyTypes;
        this.allowance = allowance;
        this.table = new KeyTable(keyTypes, memory);
        this.cursor = table.cursor();
        this.keyCount = keyTypes.size();
        this.maxCells = (int) Math.min(MAX_CELLS, allowance / 4 / Integer.BYTES);
        this.codeCells = new CodeCells(maxCells, memory);
        this.codedKeys = new CodedKeys(keyTypes, memory, allowance / 4);
        this.axes = new KeyAxes(keyTypes, maxCells, memory);
    }

    public int size() {
        return table.size();
    }

    /** The keys, by group number, as flat vectors. */
    public Batch keys() {
        return texts == null
                ? table.keys()
                : Batch.of(size(), new BatchScratch().flatten(texts.decode(table.keys(), new BatchScratch())));
    }

    /** The keys of some groups, in the scratch space. Text may come with a dictionary. */
    public Batch keys(Selection groups, BatchScratch scratch) {
        Batch taken = scratch.take(table.keys(), groups);
        return texts == null ? taken : texts.decode(taken, scratch);
    }

    /** Before the first batch: saves growing step by step to about so many groups. */
    public void expect(int groups) {
        expected = groups;
    }

    /** Writes the group number of each row, whose keys are the first columns of the batch. */
    public void assign(Batch batch, int[] groups) {
        Batch keys = new Batch(batch.columns().subList(0, keyCount), batch.rowCount());
        if (keyCount > 1 && texts == null) {
            texts = new TextCodes(keyTypes, keys, MAX_NUMBERED_ENTRIES, memory, allowance);
            table = new KeyTable(texts.types(), memory);
            cursor = table.cursor();
        }
        if (expected > 0) {
            table.expect(expected);
            expected = 0;
        }
        if (keyCount == 1 && keys.column(0) instanceof LongVector longs && comesInRuns(longs)) {
            assignRuns(longs, groups);
        } else {
            assignEach(keys, groups);
        }
    }

    private void findOrAdd(Batch keys, int[] groups) {
        cursor.findOrAdd(texts == null ? keys : texts.encode(keys), groups);
    }

    private void assignEach(Batch keys, int[] groups) {
        int count = keys.rowCount();
        ascending = false;
        rowsSeen += count;
        int[] byCode = codeCells.of(keys);
        int[] indexes = indexScratch.codes(count);
        int[] byCodedKey = byCode == null ? codedKeys.of(keys, table.size(), indexes) : null;
        if (byCode != null) {
            lookUp(keys, byCode, ((DictionaryVector) keys.column(0)).codes(), groups);
        } else if (byCodedKey != null) {
            lookUp(keys, byCodedKey, indexes, groups);
        } else if (dense && locate(keys, indexes) && prepareCells()) {
            lookUp(keys, cells, indexes, groups);
        } else {
            hashAll(keys, groups);
        }
    }

    private void hashAll(Batch keys, int[] groups) {
        if (table.size() < KeyRuns.MIN_KEYS) {
            findOrAdd(keys, groups);
            return;
        }
        if (keyRuns == null) {
            keyRuns = new KeyRuns(texts == null ? keyTypes : texts.types());
        }
        keyRuns.findOrAdd(cursor, texts == null ? keys : texts.encode(keys), groups);
    }

    private void lookUp(Batch keys, int[] known, int[] indexes, int[] groups) {
        int count = keys.rowCount();
        int missing = 0;
        for (int row = 0; row < count; row++) {
            int group = known[indexes[row]] - 1;
            groups[row] = group;
            missing |= group;
        }
        if (missing < 0) {
            assignMissing(keys, known, indexes, groups);
        }
    }

    /** Judged by its first rows. Keys that the array already covers are cheaper still. */
    private boolean comesInRuns(LongVector keys) {
        if (keys.validity() != null || keys.size() < RUN_SAMPLE || (!cellsAreStale && dense)) {
            return false;
        }
        long[] values = keys.values();
        int runs = 0;
        for (int row = 1; row < RUN_SAMPLE; row++) {
            runs += values[row] == values[row - 1] ? 0 : 1;
        }
        return runs < RUN_SAMPLE / 2;
    }

    /** Looks up one row of each run of equal keys. */
    private void assignRuns(LongVector keys, int[] groups) {
        long[] values = keys.values();
        long[] heads = runScratch.longs(keys.size());
        int last = 0;
        heads[0] = values[0];
        groups[0] = 0;
        for (int row = 1; row < keys.size(); row++) {
            long change = values[row] ^ values[row - 1];
            last += (int) ((change | -change) >>> 63);
            heads[last] = values[row];
            groups[row] = last;
        }
        if (appendAscending(heads, last + 1)) {
            int first = table.size() - last - 1;
            for (int row = 0; row < keys.size(); row++) {
                groups[row] += first;
            }
            return;
        }
        int[] found = runScratch.codes(last + 1);
        assignEach(Batch.of(last + 1, new LongVector(heads, null, last + 1)), found);
        for (int row = 0; row < keys.size(); row++) {
            groups[row] = found[groups[row]];
        }
    }

    /** While keys only ascend, each is new, except that the first may go on from the batch before. */
    private boolean appendAscending(long[] heads, int count) {
        boolean empty = table.size() == 0;
        ascending &= empty || heads[0] >= greatest;
        for (int i = 1; ascending && i < count; i++) {
            ascending = heads[i] > heads[i - 1];
        }
        if (ascending) {
            int known = !empty && heads[0] == greatest ? 1 : 0;
            table.appendNew(missedKeys.take(
                    Batch.of(count, new LongVector(heads, null, count)), new Selection(null, known, count - known)));
            greatest = heads[count - 1];
        }
        return ascending;
    }

    private boolean locate(Batch keys, int[] indexes) {
        KeyAxis.Fit fit = axes.locate(keys, indexes);
        cellsAreStale |= axes.takeMoved();
        dense = fit != KeyAxis.Fit.TOO_LONG;
        return fit == KeyAxis.Fit.INSIDE;
    }

    private boolean prepareCells() {
        if (!cellsAreStale) {
            return true;
        }
        long wanted = axes.cells();
        dense = wanted <= maxCells;
        if (!dense || wanted > CELLS_PER_ROW_SEEN * rowsSeen) {
            return false;
        }
        memory.reserve((wanted - cells.length) * Integer.BYTES);
        cells = new int[(int) wanted];
        cellsAreStale = false;
        return true;
    }

    /** Looks up one row for each cell that is not yet known. */
    private void assignMissing(Batch keys, int[] known, int[] indexes, int[] groups) {
        int count = keys.rowCount();
        int[] rows = missScratch.starts(count);
        int missed = 0;
        for (int row = 0; row < count; row++) {
            if (groups[row] < 0 && known[indexes[row]] == 0) {
                known[indexes[row]] = -1;
                rows[missed++] = row;
            }
        }
        int[] found = missScratch.codes(missed);
        findOrAdd(missedKeys.take(keys, Selection.of(rows, missed)), found);
        for (int i = 0; i < missed; i++) {
            known[indexes[rows[i]]] = found[i] + 1;
        }
        for (int row = 0; row < count; row++) {
            groups[row] = known[indexes[row]] - 1;
        }
    }
}
