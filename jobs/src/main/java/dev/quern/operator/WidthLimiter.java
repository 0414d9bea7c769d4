package dev.quern.operator;

import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import java.util.List;
import java.util.function.Predicate;

/**
 * Cuts batches of long text into slices. Operators copy a batch at a time without reserving memory for it, so a batch must
 * stay small in bytes as well as in rows.
 */
public final class WidthLimiter extends StreamingOperator {
    private static final int SAMPLES = 16;

    private final OperatorContext context;
    private final BatchScratch slices = new BatchScratch();

    private WidthLimiter(OperatorContext context, Operator next) {
        super(next);
        this.context = context;
    }

    /** For batches of these types. */
    public static Operator before(Operator next, List<DataType> types, OperatorContext context) {
        return types.stream().anyMatch(type -> type.physical() == PhysicalType.BYTES)
                ? new WidthLimiter(context, next)
                : next;
    }

    @Override
    public boolean push(Batch batch) {
        return slice(batch, context, slices, next::push);
    }

    /** Hands over the batch, whole or in slices, for as long as they are wanted. */
    public static boolean slice(Batch batch, OperatorContext context, BatchScratch scratch, Predicate<Batch> consumer) {
        long rows = Math.max(1, context.batchBytes() / (textPerRow(batch) + 1));
        if (rows >= batch.rowCount()) {
            return consumer.test(batch);
        }
        boolean wanted = true;
        for (int first = 0; wanted && first < batch.rowCount(); first += (int) rows) {
            wanted = consumer.test(
                    scratch.take(batch, Selection.all(batch.rowCount()).slice(first, (int) rows)));
        }
        return wanted;
    }

    private static long textPerRow(Batch batch) {
        long bytes = 0;
        int step = batch.rowCount() / SAMPLES + 1;
        for (Vector column : batch.columns()) {
            for (int row = 0; column.physical() == PhysicalType.BYTES && row < batch.rowCount(); row += step) {
                bytes += length(column, row);
            }
        }
        return bytes * step / Math.max(1, batch.rowCount());
    }

    private static int length(Vector column, int row) {
        if (column instanceof DictionaryVector coded) {
            return length(coded.dictionary(), coded.codes()[row]);
        } else if (column instanceof ConstantVector constant) {
            return length(constant.single(), 0);
        }
        return column.isNull(row) ? 0 : ((BytesVector) column).lengths()[row];
    }
}
