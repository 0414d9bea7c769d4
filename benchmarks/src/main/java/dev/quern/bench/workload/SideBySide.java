package dev.quern.bench.workload;

import dev.quern.bench.race.Case;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.demo.Scale;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Measures a {@link Workload} on Quern and DuckDB, in this process. */
public final class SideBySide {
    private static final int RUNS = 5;
    private static final long MEMORY_LIMIT = 2_000_000_000;

    private final Workload workload;
    private final Engine quern;
    private final java.sql.Connection duckDb;
    private final Race race;
    private final Report report = new Report();

    private SideBySide(Workload workload, Engine quern, java.sql.Connection duckDb, Race race) {
        this.workload = workload;
        this.quern = quern;
        this.duckDb = duckDb;
        this.race = race;
    }

    public static String run(Workload workload, Options options) throws IOException, SQLException {
        Scale scale = options.scale(workload.targetScale());
        Race race = options.race(options.choose(workload.queriesAt().apply(scale)), RUNS, RUNS);
        Dataset data = workload.dataset(scale, options);
        try (Engine quern = data.openQuern();
                java.sql.Connection duckDb = data.openDuckDb(quern)) {
            SideBySide suite = new SideBySide(workload, quern, duckDb, race);
            for (Case next : workload.cases()) {
                if (options.wants(next)) {
                    options.log("Case: " + next);
                    switch (next) {
                        case RESIDENT, STAR, FUNCTIONS, SHAPES -> suite.resident(next);
                        case UNCACHED -> suite.uncached();
                        case THREADS -> suite.threads();
                        case MEMORY -> suite.memory();
                        case SIZE -> suite.size(data);
                        case CONSTRAINED -> suite.constrained(data);
                        default -> throw new IllegalArgumentException(next + " belongs to another suite");
                    }
                }
            }
            return suite.heading(scale) + suite.report.markdown() + "\n";
        }
    }

    private String heading(Scale scale) throws IOException, SQLException {
        int queries = workload.queries().size();
        boolean standard =
                scale.equals(workload.targetScale()) && race.queries().size() == queries;
        return """
                ## %s, scale %s

                %s; DuckDB %s through JDBC.
                Times run from the SQL text to the last row read. Each is the median of %d after %d to warm up, with other
                literals on each run and the engines taking turns. Every answer matched DuckDB's.%s%s

                """.formatted(
                        workload.title(),
                        scale,
                        Machine.describe(),
                        duckDb.getMetaData().getDatabaseProductVersion(),
                        race.runs(),
                        race.warmup(),
                        workload.note().isEmpty() ? "" : "\n" + workload.note(),
                        standard
                                ? ""
                                : "\nThe targets are set for all " + queries + " queries at scale "
                                        + workload.targetScale() + ", so these verdicts are only a guide.");
    }

    private void resident(Case which) throws SQLException {
        try (Connection cached = connect()) {
            List<Times> times = race.run(ownFormat(), Contender.quern("Quern", Dataset.QUERN, cached));
            report.speed(
                    "Columns resident",
                    "DuckDB on its own format, warm",
                    workload.target(which),
                    race.queries(),
                    times.get(1),
                    times.get(0),
                    times);
        }
    }

    private void uncached() throws SQLException {
        try (Connection direct = connect("column_cache = off")) {
            List<Times> times = race.run(
                    Contender.jdbc("DuckDB on its Parquet", Dataset.PARQUET, duckDb),
                    Contender.jdbc("DuckDB on the chunks", Dataset.CHUNKS, duckDb),
                    Contender.quern("Quern", Dataset.QUERN, direct));
            report.speed(
                    "`column_cache=off`",
                    "DuckDB on the same chunks or on its default Parquet, whichever is faster for each query",
                    workload.target(Case.UNCACHED),
                    race.queries(),
                    times.get(2),
                    times.get(0).orFaster(times.get(1)),
                    times);
        }
    }

    private void threads() throws SQLException {
        try (Connection one = connect("parallel_degree_policy = manual", "parallel_degree = 1");
                Connection two = connect("parallel_degree_policy = manual", "parallel_degree = 2")) {
            List<Times> times = race.run(
                    ownFormat(),
                    Contender.quern("One thread", Dataset.QUERN, one),
                    Contender.quern("Two threads", Dataset.QUERN, two));
            report.speed(
                    "Two threads",
                    "one thread",
                    workload.target(Case.THREADS),
                    race.queries(),
                    times.get(2),
                    times.get(1),
                    times.subList(1, 3));
        }
    }

    private void memory() throws SQLException {
        try (Connection cached = connect()) {
            new Race(race.queries(), 0, 1, race.log())
                    .run(ownFormat(), Contender.quern("Quern", Dataset.QUERN, cached));
            long heap = Machine.heapAfterCollection();
            long buffers = Machine.bufferBytes();
            report.size(
                    "Live memory after the queries",
                    "",
                    heap + buffers,
                    "%s of heap after a full collection, and %s of direct and mapped buffers; not the JVM's own code and classes"
                            .formatted(Report.megabytes(heap), Report.megabytes(buffers)),
                    MEMORY_LIMIT);
        }
    }

    private void constrained(Dataset data) throws IOException, SQLException {
        List<Query> queries =
                race.queries().stream().filter(workload.constrained()).toList();
        if (queries.isEmpty()) {
            race.log().accept("  none of these queries belongs to it");
            return;
        }
        try (Connection cached = connect()) {
            Constrained.measure(
                    new Race(queries, race.warmup(), race.runs(), race.log()),
                    ownFormat(),
                    Contender.quern("Quern", Dataset.QUERN, cached),
                    data.warehouse(),
                    report);
        }
    }

    private void size(Dataset data) throws IOException {
        report.size(
                "Size on disk",
                "DuckDB's default Parquet",
                data.quernBytes(),
                "metadata included; DuckDB's own format takes " + Report.megabytes(data.ownFormatBytes()),
                data.parquetBytes());
    }

    private Contender ownFormat() {
        return Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb);
    }

    private Connection connect(String... settings) {
        return Contender.connect(quern, settings);
    }
}
