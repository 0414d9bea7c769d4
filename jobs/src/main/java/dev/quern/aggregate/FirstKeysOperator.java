package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.StreamingOperator;
import dev.quern.plan.Step;
import dev.quern.shuffle.GroupNumbers;
import dev.quern.vector.Batch;
import dev.quern.vector.VectorScratch;

/** Runs a {@link Step.FirstKeys}. */
public final class FirstKeysOperator extends StreamingOperator {
    private final long wanted;
    private final MemoryAccount memory;
    private final GroupNumbers keys;
    private final VectorScratch scratch = new VectorScratch();

    public FirstKeysOperator(Step.FirstKeys step, OperatorContext context, Operator next) {
        super(next);
        this.wanted = step.count();
        this.memory = context.memory().child();
        this.keys = new GroupNumbers(step.types(), memory, context.allowance());
    }

    @Override
    public boolean push(Batch batch) {
        int known = keys.size();
        keys.assign(batch, scratch.codes(batch.rowCount()));
        return (keys.size() == known || next.push(batch)) && keys.size() < wanted;
    }

    @Override
    public void finish() {
        memory.close();
        next.finish();
    }
}
