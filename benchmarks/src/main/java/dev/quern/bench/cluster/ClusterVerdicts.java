package dev.quern.bench.cluster;

import static dev.quern.bench.race.Report.format;

import dev.quern.bench.race.Case;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.race.Trial;
import dev.quern.bench.race.Trial.Figure;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Holds the figures of the cluster's jobs against their targets. Every query must reach each of them. */
record ClusterVerdicts(List<Trial> trials, long tableBytes, Report report) {
    private static final Report.Target MAP_TIME = new Report.Target(5, 10, 5);
    private static final Report.Target WALL_TIME = new Report.Target(2, 2, 2);
    private static final double SHUFFLED_PERCENT = 0.1;
    private static final double LOCAL_PERCENT = 90;
    private static final long CONTAINER_BYTES = 2L << 30;

    void add(Predicate<Case> wanted) {
        if (wanted.test(Case.OVERHEAD)) {
            overhead();
        }
        if (wanted.test(Case.MAPREDUCE)) {
            mapReduce();
        }
        if (wanted.test(Case.SHUFFLE)) {
            double worst = most(trial -> 100 * trial.most(Figure.SHUFFLED_BYTES) / (double) tableBytes);
            report.limit(
                    "Shuffled bytes",
                    "the fact table's",
                    format("%.4f%% in the worst job", worst),
                    "under " + SHUFFLED_PERCENT + "%",
                    worst < SHUFFLED_PERCENT);
        }
        if (wanted.test(Case.LOCALITY)) {
            double worst = trials.stream()
                    .mapToDouble(ClusterVerdicts::localPercent)
                    .min()
                    .orElseThrow();
            report.limit(
                    "Chunks read on the blade that holds them",
                    "all chunks read",
                    format("%.1f%% over the runs of the worst query", worst),
                    format("%.0f%%", LOCAL_PERCENT),
                    worst >= LOCAL_PERCENT);
        }
        if (wanted.test(Case.MEMORY)) {
            long peak = (long) most(trial -> trial.most(Figure.PEAK_TASK_BYTES));
            report.limit(
                    "Peak physical memory of a map task",
                    "a 2 GB container",
                    peak > 0 ? Report.megabytes(peak) + ", as Hadoop samples it" : "this cluster does not count it",
                    "at most " + Report.megabytes(CONTAINER_BYTES),
                    peak > 0 && peak <= CONTAINER_BYTES);
        }
        table(
                "Quern's jobs",
                List.of(
                        "Jobs",
                        "Maps",
                        "Reducers",
                        "Wall, ms",
                        "Map time, ms",
                        "Shuffled bytes",
                        "Local, %",
                        "Peak MB"),
                trial -> List.of(
                        trial.most(Figure.JOBS),
                        trial.most(Figure.MAPS),
                        trial.most(Figure.REDUCERS),
                        trial.median(Figure.JOB_TIME),
                        trial.median(Figure.MAP_TIME),
                        trial.most(Figure.SHUFFLED_BYTES),
                        localPercent(trial),
                        trial.most(Figure.PEAK_TASK_BYTES) / 1e6));
    }

    private void overhead() {
        Trial worst = trials.stream()
                .max(Comparator.comparingDouble(trial -> trial.median(Figure.JOB_TIME) - allowance(trial)))
                .orElseThrow();
        report.limit(
                "A star query's job",
                "an empty job with as many tasks, in the same containers, plus twice a cold local process",
                format(
                        "%,.0f ms for the worst query, %s, whose empty job takes %,.0f ms",
                        worst.median(Figure.JOB_TIME), worst.query().label(), worst.median(Figure.EMPTY_JOB_TIME)),
                format("at most %,.0f ms", allowance(worst)),
                worst.median(Figure.JOB_TIME) <= allowance(worst));
        table(
                "Overhead",
                List.of("Empty job, ms", "Cold process, ms", "Allowed, ms", "Quern's job, ms"),
                trial -> List.of(
                        trial.median(Figure.EMPTY_JOB_TIME),
                        trial.median(Figure.COLD_TIME),
                        allowance(trial),
                        trial.median(Figure.JOB_TIME)));
    }

    private void mapReduce() {
        List<Trial> raced = trials.stream()
                .filter(trial -> trial.has(Figure.ORDINARY_JOB_TIME))
                .toList();
        if (!raced.isEmpty()) {
            speed("Map time", MAP_TIME, raced, Figure.MAP_TIME, Figure.ORDINARY_MAP_TIME);
            speed("Wall time", WALL_TIME, raced, Figure.JOB_TIME, Figure.ORDINARY_JOB_TIME);
        }
    }

    private void speed(String title, Report.Target target, List<Trial> raced, Figure ours, Figure theirs) {
        Times quern = new Times(
                "Quern", raced.stream().mapToDouble(trial -> trial.median(ours)).toArray());
        Times ordinary = new Times(
                "Ordinary job",
                raced.stream().mapToDouble(trial -> trial.median(theirs)).toArray());
        String against = format(
                "ordinary MapReduce on the same chunks, in up to %.0f maps",
                raced.stream()
                        .mapToDouble(trial -> trial.most(Figure.ORDINARY_MAPS))
                        .max()
                        .orElseThrow());
        report.speed(
                title,
                against,
                target,
                raced.stream().map(Trial::query).toList(),
                quern,
                ordinary,
                List.of(ordinary, quern));
    }

    private void table(String title, List<String> header, Function<Trial, List<Double>> figures) {
        report.table(
                title,
                Stream.concat(Stream.of("Query"), header.stream()).toList(),
                trials.stream()
                        .map(trial -> Stream.concat(
                                        Stream.of(trial.query().label()),
                                        figures.apply(trial).stream().map(figure -> format("%,.0f", figure)))
                                .toList())
                        .toList());
    }

    private double most(ToDoubleFunction<Trial> figure) {
        return trials.stream().mapToDouble(figure).max().orElseThrow();
    }

    private static double allowance(Trial trial) {
        return trial.median(Figure.EMPTY_JOB_TIME) + 2 * trial.median(Figure.COLD_TIME);
    }

    private static double localPercent(Trial trial) {
        return 100 * trial.sum(Figure.CHUNKS_LOCAL) / trial.sum(Figure.CHUNKS_READ);
    }
}
