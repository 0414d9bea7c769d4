package dev.quern.task;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.OperatorContext;
import dev.quern.operator.SpillFile;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Stage;
import dev.quern.shuffle.Spool;
import dev.quern.table.ChunkStore;
import java.util.function.Consumer;

/** Everything that a stage needs in the process where it runs. */
public record TaskContext(
        JobPlan plan,
        ChunkStore store,
        MemoryAccount memory,
        Cancellation cancellation,
        SpillFile spillFile,
        JobMetrics metrics) {
    public OperatorContext forOperators(Stage stage) {
        return new OperatorContext(
                plan.context(), plan.options(), memory, cancellation, spillFile, metrics.stage(stage.id()));
    }

    public TaskContext withMemory(MemoryAccount other) {
        return new TaskContext(plan, store, other, cancellation, spillFile, metrics);
    }

    /** The whole output of a stage, which the function runs, in the order of its units. */
    public Spool collect(Stage stage, Consumer<Sink> run) {
        Spool rows = new Spool(stage.outputTypes(), forOperators(stage));
        run.accept((unit, batch) -> {
            rows.append(unit, batch);
            return true;
        });
        rows.orderByUnit();
        return rows;
    }
}
