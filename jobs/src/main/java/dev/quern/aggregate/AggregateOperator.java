package dev.quern.aggregate;

import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Step;
import dev.quern.vector.Batch;

/** Groups its input. A partial phase hands its groups on and starts again whenever its table has grown too large. */
public final class AggregateOperator implements Operator {

    private static final long MAX_PARTIAL_BYTES = 1L << 30;

    private final Step.Aggregate step;
    private final OperatorContext context;
    private final Operator next;
    private final long partialBytes;
    private GroupTable table;

    public AggregateOperator(Step.Aggregate step, OperatorContext context, Operator next) {
        this.step = step;
        this.context = context;
        this.next = next;
        this.partialBytes = Math.min(
                MAX_PARTIAL_BYTES,
                context.memory().limit() / 8 / context.options().threads());
        this.table = new GroupTable(step, context);
    }

    @Override
    public boolean push(Batch batch) {
        table.add(batch);
        if (step.phase() != Step.Aggregate.Phase.PARTIAL || table.bytes() < partialBytes) {
            return true;
        }
        boolean wanted = emitAndClose();
        table = new GroupTable(step, context);
        return wanted;
    }

    @Override
    public void finish() {
        emitAndClose();
        next.finish();
    }

    private boolean emitAndClose() {
        boolean wanted = true;
        for (int first = 0; wanted && first < table.size(); first += context.batchRows()) {
            context.cancellation().check();
            wanted = next.push(table.read(first, Math.min(context.batchRows(), table.size() - first), step.phase()));
        }
        table.close();
        return wanted;
    }
}
