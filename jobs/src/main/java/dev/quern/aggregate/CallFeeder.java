package dev.quern.aggregate;

import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Bits;
import dev.quern.vector.Codes;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import org.jspecify.annotations.Nullable;

/** Hands one aggregate its input columns, flat and without the rows in which any of them is NULL. */
final class CallFeeder {
    private final BatchScratch flattened = new BatchScratch();
    private final BatchScratch present = new BatchScratch();
    private final VectorScratch scratch = new VectorScratch();

    void feed(Accumulator accumulator, Batch batch, int @Nullable [] groups, boolean merging) {
        int count = batch.rowCount();
        FlatVector[] inputs = flattened.flatten(batch);
        int[] presentGroups = groups;
        for (int nullable = 0; nullable < inputs.length; nullable++) {
            long[] validity = inputs[nullable].validity();
            if (validity != null) {
                Selection rows = presentRows(validity, count);
                count = rows.count();
                for (int i = 0; i < inputs.length; i++) {
                    FlatVector input = i == nullable ? inputs[i].withValidity(null) : inputs[i];
                    inputs[i] = present.column(nullable * inputs.length + i).takeFlat(input, rows);
                }
                if (presentGroups != null) {
                    // The rows ascend, so gathering in place is safe.
                    int[] gathered = scratch.codes(batch.rowCount());
                    new Codes.Of32(presentGroups).gather(rows, gathered);
                    presentGroups = gathered;
                }
            }
        }
        if (count > 0 && merging) {
            accumulator.merge(presentGroups, inputs, count);
        } else if (count > 0) {
            accumulator.add(presentGroups, inputs, count);
        }
    }

    private Selection presentRows(long[] validity, int count) {
        int[] rows = scratch.starts(count);
        return Selection.of(rows, Bits.list(validity, count, rows));
    }
}
