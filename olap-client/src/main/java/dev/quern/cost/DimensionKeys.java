package dev.quern.cost;

import dev.quern.join.KeyFilter;
import dev.quern.local.JobExecution;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.JobMetrics;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.plan.Step;
import dev.quern.shuffle.Spool;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import dev.quern.task.Job;
import dev.quern.type.QuernException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys that a small dimension will send to a scan, by running its stage. No statistic says which dates the rows
 * of one month have, yet they decide whether a sorted table is read for a millisecond or a minute.
 */
final class DimensionKeys {
    /** A century of days. */
    private static final long MAX_ROWS = 40_000;

    /** The scan must have this many times the rows, so that running the dimension twice does not show. */
    private static final long MIN_GAIN = 50;

    private final JobPlan plan;
    private final List<TableSource> sources;
    private final Surroundings around;

    DimensionKeys(JobPlan plan, List<TableSource> sources, Surroundings around) {
        this.plan = plan;
        this.sources = sources;
        this.around = around;
    }

    /** Only a stage that does no more than read and filter is sure to be quick. */
    boolean isWorthRunning(Input.JoinFilter filter, long scannedRows) {
        Stage stage = plan.stage(filter.buildStage());
        return stage.output() instanceof Output.Broadcast
                && stage.input() instanceof Input.Scan scan
                && sources.get(scan.source()) instanceof TableSnapshot table
                && table.rowCount() <= Math.min(MAX_ROWS, scannedRows / MIN_GAIN)
                && plan.inputs(stage).isEmpty()
                && stage.steps().stream().allMatch(step -> step instanceof Step.Filter || step instanceof Step.Project);
    }

    /** Null if the stage fails, which is for the statement to find out if it gets that far. */
    @Nullable
    Keys of(Input.JoinFilter filter) {
        try (MemoryAccount memory = around.memory().child();
                JobExecution execution = new JobExecution(
                        new Job(plan.withThreads(1), sources, memory, around.cancellation(), new JobMetrics()),
                        around.store(),
                        (stage, sink) -> false)) {
            Spool rows = execution.broadcast(filter.buildStage());
            return new Keys(rows.rows(), KeyFilter.of(filter, rows, plan.context(), memory));
        } catch (QuernException failure) {
            around.cancellation().check();
            return null;
        }
    }

    record Keys(long count, KeyFilter filter) {}
}
