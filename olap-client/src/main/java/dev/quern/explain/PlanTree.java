package dev.quern.explain;

import dev.quern.explain.PlanView.StageView;
import dev.quern.explain.PlanView.StepView;
import dev.quern.output.Units;
import dev.quern.type.Plural;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Draws a plan as a tree of stages. Rows flow upwards: each step takes what the lines below it emit. */
final class PlanTree {
    private static final String BRANCH = "├─ ";
    private static final String LAST_BRANCH = "└─ ";
    private static final String TRUNK = "│  ";
    private static final String CLEAR = "   ";
    private static final String DETAIL = "  ";

    private final PlanView plan;
    private final boolean verbose;
    private final int actualDigits;
    private final Set<Integer> shown = new HashSet<>();
    private final Page page = new Page();

    private PlanTree(PlanView plan, boolean verbose) {
        this.plan = plan;
        this.verbose = verbose;
        this.actualDigits = plan.stages().stream()
                .flatMap(stage -> stage.steps().stream())
                .mapToInt(step -> digits(Objects.requireNonNullElse(step.actualRows(), 0L))
                        .length())
                .max()
                .orElseThrow();
    }

    static List<String> draw(PlanView plan, boolean verbose) {
        PlanTree tree = new PlanTree(plan, verbose);
        tree.stage(plan.stage(plan.result()), "");
        if (plan.summary() != null) {
            tree.summary(plan.summary());
        }
        plan.parallelism().reasons().forEach(reason -> tree.page.wrap("", reason));
        return tree.page.lines();
    }

    private void stage(StageView stage, String margin) {
        if (!shown.add(stage.id())) {
            page.wrap(margin, "Stage " + stage.id() + ", as above");
            return;
        }
        String heading = "Stage " + stage.id() + " (" + stage.side() + ") -> " + stage.output();
        page.wrap(margin, margin + "│", heading + estimate(stage.estimated()), "");
        about(stage).forEach(line -> page.wrap(margin + TRUNK, line));
        for (int i = stage.steps().size() - 1; i >= 0; i--) {
            step(stage.steps().get(i), margin, i == 0 && stage.scalarInputs().isEmpty());
        }
        for (int i = 0; i < stage.scalarInputs().size(); i++) {
            boolean last = i == stage.scalarInputs().size() - 1;
            page.put(margin + (last ? LAST_BRANCH : BRANCH) + "Scalar subquery");
            stage(plan.stage(stage.scalarInputs().get(i)), margin + (last ? CLEAR : TRUNK));
        }
    }

    private static String estimate(PlanView.@Nullable Estimated estimated) {
        return estimated == null
                ? ""
                : ", about " + Plural.count(estimated.rows(), "row") + " in " + time(estimated.ms())
                        + (estimated.spilledBytes() == 0 ? "" : ", spilling " + Units.bytes(estimated.spilledBytes()));
    }

    private List<String> about(StageView stage) {
        List<String> lines = new ArrayList<>();
        PlanView.Actual actual = stage.actual();
        if (actual != null) {
            lines.add("Actual: " + Plural.count(actual.rows(), "row")
                    + (actual.ms() == null ? "" : " in " + time(actual.ms()))
                    + ", " + Units.bytes(actual.bytes()) + " out");
            if (actual.spilledBytes() > 0) {
                lines.add("Spilled: " + Units.bytes(actual.spilledBytes()));
            }
        }
        PlanView.HadoopJob job = stage.hadoopJob();
        if (job != null) {
            lines.add("Hadoop job: %s, %s, %s read on their own blade, %s shuffled"
                    .formatted(
                            Plural.count(job.maps(), "map"),
                            Plural.count(job.reducers(), "reducer"),
                            Plural.count(job.localChunks(), "chunk"),
                            Units.bytes(job.shuffledBytes())));
        }
        if (verbose) {
            lines.add("Columns: "
                    + StageText.list(stage.columns().stream().distinct().toList()));
        }
        return lines;
    }

    private void step(StepView step, String margin, boolean last) {
        String inner = margin + (last ? CLEAR : TRUNK);
        page.wrap(margin + (last ? LAST_BRANCH : BRANCH), inner, step.text(), figures(step));
        step.details().forEach(detail -> page.wrap(inner + DETAIL, detail));
        if (step.scan() != null) {
            ScanLines.draw(step.scan(), verbose, page, inner + DETAIL);
        }
        step.inputs().forEach(id -> stage(plan.stage(id), inner));
    }

    /** In columns that line up from the right. */
    private String figures(StepView step) {
        String estimated = step.estimatedRows() == null ? "" : "~" + digits(step.estimatedRows());
        if (step.actualRows() == null) {
            return step.estimatedRows() == null
                    ? ""
                    : estimated + rows(step.estimatedRows()).stripTrailing();
        }
        String actual = digits(step.actualRows());
        String padding = estimated.isEmpty() ? "" : " ".repeat(2 + actualDigits - actual.length());
        String time = step.actualMs() == null ? "" : "%9s".formatted(time(step.actualMs()));
        return (estimated + padding + actual + rows(step.actualRows()) + time).stripTrailing();
    }

    private static String digits(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String rows(long count) {
        return count == 1 ? " row " : " rows";
    }

    private void summary(PlanView.Summary summary) {
        Funnel bytes = summary.bytes();
        if (bytes.eligible() > 0) {
            page.wrap(
                    "",
                    "Smart Scan: of %s eligible, %s read, %s cached and %s returned (%s)"
                            .formatted(
                                    Units.bytes(bytes.eligible()),
                                    Units.bytes(bytes.read()),
                                    Units.bytes(bytes.cached()),
                                    Units.bytes(bytes.returned()),
                                    Units.percent(bytes.returned(), bytes.eligible())));
        }
        if (!summary.jobIds().isEmpty()) {
            page.wrap("", "Hadoop jobs: " + String.join(", ", summary.jobIds()));
        }
        page.put("Execution time: " + time(summary.ms())
                + (summary.widenedTo() == null
                        ? ""
                        : ", on " + summary.widenedTo() + " threads once it had outlasted its estimate"));
    }

    private static String time(double millis) {
        return Units.time(Math.round(millis * 1e6));
    }
}
