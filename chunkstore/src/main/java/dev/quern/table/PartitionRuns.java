package dev.quern.table;

import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where one partition ends and the next begins, in rows that come sorted by partition. Every row is looked at, so
 * rows in another order give more runs, but never one that mixes partitions. One thread at a time.
 */
final class PartitionRuns {
    private static final int MAX_TEXT_BYTES = 1000;

    private final WriteTarget target;
    private final FlatVector[] columns;
    private final BatchScratch flattened = new BatchScratch();

    PartitionRuns(WriteTarget target) {
        this.target = target;
        this.columns = new FlatVector[target.partitionBy().size()];
    }

    /** The other methods speak of this batch, which must stay unchanged. */
    void start(Batch batch) {
        for (int key = 0; key < columns.length; key++) {
            int column = target.partitionBy().get(key).column();
            columns[key] = flattened.column(key).flatten(batch.column(column));
        }
    }

    /** The first row after {@code first} that is in another partition, or else {@code limit}. */
    int end(int first, int limit) {
        int end = limit;
        for (int key = 0; key < columns.length; key++) {
            int row = first + 1;
            while (row < end && agree(key, row - 1, row)) {
                row++;
            }
            end = row;
        }
        return end;
    }

    private boolean agree(int key, int row, int other) {
        FlatVector values = columns[key];
        if (values.isNull(row) || values.isNull(other)) {
            return values.isNull(row) && values.isNull(other);
        }
        return values.matches(row, values, other) || (isPeriod(key) && period(key, row) == period(key, other));
    }

    List<Value> partitionOf(int row) {
        List<Value> partition = new ArrayList<>(columns.length);
        for (int key = 0; key < columns.length; key++) {
            Value value = columns[key].value(row);
            if (value instanceof Value.OfBytes text && text.value().length > MAX_TEXT_BYTES) {
                throw new QuernException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "column \"%s\" has a value of %d bytes, but one that names a partition may have only %d; sort by the column instead"
                                .formatted(field(key).name(), text.value().length, MAX_TEXT_BYTES));
            }
            partition.add(isPeriod(key) && !value.isNull() ? Value.of(period(key, row)) : value);
        }
        return partition;
    }

    private boolean isPeriod(int key) {
        return target.partitionBy().get(key).transform() != TableLayout.Transform.IDENTITY;
    }

    private long period(int key, int row) {
        return target.partitionBy()
                .get(key)
                .transform()
                .period(field(key).type(), ((LongVector) columns[key]).values()[row]);
    }

    private Field field(int key) {
        return target.fields().get(target.partitionBy().get(key).column());
    }
}
