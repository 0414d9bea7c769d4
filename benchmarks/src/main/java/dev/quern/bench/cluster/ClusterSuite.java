package dev.quern.bench.cluster;

import dev.quern.bench.mapreduce.StarJoin;
import dev.quern.bench.offload.Choices;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.ColdProcess;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Trial;
import dev.quern.bench.workload.ClusterTables;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.bench.workload.TpchSuite;
import dev.quern.demo.Scale;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.type.Plural;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The Star Schema Benchmark as jobs on a Hadoop cluster, beside an empty job and ordinary MapReduce; and TPC-H's answers. */
public final class ClusterSuite {
    private static final List<Case> ON_CLUSTER =
            List.of(Case.OVERHEAD, Case.MAPREDUCE, Case.SHUFFLE, Case.LOCALITY, Case.MEMORY, Case.RUNNER);

    public static final List<Case> CASES = Stream.of(ON_CLUSTER, List.of(Case.INDEX), ClusterTpch.CASES)
            .flatMap(List::stream)
            .toList();

    private static final int RUNS = 3;
    private static final int WARMUP = 1;
    private static final String NO_CLUSTER = "HADOOP_CONF_DIR and an hdfs:// QUERN_WAREHOUSE do not name a cluster."
            + " To start one here: eval \"$(scripts/cluster start)\"";

    private ClusterSuite() {}

    public static String run(Options options) throws IOException, SQLException {
        boolean ssb = ON_CLUSTER.stream().anyMatch(options::wants);
        boolean tpch = ClusterTpch.CASES.stream().anyMatch(options::wants);
        String warehouse = options.variable("QUERN_WAREHOUSE");
        if ((ssb || tpch) && !hasCluster(options)) {
            if (!options.suites().isEmpty()) {
                throw new Options.WrongUsage(NO_CLUSTER);
            }
            options.log("Skipping the cluster suite: " + NO_CLUSTER);
            return "";
        }
        Report report = new Report();
        String heading = "## On a Hadoop cluster\n\n" + Machine.describe() + ".\n\n";
        if (ssb) {
            heading += measureJobs(options, warehouse, queries(options), report);
        }
        // Beside a case of SSB's, --queries names SSB's queries.
        if (tpch && (!ssb || !options.namesQueries())) {
            ClusterTpch.check(warehouse, options.choose(TpchSuite.WORKLOAD.queries()), options, report);
        }
        if (options.wants(Case.INDEX)) {
            options.log("Case: " + Case.INDEX);
            IndexScaling.measure(report, options::log);
        }
        return heading + report.markdown() + "\n";
    }

    public static boolean hasCluster(Options options) {
        return !options.variable("HADOOP_CONF_DIR").isEmpty()
                && options.variable("QUERN_WAREHOUSE").startsWith("hdfs://");
    }

    /** The ordinary job is written by hand, so only some queries have one. */
    static Optional<StarJoin> ordinary(Query query) {
        return Arrays.stream(StarJoin.values())
                .filter(join -> join.label().equals(query.label()))
                .findFirst();
    }

    private static List<Query> queries(Options options) {
        return options.choose(SsbSuite.WORKLOAD.queries()).stream()
                .filter(query -> options.namesQueries() || ordinary(query).isPresent())
                .toList();
    }

    /** Adds the cases to the report, and returns how they were measured. */
    private static String measureJobs(Options options, String warehouse, List<Query> queries, Report report)
            throws IOException, SQLException {
        Scale scale = options.scale(SsbSuite.WORKLOAD.targetScale());
        int runs = options.runs(RUNS);
        int warmup = options.warmup(WARMUP);
        Dataset local = SsbSuite.WORKLOAD.dataset(scale, options);
        List<Trial> trials = trials(local, queries, options);
        try (Engine engine = Engine.open(warehouse, Map.of());
                Connection connection = engine.connect()) {
            ClusterTables tables = ClusterTables.load(engine, SsbSuite.WORKLOAD, scale, options);
            Contender.ask(connection, "SET runner = hadoop");
            Contender.ask(connection, "SET column_cache = off");
            new ClusterRace(tables, connection, new ColdProcess(local.warehouse()), options).run(trials, warmup, runs);
            new ClusterVerdicts(trials, tables.facts().storedBytes(), report).add(options::wants);
            if (options.wants(Case.RUNNER)) {
                options.log("Case: " + Case.RUNNER);
                Choices.besideJobs(tables, trials, options, report);
            }
            return """
                    Star Schema Benchmark, scale %s. One copy of the fact table serves every case: %s in %s, with one
                    replica each, by host %s. Quern's jobs, the empty jobs and the cold processes are each the median of
                    %s, and each ordinary job ran once, after %s of each kind to warm up the client and the blades' caches of
                    jars. Jobs are submitted from this process, and timed to the last row read. Every answer matched DuckDB's.%s

                    """.formatted(
                            scale,
                            Report.megabytes(tables.facts().storedBytes()),
                            Plural.count(tables.facts().splits().size(), "chunk"),
                            tables.replicasByHost(),
                            Plural.count(runs, "run"),
                            Plural.count(warmup, "job"),
                            scale.equals(SsbSuite.WORKLOAD.targetScale())
                                    ? ""
                                    : "\nThe targets are set for scale 10, so these verdicts are only a guide.");
        }
    }

    /** DuckDB answers first and is closed, so that it takes nothing from the cluster. */
    private static List<Trial> trials(Dataset local, List<Query> queries, Options options) throws SQLException {
        List<Trial> trials = new ArrayList<>();
        try (Engine quern = local.openQuern();
                java.sql.Connection duckDb = local.openDuckDb(quern)) {
            Contender.Client oracle =
                    Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb).client();
            for (Query query : queries) {
                trials.add(new Trial(query, oracle.run(query.text().sql(Dataset.OWN_FORMAT, 0)), options::log));
            }
        }
        return trials;
    }
}
