package dev.quern.bench.offload;

import dev.quern.bench.race.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the planner expected of one query and chose for it, beside the times that each fixed way took.
 *
 * @param fixedMillis by way, the first of which is the serial one
 */
record Choice(String label, Decision decision, double automaticMillis, Map<String, Double> fixedMillis) {
    static final double MOST_ERROR = 3;
    static final double MOST_SLOWDOWN = 1.15;
    static final double SLACK_MILLIS = 2;

    /** As {@code sys.queries} records it. */
    record Decision(double estimatedMillis, int degree, String runner) {}

    double serialMillis() {
        return fixedMillis.values().iterator().next();
    }

    /** How many times too high or too low the estimate is: 1 or more. */
    private double error() {
        double ratio = decision.estimatedMillis() / serialMillis();
        return Math.max(ratio, 1 / ratio);
    }

    private boolean isWellEstimated() {
        return error() <= MOST_ERROR;
    }

    private double bestMillis() {
        return Collections.min(fixedMillis.values());
    }

    boolean isWellChosen() {
        return automaticMillis <= Math.max(MOST_SLOWDOWN * bestMillis(), bestMillis() + SLACK_MILLIS);
    }

    Choice with(String way, double millis) {
        Map<String, Double> more = new LinkedHashMap<>(fixedMillis);
        more.put(way, millis);
        return new Choice(label, decision, automaticMillis, more);
    }

    /** Adds the verdict on the estimates. */
    static void judgeEstimates(String title, List<Choice> choices, Report report) {
        long good = choices.stream().filter(Choice::isWellEstimated).count();
        Choice worst = Collections.max(choices, Comparator.comparingDouble(Choice::error));
        report.limit(
                title + ": the estimate",
                "the serial time",
                Report.format(
                        "%d of %d within %.0fx (the worst, %s, is %.1fx too %s)",
                        good,
                        choices.size(),
                        MOST_ERROR,
                        worst.label,
                        worst.error(),
                        worst.decision.estimatedMillis() > worst.serialMillis() ? "high" : "low"),
                "nine in ten",
                10 * good >= 9L * choices.size());
    }

    /** Adds the verdict on the choices, and the details. */
    static void judge(String title, List<Choice> choices, Report report) {
        List<String> missed = choices.stream()
                .filter(choice -> !choice.isWellChosen())
                .map(choice -> Report.format("%s %.2fx", choice.label, choice.automaticMillis / choice.bestMillis()))
                .toList();
        report.limit(
                title + ": the automatic choice",
                "the best fixed degree and runner",
                Report.format(
                        "%d of %d within %.0f%% or %.0f ms%s",
                        choices.size() - missed.size(),
                        choices.size(),
                        100 * (MOST_SLOWDOWN - 1),
                        SLACK_MILLIS,
                        missed.isEmpty() ? "" : " (not " + String.join(", ", missed) + ")"),
                "every query",
                missed.isEmpty());
        List<String> ways = choices.stream()
                .flatMap(choice -> choice.fixedMillis.keySet().stream())
                .distinct()
                .toList();
        List<String> header = new ArrayList<>(List.of("Query", "Estimate, ms"));
        ways.forEach(way -> header.add(way + ", ms"));
        header.addAll(List.of("Automatic, ms", "Chosen"));
        report.table(
                title, header, choices.stream().map(choice -> choice.row(ways)).toList());
    }

    private List<String> row(List<String> ways) {
        List<String> cells = new ArrayList<>(List.of(label, marked(decision.estimatedMillis(), isWellEstimated())));
        for (String way : ways) {
            Double millis = fixedMillis.get(way);
            cells.add(millis == null ? "" : marked(millis, true));
        }
        cells.add(marked(automaticMillis, isWellChosen()));
        cells.add(decision.runner() + ", " + decision.degree());
        return cells;
    }

    private static String marked(double millis, boolean good) {
        return Report.format(good ? "%.1f" : "**%.1f**", millis);
    }
}
