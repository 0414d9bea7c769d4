package dev.quern.scan;

import dev.quern.vector.Bits;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one zone that have passed so far, among which ghosts may remain. To say how many live rows the join filters
 * removed, it counts those only where join filters start or stop running.
 */
final class Survivors {
    private final int zoneRows;
    private final long @Nullable [] ghosts;
    private final VectorScratch scratch;
    private Selection selection;
    private boolean ghostsDropped;
    private boolean joining;
    private int liveBeforeJoins;
    private int joinFiltered;

    /** The selection may be in the scratch space's codes. */
    Survivors(int zoneRows, long @Nullable [] ghosts, Selection selection, VectorScratch scratch) {
        this.zoneRows = zoneRows;
        this.ghosts = ghosts;
        this.selection = selection;
        this.scratch = scratch;
    }

    Selection selection() {
        return selection;
    }

    boolean isEmpty() {
        return selection.count() == 0;
    }

    /** Where a test writes the rows that pass. */
    int[] room() {
        return scratch.codes(zoneRows);
    }

    /** So many rows have been written to the {@link #room}. */
    void keep(int count) {
        if (count < selection.count()) {
            selection = Selection.of(room(), count);
        }
    }

    boolean hasGhosts() {
        return ghosts != null && !ghostsDropped;
    }

    /** So many rows have passed, and it does not matter which. */
    void keepAny(int count) {
        selection = Selection.all(count);
    }

    void prepareFor(ScanCondition.Role role) {
        if (role == ScanCondition.Role.FIXED) {
            dropGhosts();
        } else if (role == ScanCondition.Role.MOVABLE) {
            stopJoining();
        } else if (!joining) {
            joining = true;
            liveBeforeJoins = live();
        }
    }

    void dropGhosts() {
        if (ghosts != null && !ghostsDropped && !isEmpty()) {
            keep(RowPicker.byBit(ghosts, 0, selection, room()));
        }
        ghostsDropped = true;
        stopJoining();
    }

    private void stopJoining() {
        if (joining) {
            joining = false;
            joinFiltered += liveBeforeJoins - live();
        }
    }

    /** Once the ghosts are dropped. */
    int joinFiltered() {
        return joinFiltered;
    }

    int live() {
        return ghostsDropped ? selection.count() : liveAmong(selection);
    }

    int liveAmong(Selection some) {
        int[] rows = some.rows();
        int end = some.from() + some.count();
        if (ghosts == null) {
            return some.count();
        } else if (rows == null) {
            return some.count() - Bits.count(ghosts, end) + Bits.count(ghosts, some.from());
        }
        int live = some.count();
        for (int i = some.from(); i < end; i++) {
            live -= Bits.bit(ghosts, rows[i]);
        }
        return live;
    }
}
