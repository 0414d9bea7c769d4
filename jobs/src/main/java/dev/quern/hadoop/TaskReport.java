package dev.quern.hadoop;

import dev.quern.operator.Counts;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.Stage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one task counted, as plain data for the client. Hadoop's counters would not do: a job may have only so many, they are
 * not kept by task, and they go with the job's master.
 *
 * @param host null unless the task ran on YARN
 */
record TaskReport(
        int stage, int place, @Nullable String host, boolean scanned, List<Count> counts, List<StepCount> steps) {
    record Count(Metric metric, long amount) {}

    record StepCount(long rowsOut, long nanos) {}

    static TaskReport of(Stage stage, int place, @Nullable String host, StageMetrics metrics) {
        return new TaskReport(
                stage.id(),
                place,
                host,
                !metrics.slices().isEmpty(),
                Stream.of(Metric.values())
                        .map(metric -> new Count(metric, metrics.get(metric)))
                        .filter(count -> count.amount != 0)
                        .toList(),
                IntStream.range(0, stage.steps().size())
                        .mapToObj(metrics::step)
                        .map(step ->
                                new StepCount(step.rowsOut().sum(), step.nanos().sum()))
                        .toList());
    }

    /** Each task of a scan becomes a slice of it, in the order of their places. */
    static void addAll(List<TaskReport> reports, JobMetrics job) {
        Map<Integer, Integer> slicesByStage = new HashMap<>();
        for (TaskReport report : reports.stream()
                .sorted(Comparator.comparingInt(TaskReport::place))
                .toList()) {
            StageMetrics stage = job.stage(report.stage);
            Counts counts = report.scanned
                    ? stage.slice(slicesByStage.merge(report.stage, 1, Integer::sum) - 1, report.host)
                    : stage;
            report.counts.forEach(count -> counts.add(count.metric, count.amount));
            for (int step = 0; step < report.steps.size(); step++) {
                stage.step(step).rowsOut().add(report.steps.get(step).rowsOut);
                stage.step(step).nanos().add(report.steps.get(step).nanos);
            }
        }
    }
}
