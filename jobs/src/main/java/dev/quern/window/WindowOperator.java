package dev.quern.window;

import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.plan.WindowFunction;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a {@link Step.Window}. Row numbers and ranks pass straight through. For any other function, a page of rows is held
 * until the partitions in it have ended.
 */
public final class WindowOperator implements Operator {
    private final OperatorContext context;
    private final Operator next;
    private final HeldRows held;
    private final Slice slice;
    private final List<WindowColumn> columns;
    private final boolean streaming;
    private final BatchScratch parts = new BatchScratch();
    private boolean wanted = true;

    public WindowOperator(Step.Window step, OperatorContext context, Operator next) {
        this.context = context;
        this.next = next;
        held = new HeldRows(
                step.types().subList(0, step.types().size() - step.calls().size()), context);
        slice = new Slice(step, context);
        columns = step.calls().stream().map(call -> column(step, call)).toList();
        streaming = step.calls().stream()
                .allMatch(call -> call.function() instanceof WindowFunction.Ranking ranking
                        && !ranking.kind().isShare());
    }

    private WindowColumn column(Step.Window step, Step.Window.Call call) {
        CallInput input = new CallInput(step, call.arguments(), held, slice, context);
        WindowFunction function = call.function();
        if (function instanceof WindowFunction.Ranking ranking) {
            return new Ranks(ranking.kind(), slice);
        } else if (function instanceof WindowFunction.Tile tile) {
            return new Tiles(tile, input);
        } else if (function instanceof WindowFunction.Shift shift) {
            return new ShiftedValues(shift, input);
        } else if (function instanceof WindowFunction.Pick pick) {
            return new PickedValues(pick, input);
        }
        return new FrameAggregate((WindowFunction.Aggregate) function, input);
    }

    @Override
    public boolean push(Batch batch) {
        slice.append(batch);
        if (streaming) {
            for (int first = 0; wanted && first < batch.rowCount(); first += context.batchRows()) {
                Selection part = Selection.all(batch.rowCount()).slice(first, context.batchRows());
                emit(part.count() == batch.rowCount() ? batch : parts.take(batch, part));
            }
            return wanted;
        }
        held.append(batch);
        columns.forEach(column -> column.append(batch));
        emitPagesBefore(slice.partitions.lastStart() - HeldRows.pageRows(context) + 1);
        return wanted;
    }

    @Override
    public void finish() {
        emitPagesBefore(held.size());
        columns.forEach(WindowColumn::close);
        held.clear();
        slice.clear();
        next.finish();
    }

    /** Emits the pages that start before a row. */
    private void emitPagesBefore(long row) {
        while (wanted && slice.end() < row) {
            context.cancellation().check();
            int count = (int) Math.min(HeldRows.pageRows(context), held.size() - slice.end());
            emit(Batch.of(count, held.page(slice.end())));
            long unfinished =
                    slice.partitions.ends[count - 1] == slice.end() ? slice.end() : slice.partitions.starts[count - 1];
            held.discardBefore(unfinished);
            columns.forEach(column -> column.discardBefore(unfinished));
        }
    }

    private void emit(Batch rows) {
        slice.advance(rows);
        List<Vector> output = new ArrayList<>(rows.columns());
        for (WindowColumn column : columns) {
            output.add(column.compute(slice));
        }
        slice.discardPeers(!streaming);
        wanted = next.push(new Batch(output, rows.rowCount()));
    }
}
