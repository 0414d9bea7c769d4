package dev.quern.scan;

import dev.quern.vector.Codes;
import dev.quern.vector.Selection;

/** The entries of a dictionary that pass a condition. Small dictionaries are sorted, so these often lie in one run. */
final class PassingEntries {
    private final byte[] table;
    private final int first;
    private final int last;
    private final boolean oneRun;

    /** The table is one for {@link RowPicker#byTable}. */
    PassingEntries(byte[] table) {
        int least = -1;
        int greatest = -1;
        int count = 0;
        for (int entry = 0; entry < table.length; entry++) {
            if (table[entry] != 0) {
                least = count++ == 0 ? entry : least;
                greatest = entry;
            }
        }
        this.table = table;
        this.first = least;
        this.last = greatest;
        this.oneRun = count == greatest - least + 1;
    }

    boolean isEmpty() {
        return first < 0;
    }

    /** Consecutive codes are tested against a range several at a time, but looked up one by one. */
    int pick(RowPicker picker, Codes codes, Selection selection, int[] out) {
        return oneRun && selection.rows() == null && fits(codes)
                ? picker.inRange(codes, first, last, selection, out)
                : picker.byTable(codes, table, 0, selection, out);
    }

    private boolean fits(Codes codes) {
        return codes instanceof Codes.Of32 || last <= (codes instanceof Codes.Of8 ? 0xFF : 0xFFFF);
    }
}
