package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.Batch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cell for each code, where the codes alone settle a key: for one column of a dictionary, or for several that one join
 * has looked up. The cells are emptied when a dictionary changes.
 */
public final class CodeCells {
    private final int maxCells;
    private final MemoryAccount memory;
    private final LastDictionaries dictionaries = new LastDictionaries();
    private int[] cells = {};
    private boolean emptied;
    private long rowsSeen;

    public CodeCells(int maxCells, MemoryAccount memory) {
        this.maxCells = maxCells;
        this.memory = memory;
    }

    /** The cells, which the first column's codes index, or null if they do not serve for these keys. */
    public int @Nullable [] of(Batch keys) {
        if (keys.columns().isEmpty() || !(keys.column(0) instanceof DictionaryVector first)) {
            return null;
        }
        for (Vector column : keys.columns()) {
            if (!(column instanceof DictionaryVector coded) || coded.codes() != first.codes()) {
                return null;
            }
        }
        if (dictionaries.changeTo(keys.columns())) {
            emptied = false;
            rowsSeen = 0;
        }
        rowsSeen += keys.rowCount();
        int entries = first.dictionary().size();
        if (!emptied
                && entries <= Math.min(maxCells, GroupNumbers.CELLS_PER_ROW_SEEN * rowsSeen)
                && makeRoom(entries)) {
            Arrays.fill(cells, 0, entries, 0);
            emptied = true;
        }
        return emptied ? cells : null;
    }

    /** The cells only save time, so a lack of memory is no failure. */
    private boolean makeRoom(int entries) {
        if (cells.length < entries && memory.tryReserve((long) (entries - cells.length) * Integer.BYTES)) {
            cells = new int[entries];
        }
        return cells.length >= entries;
    }
}
