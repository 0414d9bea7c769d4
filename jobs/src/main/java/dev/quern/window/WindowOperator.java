package dev.quern.window;

import dev.quern.operator.Operator;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.StreamingOperator;
import dev.quern.plan.Step;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;

/** Runs a {@link Step.Window}. */
public final class WindowOperator extends StreamingOperator {
    public WindowOperator(Step.Window step, OperatorContext context, Operator next) {
        super(next);
    }

    @Override
    public boolean push(Batch batch) {
        throw new QuernException(ErrorCode.NOT_SUPPORTED, "a window function is not supported yet.");
    }
}
