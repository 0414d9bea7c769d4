package dev.quern.hadoop;

import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.Stage;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Shows the main counts of a task among its job's counters, for Hadoop's own pages. */
final class TaskCounters {
    private static final Set<Metric> SHOWN = EnumSet.of(
            Metric.ZONES_READ,
            Metric.ZONES_SKIPPED,
            Metric.ROWS_SCANNED,
            Metric.ROWS_RETURNED,
            Metric.BYTES_SKIPPED,
            Metric.BYTES_READ,
            Metric.BYTES_RETURNED,
            Metric.ROWS_OUT,
            Metric.BYTES_OUT,
            Metric.BYTES_SPILLED,
            Metric.NANOS,
            Metric.MAP_TASKS,
            Metric.CHUNKS_LOCAL);

    /** A job with over 120 counters fails, and about half of those are Hadoop's. */
    private static final int MAX_NAMED_MAP_STAGES = 3;

    private TaskCounters() {}

    static void publish(TaskPlan plan, Stage stage, StageMetrics metrics, TaskAttemptContext hadoop) {
        boolean named = plan.maps().stream().skip(MAX_NAMED_MAP_STAGES).noneMatch(map -> map.id() == stage.id());
        for (Metric metric : SHOWN) {
            if (metrics.get(metric) != 0) {
                hadoop.getCounter(named ? "Quern stage " + stage.id() : "Quern other stages", metric.name())
                        .increment(metrics.get(metric));
            }
        }
    }
}
