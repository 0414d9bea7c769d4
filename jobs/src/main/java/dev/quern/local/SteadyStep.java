package dev.quern.local;

import static java.util.Objects.requireNonNull;

import dev.quern.operator.Operator;
import dev.quern.plan.Input;
import dev.quern.plan.Stage;
import dev.quern.shuffle.Spool;
import dev.quern.task.Sink;
import dev.quern.task.StageFunction;
import dev.quern.task.TaskContext;
import dev.quern.vector.Batch;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The step of a recursion that takes the last round's rows one by one, past lookups that no round changes. Its lookups are
 * built once, and its operators serve every small round, so a round costs little more than its rows.
 */
final class SteadyStep implements Rounds.Advance {
    private final StageFunction function;
    private final List<Integer> columns;
    private final long fewRows;
    private final Operator operators;

    /** Of the round in hand. */
    private @Nullable Sink output;

    SteadyStep(Stage step, TaskContext task, IntFunction<Spool> broadcasts) {
        this.function = new StageFunction(step, task, broadcasts);
        this.columns = ((Input.Shared) step.input()).columns();
        this.fewRows = function.joinsSpill() ? 0 : 2L * task.plan().options().batchRows();
        this.operators =
                function.open(0, (unit, batch) -> requireNonNull(output).accept(unit, batch));
    }

    @Override
    public void run(Spool previous, Sink sink) {
        if (previous.rows() > fewRows) {
            function.map(previous, sink);
            return;
        }
        output = sink;
        for (Batch batch : previous) {
            operators.push(batch.project(columns));
        }
    }

    @Override
    public void close() {
        function.close();
    }
}
