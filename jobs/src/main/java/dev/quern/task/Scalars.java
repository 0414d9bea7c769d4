package dev.quern.task;

import dev.quern.expression.Simplifier;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.plan.Stage;
import dev.quern.shuffle.Spool;
import java.util.function.IntFunction;

/** Puts the results of scalar subqueries into a stage, so that they prune and filter as any constant does. */
final class Scalars {
    private Scalars() {}

    static Stage resolve(Stage stage, IntFunction<Spool> broadcasts, QueryContext context) {
        if (stage.scalarInputs().isEmpty()) {
            return stage;
        }
        return stage.withScalars(scalar -> new Expr.Literal(
                        broadcasts
                                .apply(scalar.stage())
                                .get(0)
                                .column(scalar.column())
                                .value(0),
                        scalar.type()))
                .map(expression -> Simplifier.simplify(expression, context));
    }
}
