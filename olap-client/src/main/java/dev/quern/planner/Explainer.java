package dev.quern.planner;

import dev.quern.operator.JobMetrics;
import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.plan.Input;
import dev.quern.plan.JobPlan;
import dev.quern.plan.Output;
import dev.quern.plan.Stage;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.Plural;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a plan as a tree of stages. Rows flow upwards: each step takes what the lines below it emit. */
public final class Explainer {
    private static final String INDENT = "  ";

    private final PlannedJob planned;
    private final @Nullable JobMetrics metrics;
    private final Map<Integer, StageText> texts = new HashMap<>();
    private final Set<Integer> shown = new HashSet<>();
    private final Set<String> ambiguous;
    private final List<String> lines = new ArrayList<>();

    private Explainer(PlannedJob planned, @Nullable JobMetrics metrics) {
        this.planned = planned;
        this.metrics = metrics;
        this.ambiguous = ambiguousNames(planned.plan());
    }

    /** The lines of the tree. The metrics, if there are any, are those of a run of this job. */
    public static List<String> explain(PlannedJob planned, @Nullable JobMetrics metrics) {
        Explainer explainer = new Explainer(planned, metrics);
        explainer.stage(planned.plan().last(), "");
        return explainer.lines;
    }

    private static Set<String> ambiguousNames(JobPlan plan) {
        Set<String> seen = new HashSet<>();
        Set<String> ambiguous = new HashSet<>();
        for (Stage stage : plan.stages()) {
            if (stage.input() instanceof Input.Scan scan) {
                for (Field field : scan.fields()) {
                    String name = Names.fold(field.name());
                    if (!seen.add(name)) {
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
                    planned.plan().stage(id),
                    this::text,
                    ambiguous,
                    ZoneId.of(planned.plan().context().timeZone()));
            texts.put(id, text);
        }
        return text;
    }

    private void stage(Stage stage, String indent) {
        if (!shown.add(stage.id())) {
            lines.add(indent + "Stage " + stage.id() + ", as above");
            return;
        }
        StageText text = text(stage.id());
        lines.add(indent + "Stage " + stage.id() + " (" + side(stage) + ") -> " + text.destination(stage.output())
                + ", about " + Plural.count(planned.estimatedRows().get(stage.id()), "row"));
        String inner = indent + INDENT;
        StageMetrics counts = metrics == null ? null : metrics.stage(stage.id());
        if (counts != null) {
            lines.add(inner + "Actual: " + Plural.count(counts.get(Metric.ROWS_OUT), "row") + " and "
                    + Plural.count(counts.get(Metric.BYTES_OUT), "byte") + " out, "
                    + String.format(Locale.ROOT, "%.3f ms of thread time", (double) counts.get(Metric.NANOS) / 1e6));
            if (counts.get(Metric.BYTES_SPILLED) > 0) {
                lines.add(inner + fill("Spilled: %,d bytes", counts, Metric.BYTES_SPILLED));
            }
            if (counts.get(Metric.JOBS) > 0) {
                lines.add(inner
                        + fill(
                                "Hadoop job: %,d maps, %,d reducers, %,d chunks read on their own blade, %,d bytes shuffled",
                                counts,
                                Metric.MAP_TASKS,
                                Metric.REDUCE_TASKS,
                                Metric.CHUNKS_LOCAL,
                                Metric.BYTES_SHUFFLED));
            }
        }
        for (int i = text.lines().size() - 1; i >= 0; i--) {
            StageText.Line line = text.lines().get(i);
            lines.add(inner + line.text());
            line.details().forEach(detail -> lines.add(inner + INDENT + detail));
            line.reads().forEach(id -> stage(planned.plan().stage(id), inner + INDENT));
        }
        if (stage.input() instanceof Input.Scan scan) {
            ghosts(planned.ghostRows(scan), inner + INDENT);
            if (counts != null) {
                scanCounts(counts, inner + INDENT);
            }
        }
        for (int id : stage.scalarInputs()) {
            lines.add(inner + "Scalar subquery");
            stage(planned.plan().stage(id), inner + INDENT);
        }
    }

    private void ghosts(long rows, String indent) {
        if (rows > 0) {
            lines.add(indent
                    + (planned.plan().options().fastScan()
                            ? "FastScan: may return " + Plural.count(rows, "ghost row")
                            : "STORAGE deletion vectors: " + Plural.count(rows, "row")));
        }
    }

    private void scanCounts(StageMetrics counts, String indent) {
        lines.add(indent + fill("Chunks: %,d, of which %,d skipped", counts, Metric.CHUNKS, Metric.CHUNKS_SKIPPED));
        lines.add(indent + fill("Zones: %,d read, %,d skipped", counts, Metric.ZONES_READ, Metric.ZONES_SKIPPED));
        lines.add(indent + fill("Rows: %,d scanned, %,d returned", counts, Metric.ROWS_SCANNED, Metric.ROWS_RETURNED));
        lines.add(indent
                + fill(
                        "Bytes: %,d eligible, %,d skipped, %,d read, %,d cached, %,d returned",
                        counts,
                        Metric.BYTES_ELIGIBLE,
                        Metric.BYTES_SKIPPED,
                        Metric.BYTES_READ,
                        Metric.BYTES_CACHED,
                        Metric.BYTES_RETURNED));
    }

    private static String fill(String format, StageMetrics counts, Metric... shown) {
        return String.format(
                Locale.ROOT, format, Stream.of(shown).map(counts::get).toArray());
    }

    private String side(Stage stage) {
        if (stage.input() instanceof Input.FromStages from
                && !(planned.plan().stage(from.stages().get(0)).output() instanceof Output.Gather)) {
            return "reduce";
        }
        return stage.input() instanceof Input.Scan || stage.input() instanceof Input.Shared ? "map" : "client";
    }
}
