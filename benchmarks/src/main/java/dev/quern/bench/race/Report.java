package dev.quern.bench.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A suite's findings in Markdown: a verdict for each case, and then the times of each query. */
public final class Report {
    /** Of more queries than this, only the worst are listed. */
    private static final int MOST_LISTED = 50;

    private static final int WORST_LISTED = 10;

    private final StringBuilder verdicts = new StringBuilder();
    private final StringBuilder details = new StringBuilder();

    /** The speed-ups that a case must reach and aims for, and the least that any one query must have. */
    public record Target(double mustReach, double aim, double eachQuery) {
        /** For work beyond star queries: no query may take over twice the time. */
        public static final Target GENERAL = new Target(1.2, 2.0, 0.5);

        /** No more than that limit. */
        public static final Target LIMIT = new Target(0.5, 0.5, 0.5);

        /** For a comparison that is only shown. */
        public static final Target NONE = new Target(0, 0, 0);

        String demand() {
            if (mustReach == eachQuery) {
                return equals(NONE) ? "" : "every query " + eachQuery + "x";
            }
            return mustReach + "x" + (eachQuery > 0 ? ", and every query " + eachQuery + "x" : "");
        }

        boolean hasAim() {
            return aim > mustReach;
        }

        String verdict(Times speedUps) {
            double mean = speedUps.geometricMean();
            if (equals(NONE)) {
                return "";
            } else if (mean < mustReach || speedUps.least() < eachQuery) {
                return verdictOf(false);
            }
            return hasAim() && mean >= aim ? "aim reached" : verdictOf(true);
        }
    }

    public Report() {
        row(verdicts, "Case", "Against", "Measured", "Must reach", "Aim", "Verdict");
        row(verdicts, "---", "---", "---", "---", "---", "---");
    }

    /** A case of speed. The columns are the times to show beside the speed-up. */
    public void speed(
            String title,
            String against,
            Target target,
            List<Query> queries,
            Times ours,
            Times theirs,
            List<Times> columns) {
        Times speedUps = ours.speedUpOver(theirs);
        row(
                verdicts,
                title,
                against,
                format(
                        "%.2fx (%.1f ms against %.1f ms; worst query %.2fx)",
                        speedUps.geometricMean(), ours.geometricMean(), theirs.geometricMean(), speedUps.least()),
                target.demand(),
                target.hasAim() ? target.aim + "x" : "",
                target.verdict(speedUps));

        double totalSpeedUp = theirs.total() / ours.total();
        List<Integer> listed = IntStream.range(0, queries.size()).boxed().toList();
        boolean many = queries.size() > MOST_LISTED;
        if (many) {
            row(
                    verdicts,
                    title + ", in total",
                    against,
                    format("%.2fx (%.0f ms against %.0f ms)", totalSpeedUp, ours.total(), theirs.total()),
                    target.mustReach + "x",
                    target.hasAim() ? target.aim + "x" : "",
                    target.verdict(new Times("Total", new double[] {totalSpeedUp})));
            listed = listed.stream()
                    .sorted(Comparator.comparingDouble(query -> speedUps.values()[query]))
                    .limit(WORST_LISTED)
                    .toList();
        }

        List<List<String>> rows = new ArrayList<>();
        for (int query : listed) {
            rows.add(cells(
                    queries.get(query).label(),
                    columns,
                    times -> format("%.1f", times.values()[query]),
                    format("%.2fx", speedUps.values()[query])));
        }
        rows.add(cells(
                "Geometric mean",
                columns,
                times -> format("%.1f", times.geometricMean()),
                format("%.2fx", speedUps.geometricMean())));
        rows.add(cells("Total", columns, times -> format("%.1f", times.total()), format("%.2fx", totalSpeedUp)));
        table(
                many
                        ? title + ": the worst " + WORST_LISTED + ", and the mean and total of all " + queries.size()
                        : title,
                cells("Query", columns, times -> times.name() + ", ms", speedUps.name()),
                rows);
    }

