package dev.quern.statement;

import dev.quern.plan.Input;
import dev.quern.plan.Stage;
import dev.quern.planner.PlannedJob;
import java.util.Set;
import java.util.TreeSet;

/**
 * Whether queries may skip deletion vectors. Every plan is made exact, and only a query whose rows go back to the user
 * passes through here, so nothing that is written or exported can see a ghost row.
 */
public enum FastScan {
    OFF,
    ON;

    /** The plan to run. Says so if its result may hold ghost rows. */
    PlannedJob apply(PlannedJob exact, ResultSink sink) {
        if (this == OFF) {
            return exact;
        }
        Set<String> haunted = new TreeSet<>();
        for (Stage stage : exact.plan().stages()) {
            if (stage.input() instanceof Input.Scan scan && exact.ghostRows(scan) > 0) {
                haunted.add('"' + scan.tableName() + '"');
            }
        }
        if (haunted.isEmpty()) {
            return exact;
        }
        sink.notice("fastscan is on, so the result may include ghost rows (old versions and deleted rows) of %s"
                .formatted(String.join(", ", haunted)));
        return new PlannedJob(exact.plan().withFastScan(), exact.sources(), exact.estimate(), exact.decision());
    }
}
