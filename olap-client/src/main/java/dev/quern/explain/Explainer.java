package dev.quern.explain;

import dev.quern.cost.Decision;
import dev.quern.cost.StageEstimate;
import dev.quern.explain.PlanView.StageView;
import dev.quern.explain.PlanView.StepView;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.operator.StepMetrics;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Stage;
import dev.quern.planner.PlannedJob;
import dev.quern.sql.ExplainOptions;
import dev.quern.type.Field;
import dev.quern.type.Names;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers what is known of a job, and of a run of it, into the rows of EXPLAIN's result. */
public final class Explainer {
    /** The name of the result's one column, as in PostgreSQL. */
    public static final String COLUMN = "QUERY PLAN";

    /** What a run of the job counted, and how long its statement took. */
    public record Run(JobMetrics metrics, long nanos) {}

    private final PlannedJob planned;
    private final JobPlan plan;
    private final ExplainOptions options;
    private final @Nullable Run run;
    private final Map<Integer, StageText> texts = new HashMap<>();
    private final Set<String> ambiguous;

    private Explainer(PlannedJob planned, ExplainOptions options, @Nullable Run run) {
        this.planned = planned;
        this.plan = planned.plan();
        this.options = options;
        this.run = run;
        this.ambiguous = ambiguousNames(plan);
    }

    /** A row for each line of the tree, or one for all the JSON. */
    public static List<String> explain(PlannedJob planned, ExplainOptions options, @Nullable Run run) {
        PlanView view = new Explainer(planned, options, run).view();
        return options.json() ? List.of(PlanJson.write(view)) : PlanTree.draw(view, options.verbose());
    }

    private PlanView view() {
        PlanView.Summary summary = run == null || !options.summary()
                ? null
                : new PlanView.Summary(
                        PlanView.millis(run.nanos),
                        widenedTo(run.metrics),
                        run.metrics.jobIds(),
                        Funnel.of(run.metrics.stages()));
        return new PlanView(
                plan.result(), plan.stages().stream().map(this::stage).toList(), summary, degree(planned.decision()));
    }

    private @Nullable Integer widenedTo(JobMetrics metrics) {
        int threads = metrics.stages().stream()
                .mapToInt(stage -> stage.slices().size())
                .max()
                .orElse(0);
        return planned.decision().onHadoop() || threads <= planned.decision().degree() ? null : threads;
    }

    private PlanView.Degree degree(Decision decision) {
        return new PlanView.Degree(
                decision.degree(),
                decision.runner(),
                options.costs() ? PlanView.millis(decision.serialNanos()) : null,
                decision.size().maps() == 0 ? null : decision.size().maps(),
                decision.size().reducers() == 0 ? null : decision.size().reducers(),
                decision.lines().stream().skip(options.costs() ? 0 : 1).toList());
    }

    private static Set<String> ambiguousNames(JobPlan plan) {
        Map<String, String> firstTables = new HashMap<>();
        Set<String> ambiguous = new HashSet<>();
        for (Stage stage : plan.stages()) {
            if (stage.input() instanceof Input.Scan scan) {
                for (Field field : scan.fields()) {
                    String name = Names.fold(field.name());
                    if (!firstTables
                            .computeIfAbsent(name, unused -> scan.tableName())
                            .equals(scan.tableName())) {
                        ambiguous.add(name);
                    }
                }
            }
        }
        return ambiguous;
    }

    private StageText text(int id) {
        StageText text = texts.get(id);
        if (text == null) {
            text = new StageText(
                    plan.stage(id),
                    this::text,
                    ambiguous,
                    ZoneId.of(plan.context().timeZone()));
            texts.put(id, text);
        }
        return text;
    }

    private StageView stage(Stage stage) {
        StageText text = text(stage.id());
        StageMetrics counts = run == null ? null : run.metrics.stage(stage.id());
        StageEstimate estimate = estimate(stage);
        List<StepView> steps = new ArrayList<>();
        steps.add(input(stage, counts));
        for (int i = 0; i < stage.steps().size(); i++) {
            StageText.Line line = text.lines().get(i + 1);
            StepMetrics step = counts == null ? null : counts.step(i);
            steps.add(new StepView(
                    StageText.kind(stage.steps().get(i)),
                    line.text(),
                    line.details(),
                    line.reads(),
                    options.costs() ? estimate.stepRows().get(i) : null,
                    step == null ? null : step.rowsOut().sum(),
                    step == null ? null : measured(step.nanos().sum()),
                    null));
        }
        return new StageView(
                stage.id(),
                side(stage),
                StageText.kind(stage.output()),
                text.destination(stage.output()),
                text.names(),
                options.costs()
                        ? new PlanView.Estimated(
                                estimate.rows(), PlanView.millis(estimate.nanos()), estimate.spilledBytes())
                        : null,
                counts == null ? null : actual(counts),
                counts == null ? null : hadoopJob(counts),
                steps,
                stage.scalarInputs());
    }

    private StepView input(Stage stage, @Nullable StageMetrics counts) {
        StageText text = text(stage.id());
        StageText.Line line = text.lines().get(0);
        if (!(stage.input() instanceof Input.Scan scan)) {
            return new StepView(
                    StageText.kind(stage.input()), line.text(), line.details(), line.reads(), null, null, null, null);
        }
        return new StepView(
                StageText.kind(scan),
                line.text(),
                line.details(),
                onlyFiltering(scan),
                options.costs() ? estimate(stage).inputRows() : null,
                counts == null ? null : scan.onlyCounts() ? 1 : counts.get(Metric.ROWS_RETURNED),
                counts == null ? null : measured(nanosBesideSteps(stage, counts)),
                ScanView.of(planned, scan, text.storage(), counts));
    }

    /** The stages that give the scan a join filter, and that no step would show. */
    private List<Integer> onlyFiltering(Input.Scan scan) {
        return scan.joinFilters().stream()
                .map(Input.JoinFilter::buildStage)
                .distinct()
                .filter(id -> plan.stages().stream()
                        .flatMap(stage -> text(stage.id()).lines().stream())
                        .noneMatch(line -> line.reads().contains(id)))
                .toList();
    }

    private static long nanosBesideSteps(Stage stage, StageMetrics counts) {
        long steps = IntStream.range(0, stage.steps().size())
                .mapToLong(i -> counts.step(i).nanos().sum())
                .sum();
        return Math.max(0, counts.get(Metric.NANOS) - steps);
    }

    private StageEstimate estimate(Stage stage) {
        return planned.estimates().get(stage.id());
    }

    private PlanView.Actual actual(StageMetrics counts) {
        return new PlanView.Actual(
                counts.get(Metric.ROWS_OUT),
                measured(counts.get(Metric.NANOS)),
                counts.get(Metric.BYTES_OUT),
                counts.get(Metric.BYTES_SPILLED));
    }

    private static PlanView.@Nullable HadoopJob hadoopJob(StageMetrics counts) {
        return counts.get(Metric.JOBS) == 0
                ? null
                : new PlanView.HadoopJob(
                        counts.get(Metric.MAP_TASKS),
                        counts.get(Metric.REDUCE_TASKS),
                        counts.get(Metric.CHUNKS_LOCAL),
                        counts.get(Metric.BYTES_SHUFFLED));
    }

    private @Nullable Double measured(long nanos) {
        return options.timing() ? PlanView.millis(nanos) : null;
    }

    private String side(Stage stage) {
        if (plan.isReduce(stage)) {
            return "reduce";
        }
        return stage.input() instanceof Input.Scan || stage.input() instanceof Input.Shared ? "map" : "client";
    }
}