    /** A case of size, which is met by staying within a limit. */
    public void size(String title, String against, long bytes, String note, long limit) {
        limit(title, against, megabytes(bytes) + " (" + note + ")", "at most " + megabytes(limit), bytes <= limit);
    }

    /** A case that has a limit and no aim beyond it. */
    public void limit(String title, String against, String measured, String limit, boolean reached) {
        row(verdicts, title, against, measured, limit, "", verdictOf(reached));
    }

    /** A case that is met by taking at most so many times as long as another. */
    public void slowdown(String title, String against, double millis, double otherMillis, double most) {
        limit(
                title,
                against,
                format("%.2fx the time (%.1f ms against %.1f ms)", millis / otherMillis, millis, otherMillis),
                "at most " + most + "x",
                millis <= most * otherMillis);
    }

    /** A case that is met if every query takes at most so many times as long as in another form. */
    public void slowdowns(String title, String against, List<Query> queries, Times ours, Times other, double most) {
        Times ratios = other.speedUpOver(ours);
        long over = Arrays.stream(ratios.values()).filter(ratio -> ratio > most).count();
        limit(
                title,
                against,
                format(
                        "%.2fx the time (%.1f ms against %.1f ms; worst %.2fx; %d of %d over the limit)",
                        ratios.geometricMean(),
                        ours.geometricMean(),
                        other.geometricMean(),
                        ratios.most(),
                        over,
                        queries.size()),
                "each at most " + most + "x",
                over == 0);
        List<Times> columns = List.of(other, ours);
        table(
                title,
                cells("Query", columns, times -> times.name() + ", ms", "Ratio"),
                IntStream.range(0, queries.size())
                        .mapToObj(query -> cells(
                                queries.get(query).label(),
                                columns,
                                times -> format("%.1f", times.values()[query]),
                                format("%.2fx", ratios.values()[query])))
                        .toList());
    }

    /** Details: each query's times, and their geometric means. */
    public void times(String title, List<Query> queries, List<Times> columns) {
        List<List<String>> rows = new ArrayList<>();
        for (int index = 0; index < queries.size(); index++) {
            int query = index;
            rows.add(cells(queries.get(query).label(), columns, times -> format("%.1f", times.values()[query])));
        }
        rows.add(cells("Geometric mean", columns, times -> format("%.1f", times.geometricMean())));
        table(title, cells("Query", columns, times -> times.name() + ", ms"), rows);
    }

    /** Details: how the samples of each of these vary. */
    public void spread(String title, List<Times> samples) {
        table(
                title,
                List.of("", "Median, ms", "Mean, ms", "Slowest, ms"),
                samples.stream()
                        .map(times -> List.of(
                                times.name(),
                                format("%.1f", times.middle()),
                                format("%.1f", times.total() / times.values().length),
                                format("%.1f", times.most())))
                        .toList());
    }

    /** A case that is one ratio of speeds. */
    public void ratio(String title, String against, double speedUp, String note, Target target) {
        row(
                verdicts,
                title,
                against,
                format("%.2fx (%s)", speedUp, note),
                target.mustReach + "x",
                target.hasAim() ? target.aim + "x" : "",
                target.verdict(new Times(title, new double[] {speedUp})));
    }

    /** Details: a label and some figures in each row. */
    public void table(String title, List<String> header, List<List<String>> rows) {
        details.append("\n### ").append(title).append("\n\n");
        row(details, header.toArray(String[]::new));
        row(details, "---" + " | ---:".repeat(header.size() - 1));
        rows.forEach(cells -> row(details, cells.toArray(String[]::new)));
    }

    public static String megabytes(long bytes) {
        return format("%,.1f MB", bytes / 1e6);
    }

    public String markdown() {
        return verdicts.toString() + details;
    }

    private static String verdictOf(boolean reached) {
        return reached ? "reached" : "**missed**";
    }

    private static List<String> cells(String first, List<Times> columns, Function<Times, String> cell, String... last) {
        List<String> cells = new ArrayList<>(List.of(first));
        columns.forEach(times -> cells.add(cell.apply(times)));
        cells.addAll(List.of(last));
        return cells;
    }

    private static void row(StringBuilder table, String... cells) {
        table.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
