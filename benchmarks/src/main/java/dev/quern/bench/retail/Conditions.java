package dev.quern.bench.retail;

import dev.quern.bench.data.Retail;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.server.ServerProcess;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.OpenData;
import dev.quern.bench.workload.Workload;
import dev.quern.demo.Scale;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.table.TableName;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The retail queries when things are not at their best: on others' files, in too little memory, unseen, and grown tenfold. */
record Conditions(RetailRig rig) {
    private static final String ATTACHED = "attached";
    private static final long LEAST_MEMORY = 64 << 20;
    private static final int GROWTH = 10;
    private static final double MOST_SLOWDOWN = 12;

    void attached() throws SQLException {
        try (Connection connection = rig.engine.connect()) {
            Contender.ask(connection, "CREATE SCHEMA " + ATTACHED);
            for (String table : Retail.tables(rig.scale).keySet()) {
                connection.attach(
                        new TableName(ATTACHED, table),
                        rig.data.parquetFile(table).toString());
            }
            Contender peer = Contender.jdbc("DuckDB on the same files", Dataset.PARQUET, rig.duckDbConnection());
            Race race = rig.race(sample(3, RetailSuite.STAR));
            Contender quern = Contender.quern("Quern", ATTACHED, connection);
            rig.compare("DuckDB's Parquet files, attached", Report.Target.LIMIT, race, peer, quern);
            Contender.ask(connection, "SET column_cache = off");
            rig.compare("The same with `column_cache=off`", Report.Target.LIMIT, race, peer, quern);
        }
    }

    /** Quern gets half of the memory that the queries' columns fill, for them and for its joins. DuckDB has all it wants. */
    void overflow() throws SQLException {
        Race race = rig.race(sample(2, RetailSuite.STAR));
        long limit;
        try (Engine roomy = rig.data.openQuern();
                Connection connection = roomy.connect()) {
            race.queries()
                    .forEach(query -> Contender.ask(connection, query.text().sql(Dataset.QUERN, 0)));
            limit = Math.max(LEAST_MEMORY, roomy.store().budget().heldByCache() / 2) >> 20;
        }
        try (Engine tight = Engine.open(rig.warehouse().toString(), Map.of("memory_limit", limit + "MB"));
                Connection connection = tight.connect()) {
            rig.compare(
                    "Columns that overflow `memory_limit=" + limit + "MB`",
                    Report.Target.LIMIT,
                    race,
                    rig.duckDb(),
                    Contender.quern("Quern", Dataset.QUERN, connection));
        }
    }

    /**
     * In a server of its own, since other cases may have run these queries in this process. Neither engine has seen them, but
     * the server has finished its idle warm-up, on tables of its own, unless {@code --warmup} is 0.
     */
    void first() throws IOException, SQLException {
        List<Query> unseen = sample(5, RetailSuite.STAR, RetailSuite.FUNCTIONS, RetailSuite.SHAPES);
        List<Query> earlier = RetailSuite.STAR.queries().stream()
                .filter(query ->
                        unseen.stream().noneMatch(other -> other.label().equals(query.label())))
                .toList();
        try (ServerProcess server = new ServerProcess(rig.warehouse(), rig.options);
                java.sql.Connection client = server.connect();
                java.sql.Connection duckDb = rig.data.openDuckDb(rig.engine)) {
            Contender peer = Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb);
            Contender quern = Contender.jdbc("Quern", Dataset.QUERN, client);
            new Race(earlier, 0, 1, line -> {}).run(peer, quern);
            rig.compare(
                    "The first run, after " + earlier.size() + " other queries",
                    Report.Target.LIMIT,
                    new Race(unseen, 0, 1, line -> {}),
                    peer,
                    quern);
        }
    }

    void scaling() throws IOException, SQLException {
        List<Query> queries = sample(5, RetailSuite.STAR, RetailSuite.FUNCTIONS, RetailSuite.SHAPES).stream()
                .map(query -> query.cycling(1))
                .toList();
        Scale tenth = new Scale(rig.scale.factor() / GROWTH);
        try (OpenData small = new OpenData(RetailSuite.STAR.dataset(tenth, rig.options));
                Connection connection = rig.engine.connect()) {
            List<Times> times = rig.race(queries)
                    .runInGroups(
                            2,
                            small.duckDb().remembering(),
                            small.quern("Scale " + tenth),
                            rig.duckDb().remembering(),
                            Contender.quern("Scale " + rig.scale, Dataset.QUERN, connection));
            rig.report.slowdowns(
                    "Ten times the data",
                    "Quern at scale " + tenth,
                    queries,
                    times.get(3),
                    times.get(1),
                    MOST_SLOWDOWN);
        }
    }

    /** Those that {@code --queries} names, or else one in so many. */
    private List<Query> sample(int step, Workload... workloads) {
        List<Query> all = Stream.of(workloads)
                .flatMap(workload -> workload.queries().stream())
                .toList();
        return !rig.options.namesQueries()
                ? IntStream.range(0, all.size())
                        .filter(index -> index % step == 0)
                        .mapToObj(all::get)
                        .toList()
                : rig.options.choose(all);
    }
}
