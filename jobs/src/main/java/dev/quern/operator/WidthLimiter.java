package dev.quern.operator;

import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Cuts batches of long text into slices. Operators copy a batch at a time without reserving memory for it, so a batch must
 * stay small in bytes as well as in rows.
 */
public final class WidthLimiter extends StreamingOperator {
    private static final int SAMPLES = 16;

    private final List<Integer> columns;
    private final OperatorContext context;
    private final BatchScratch slices = new BatchScratch();

    private WidthLimiter(List<Integer> columns, OperatorContext context, Operator next) {
        super(next);
        this.columns = columns;
        this.context = context;
    }

    /** For batches of these types, which go on to a step or else leave their stage. */
    public static Operator before(Operator next, @Nullable Step step, List<DataType> types, OperatorContext context) {
        BitSet copied = new BitSet();
        if (step instanceof Step.Project || step instanceof Step.Filter) {
            step.expressions().stream()
                    .filter(value -> !(value instanceof Expr.Column))
                    .forEach(value -> addCopied(value, copied));
        } else {
            copied.set(0, types.size());
        }
        List<Integer> texts = copied.stream()
                .filter(column -> types.get(column).physical() == PhysicalType.BYTES)
                .boxed()
                .toList();
        return texts.isEmpty() ? next : new WidthLimiter(texts, context, next);
    }

    /** A subscript that gives a number reads its array in place, however long that is. */
    private static void addCopied(Expr value, BitSet copied) {
        if (value instanceof Expr.Column column) {
            copied.set(column.index());
            return;
        }
        boolean inPlace = value instanceof Expr.Call call
                && call.function().equals("array_element")
                && call.type().physical() != PhysicalType.BYTES
                && call.children().get(0) instanceof Expr.Column;
        value.children().stream().skip(inPlace ? 1 : 0).forEach(child -> addCopied(child, copied));
    }

    @Override
    public boolean push(Batch batch) {
        return slice(batch, textPerRow(batch.project(columns)), context, slices, next::push);
    }

    /** Hands over the batch, whole or in slices, for as long as they are wanted. */
    public static boolean slice(Batch batch, OperatorContext context, BatchScratch scratch, Predicate<Batch> consumer) {
        return slice(batch, textPerRow(batch), context, scratch, consumer);
    }

    private static boolean slice(
            Batch batch, long textPerRow, OperatorContext context, BatchScratch scratch, Predicate<Batch> consumer) {
        long rows = Math.max(1, context.batchBytes() / (textPerRow + 1));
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
