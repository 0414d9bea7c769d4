package dev.quern.statement;

import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;

/** Finds out whether each row, none of whose values is NULL, comes after the one before. */
final class AscendingRows {
    private final VectorScratch[] scratches;
    private final FlatVector[] columns;
    private List<Value> last = List.of();
    private boolean holds = true;

    AscendingRows(int width) {
        scratches = new VectorScratch[width];
        Arrays.setAll(scratches, unused -> new VectorScratch());
        columns = new FlatVector[width];
    }

    /** Takes the next rows, and returns {@link #holds}. */
    boolean add(Batch batch) {
        Arrays.setAll(columns, i -> scratches[i].flatten(batch.column(i)));
        holds &= last.isEmpty() || Arrays.compare(last.toArray(Value[]::new), values(0), Value::compare) < 0;
        for (int row = 1; holds && row < batch.rowCount(); row++) {
            holds = followsPrevious(row);
        }
        last = List.of(values(batch.rowCount() - 1));
        return holds;
    }

    boolean holds() {
        return holds;
    }

    private boolean followsPrevious(int row) {
        for (FlatVector column : columns) {
            int order = column.compare(row, column, row - 1);
            if (order != 0) {
                return order > 0;
            }
        }
        return false;
    }

    private Value[] values(int row) {
        return Arrays.stream(columns).map(column -> column.value(row)).toArray(Value[]::new);
    }
}
