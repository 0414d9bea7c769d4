package dev.quern.operator;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Step;
import dev.quern.type.ArrayReader;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Repeats each row for each element of its longest array. It adds a column for each array, which is NULL past the end
 * of a shorter one, and, if the step's types have room for one, a last that counts from 1.
 */
public final class UnnestOperator extends StreamingOperator {
    /** Every row may have the same array of long texts, so the input's size does not bound a batch's. */
    private static final int MAX_BATCH_BYTES = 1 << 20;

    private final Step.Generate step;
    private final OperatorContext context;
    private final boolean numbered;
    private final BatchScratch arguments = new BatchScratch();
    private final BatchScratch repeated = new BatchScratch();
    private final ArrayReader[] arrays;
    private final VectorBuilder[] elements;
    private final int[] rows;
    private final long[] ordinals;
    private int count;
    private long bytes;

    public UnnestOperator(Step.Generate step, int inputWidth, OperatorContext context, Operator next) {
        super(next);
        this.step = step;
        this.context = context;
        arrays = new ArrayReader[step.arguments().size()];
        elements = new VectorBuilder[arrays.length];
        Arrays.setAll(arrays, i -> new ArrayReader());
        Arrays.setAll(
                elements, i -> VectorBuilder.of(step.types().get(inputWidth + i).physical(), MemoryAccount.UNTRACKED));
        numbered = step.types().size() > inputWidth + arrays.length;
        rows = new int[context.batchRows()];
        ordinals = new long[rows.length];
    }

    @Override
    public boolean push(Batch batch) {
        FlatVector[] given = arguments.flatten(batch.project(step.arguments()));
        for (int row = 0; row < batch.rowCount(); row++) {
            int longest = open(given, row);
            for (int ordinal = 1; ordinal <= longest; ordinal++) {
                add(row, ordinal);
                if ((count == rows.length || bytes > MAX_BATCH_BYTES) && !emit(batch)) {
                    return false;
                }
            }
        }
        return count == 0 || emit(batch);
    }

    private int open(FlatVector[] given, int row) {
        int longest = 0;
        for (int i = 0; i < arrays.length; i++) {
            BytesVector values = (BytesVector) given[i];
            boolean absent = values.isNull(row);
            arrays[i].open(values.data(), absent ? 0 : values.starts()[row], absent ? 0 : values.lengths()[row]);
            longest = Math.max(longest, arrays[i].count());
        }
        return longest;
    }

    private void add(int row, int ordinal) {
        for (int i = 0; i < arrays.length; i++) {
            Value element = arrays[i].next() ? arrays[i].value() : Value.NULL;
            elements[i].appendValue(element);
            bytes += element instanceof Value.OfBytes text ? text.value().length : 0;
        }
        rows[count] = row;
        ordinals[count++] = ordinal;
    }

    private boolean emit(Batch input) {
        context.cancellation().check();
        List<Vector> columns =
                new ArrayList<>(repeated.take(input, Selection.of(rows, count)).columns());
        for (VectorBuilder column : elements) {
            columns.add(column.build());
        }
        if (numbered) {
            columns.add(new LongVector(ordinals, null, count));
        }
        boolean wanted = next.push(new Batch(columns, count));
        for (VectorBuilder column : elements) {
            column.clear();
        }
        count = 0;
        bytes = 0;
        return wanted;
    }
}
