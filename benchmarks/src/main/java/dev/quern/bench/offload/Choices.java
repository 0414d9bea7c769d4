package dev.quern.bench.offload;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.race.Trial;
import dev.quern.bench.workload.ClusterTables;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.OpenData;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Times queries as the planner chooses to run them, beside each fixed degree and beside MapReduce jobs. */
public record Choices(Engine engine, String schema, Contender referee, Options options) {
    static final String METHOD = """
            A query whose automatic choice misses is timed again with twice the runs, and that result stands. The longest
            query of each table also runs on Hadoop's LocalJobRunner; `scripts/bench cluster --cases runner` tries YARN.""";

    private static final String RESIDENT = "column_cache = on";
    private static final String UNCACHED = "column_cache = off";
    private static final String HADOOP = "Hadoop";

    /** Of each query's literals. Few, or DuckDB would take longer over its answers than all the timed runs. */
    private static final int VARIANTS = 3;

    /** The uncached rounds follow the resident ones, in a JVM that is warm by then. */
    record Rounds(int residentWarmup, int residentRuns, int uncachedWarmup, int uncachedRuns) {
        static final Rounds OF_SMALL_TABLES = new Rounds(15, 9, 3, 9);
        static final Rounds OF_LARGE_TABLES = new Rounds(2, 5, 0, 3);
    }

    static void measure(OpenData data, String title, List<Query> all, Rounds rounds, Options options, Report report)
            throws SQLException {
        Choices choices =
                new Choices(data.engine(), Dataset.QUERN, data.duckDb().remembering(), options);
        List<Query> queries = all.stream().map(query -> query.cycling(VARIANTS)).toList();
        choices.judge(
                title + ", resident",
                RESIDENT,
                options.race(queries, rounds.residentWarmup, rounds.residentRuns),
                report);
        choices.judge(
                title + ", uncached",
                UNCACHED,
                options.race(queries, rounds.uncachedWarmup, rounds.uncachedRuns),
                report);
    }

    /** For tables on a cluster, whose jobs have been timed. */
    public static void besideJobs(ClusterTables tables, List<Trial> trials, Options options, Report report)
            throws SQLException {
        List<Choice> choices = new ArrayList<>();
        for (Trial trial : trials) {
            Contender referee = new Contender("DuckDB", tables.schema(), sql -> trial.expected());
            choices.add(new Choices(tables.engine(), tables.schema(), referee, options)
                    .time(options.race(List.of(trial.query().cycling(1)), 2, 5), UNCACHED)
                    .get(0)
                    .with(HADOOP, trial.median(Trial.Figure.JOB_TIME)));
        }
        Choice.judge("On HDFS, uncached", choices, report);
    }

    /** The powers of two below the number of cores, and that number. */
    static List<Integer> degrees(int cores) {
        IntStream powers = IntStream.iterate(1, degree -> degree < cores, degree -> 2 * degree);
        return IntStream.concat(powers, IntStream.of(cores)).boxed().toList();
    }

    private void judge(String title, String cache, Race race, Report report) throws SQLException {
        options.log(title);
        List<Choice> choices = time(race, cache);
        for (int index = 0; index < choices.size(); index++) {
            // The least of several noisy medians is too low, so a narrow miss may be none.
            if (!choices.get(index).isWellChosen()) {
                options.log("  " + choices.get(index).label() + " again");
                choices.set(
                        index,
                        time(alone(race, index, 0, 2 * race.runs()), cache).get(0));
            }
        }
        // A job has the most to gain on the longest query.
        Choice longest = Collections.max(choices, Comparator.comparingDouble(Choice::serialMillis));
        int index = choices.indexOf(longest);
        Times job = alone(race, index, Math.min(1, race.warmup()), 1)
                .run(referee, fixed(HADOOP, cache, "runner = hadoop"))
                .get(1);
        choices.set(index, longest.with(HADOOP, job.middle()));
        Choice.judgeEstimates(title, choices, report);
        Choice.judge(title, choices, report);
    }

    private static Race alone(Race race, int query, int warmup, int runs) {
        return new Race(List.of(race.queries().get(query)), warmup, runs, line -> {});
    }

    private List<Choice> time(Race race, String cache) throws SQLException {
        Connection automatic = Contender.connect(engine, cache);
        List<Contender> contenders = new ArrayList<>(List.of(referee, Contender.quern("Automatic", schema, automatic)));
        for (int degree : degrees(Machine.threads())) {
            contenders.add(fixed(
                    "Degree " + degree,
                    cache,
                    "runner = local",
                    "parallel_degree_policy = manual",
                    "parallel_degree = " + degree));
        }
        List<Times> times = race.run(contenders.toArray(Contender[]::new));
        List<Choice> choices = new ArrayList<>();
        for (Query query : race.queries()) {
            int index = choices.size();
            Map<String, Double> fixed = new LinkedHashMap<>();
            times.stream().skip(2).forEach(way -> fixed.put(way.name(), way.values()[index]));
            Contender.ask(automatic, query.text().sql(schema, 0));
            choices.add(new Choice(
                    query.label(), lastDecision(automatic), times.get(1).values()[index], fixed));
        }
        return choices;
    }

    private Contender fixed(String name, String... settings) {
        return Contender.quern(name, schema, Contender.connect(engine, settings));
    }

    private static Choice.Decision lastDecision(Connection connection) {
        String sql = "SELECT estimated_ms, dop, runner FROM sys.queries WHERE query_id = last_query_id()";
        List<@Nullable String> row =
                Contender.ask(connection, sql).answer().rows().get(0);
        return new Choice.Decision(
                Double.parseDouble(requireNonNull(row.get(0))),
                Integer.parseInt(requireNonNull(row.get(1))),
                requireNonNull(row.get(2)));
    }
}
