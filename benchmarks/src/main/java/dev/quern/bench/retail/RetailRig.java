package dev.quern.bench.retail;

import dev.quern.bench.data.Retail;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.DuckDbProcess;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.BuiltOnce;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.FileCopies;
import dev.quern.demo.Scale;
import dev.quern.session.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** The retail tables in both engines, for the cases that write: Quern has a copy of the warehouse, in a scratch folder. */
final class RetailRig implements AutoCloseable {
    private static final int WARMUP = 2;
    private static final int RUNS = 3;

    final Options options;
    final Scale scale;
    final Dataset data;
    final Path scratch;
    final Engine engine;
    final Report report = new Report();
    private final java.sql.Connection duckDb;

    RetailRig(Options options) throws IOException, SQLException {
        this.options = options;
        scale = options.scale(RetailSuite.STAR.targetScale());
        data = RetailSuite.STAR.dataset(scale, options);
        scratch = Files.createTempDirectory(options.dataFolder(), "scratch-");
        FileCopies.ofWarehouse(data.warehouse(), warehouse());
        engine = Engine.open(warehouse().toString(), Map.of());
        duckDb = data.openDuckDb(engine);
    }

    Path warehouse() {
        return scratch.resolve("warehouse");
    }

    /** Those of these labels in {@code retail-interfaces.sql}. */
    static List<Query> queries(String... labels) {
        return Query.all(Retail.queries("interfaces")).stream()
                .filter(query -> List.of(labels).contains(query.label()))
                .toList();
    }

    java.sql.Connection duckDbConnection() {
        return duckDb;
    }

    /** On its own format. */
    Contender duckDb() {
        return Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb);
    }

    void tellDuckDb(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    Race race(List<Query> queries) {
        return options.race(queries, WARMUP, RUNS).quiet();
    }

    /** Races the two, and adds the case to the report. */
    void compare(String title, Report.Target target, Race race, Contender peer, Contender quern) throws SQLException {
        options.log("  " + title);
        List<Times> times = race.run(peer, quern);
        report.speed(title, peer.name(), target, race.queries(), times.get(1), times.get(0), times);
    }

    String markdown() throws IOException, SQLException {
        Race usual = race(List.of());
        return """
                ## Retail: interfaces, outputs and conditions, scale %s

                %s; DuckDB %s through JDBC.
                Times are medians of %d after %d to warm up, but for first runs. By default a running process first gets 100 small queries.
                Every answer was checked against DuckDB's. Files and tables were read back: every value, or for boxes, Markdown and xlsx
                the first column. A case has no target if it starts processes, or if DuckDB does only the nearest thing.

                %s
                """.formatted(
                scale, Machine.describe(), DuckDbProcess.version(), usual.runs(), usual.warmup(), report.markdown());
    }

    @Override
    public void close() throws IOException, SQLException {
        engine.close();
        duckDb.close();
        BuiltOnce.delete(scratch);
    }
}
