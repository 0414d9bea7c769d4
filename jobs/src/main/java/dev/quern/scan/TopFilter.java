package dev.quern.scan;

import dev.quern.operator.Cutoff;
import dev.quern.plan.SortKey;
import dev.quern.shuffle.RowOrder;
import dev.quern.vector.Batch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongRange;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.VectorScratch;
import java.util.List;

/** Leaves out the rows of a scan that come after its top-N's cutoff. One thread only. */
final class TopFilter {

    private final SortKey key;
    private final RowOrder order;
    private final Cutoff cutoff;
    private final RowPicker picker;
    private final VectorScratch taken = new VectorScratch();
    private final VectorScratch flattened = new VectorScratch();

    /** The key's column is a field of the scan. */
    TopFilter(SortKey key, Cutoff cutoff, RowPicker picker) {

        this.key = key;
        this.order = new RowOrder(List.of(new SortKey(0, key.descending(), key.nullsFirst())));
        this.cutoff = cutoff;
        this.picker = picker;
    }

    boolean isSet() {
        return cutoff.prefix() != Long.MAX_VALUE;
    }

    /** Writes the selected rows that pass to {@code out}, which may be the selection's own array. */
    int apply(ZoneColumns columns, Selection selection, int[] out) {
        StoredColumn column = columns.read(key.column(), selection);
        long last = cutoff.prefix();
        if (column instanceof StoredColumn.Offsets narrow && narrow.validity() == null) {
            LongRange wanted =
                    key.descending() ? new LongRange(~last, Long.MAX_VALUE) : new LongRange(Long.MIN_VALUE, last);
            return picker.inRange(narrow, wanted, selection, out);
        }
        if (column instanceof StoredColumn.Coded coded && coded.dictionary().size() <= selection.count()) {
            FlatVector[] entries = {coded.dictionary()};
            byte[] passes = new byte[RowPicker.tableLength(entries[0].size())];
            for (int entry = 0; entry < entries[0].size(); entry++) {
                passes[entry] = (byte) (order.prefix(entries, entry) <= last ? 1 : 0);
            }
            return picker.byTable(coded.codes(), passes, 0, selection, out);
        }
        int kept = 0;
        for (int first = 0; first < selection.count(); first += Batch.DEFAULT_ROWS) {
            Selection slice = selection.slice(first, Batch.DEFAULT_ROWS);
            FlatVector[] values = {flattened.flatten(column.take(slice, taken))};
            for (int i = 0; i < slice.count(); i++) {
                if (order.prefix(values, i) <= last) {
                    out[kept++] = slice.row(i);
                }
            }
        }
        return kept;
    }
}
