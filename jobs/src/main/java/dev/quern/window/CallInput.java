package dev.quern.window;

import dev.quern.expression.Evaluator;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.vector.FlatVector;
import dev.quern.vector.VectorScratch;
import java.util.List;
import java.util.function.Supplier;

/** What one call reads: its arguments, which are columns of the held rows, and their window. */
record CallInput(Step.Window step, List<Integer> arguments, HeldRows rows, Slice slice, OperatorContext context) {
    List<DataType> argumentTypes() {
        return arguments.stream().map(step.types()::get).toList();
    }

    /** Gives an operand of the function for each row of the current slice. */
    Supplier<FlatVector> operand(Expr operand) {
        Evaluator evaluator = Evaluator.of(operand, context.query());
        VectorScratch scratch = new VectorScratch();
        return () -> scratch.flatten(evaluator.evaluate(slice.batch.project(arguments)));
    }
}
