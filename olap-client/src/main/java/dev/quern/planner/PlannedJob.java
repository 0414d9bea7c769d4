package dev.quern.planner;

import dev.quern.cost.Decision;
import dev.quern.cost.JobEstimate;
import dev.quern.cost.StageEstimate;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import java.util.List;

/**
 * A plan, and what stays with the client.
 *
 * @param sources what the plan's scans read, in the order by which they number them
 */
public record PlannedJob(JobPlan plan, List<TableSource> sources, JobEstimate estimate, Decision decision) {
    /** By stage. */
    public List<StageEstimate> estimates() {
        return estimate.stages();
    }

    /** The rows that deletion vectors mark in what one of its scans reads. */
    public long ghostRows(Input.Scan scan) {
        return sources.get(scan.source()) instanceof TableSnapshot table ? table.rowCount() - table.liveRows() : 0;
    }
}
