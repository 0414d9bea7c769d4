package dev.quern.hadoop;

import dev.quern.join.KeySummary;
import dev.quern.plan.Stage;
import dev.quern.vector.Batch;
import java.util.HashMap;
import java.util.Map;

/** A task's part of a partitioned build side, which it writes together with a summary of the keys that filter scans. */
final class SummarizedRows implements TaskOutput {
    private final TaskOutput rows;
    private final TaskSetup task;
    private final Map<Integer, KeySummary> byColumn = new HashMap<>();

    SummarizedRows(Stage stage, TaskOutput rows, TaskSetup task) {
        this.rows = rows;
        this.task = task;
        for (int column : task.plan.plan().filteringColumns(stage)) {
            byColumn.put(
                    column,
                    new KeySummary(stage.outputTypes().get(column), task.plan.memoryLimit(), task.context.memory()));
        }
    }

    @Override
    public boolean push(Batch batch) {
        byColumn.forEach((column, summary) -> summary.add(batch.column(column)));
        return rows.push(batch);
    }

    @Override
    public void finish() {
        task.writeBeside(
                KeySummaries.FILE, out -> byColumn.forEach((column, summary) -> out.accept(column, summary.part())));
    }
}
