package dev.quern.bench.retail;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.data.Retail;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.BuiltOnce;
import dev.quern.bench.workload.Dataset;
import dev.quern.demo.Scale;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Loads of the retail tables from each format, and changes to the sales, in running processes that commit to disk. */
final class RetailLoads {
    private static final List<String> TABLES = List.of("sales", "customers", "profiles");
    private static final List<String> FORMATS = List.of("csv", "json", "parquet");

    /** Writes take far longer than queries, so they get this part of the suite's rows. */
    private static final double SHARE = 0.05;

    private static final String CHANGED = "sales_parquet";
    private static final String COMPACT = "compact";

    private final Options options;
    private final Scale scale;
    private final Map<String, TableSource> tables;
    private final Engine quern;
    private final Connection connection;
    private final java.sql.Connection duckDb;
    private final Contender reader;
    private final Report report = new Report();

    /** By the name of the table that each becomes. */
    private final Map<String, Path> files = new LinkedHashMap<>();

    private RetailLoads(Options options, Scale scale, Engine quern, Connection connection, java.sql.Connection duckDb) {
        this.options = options;
        this.scale = scale;
        this.tables = Retail.tables(scale);
        this.quern = quern;
        this.connection = connection;
        this.duckDb = duckDb;
        this.reader = Contender.jdbc("DuckDB", "", duckDb);
    }

    static String run(Options options) throws IOException, SQLException {
        Scale scale = new Scale(SHARE * options.scale(new Scale(1)).factor());
        Path scratch = Files.createTempDirectory(Files.createDirectories(options.dataFolder()), "loads-");
        try (Engine quern = Engine.open(scratch.resolve("warehouse").toString(), Map.of());
                Connection connection = quern.connect();
                java.sql.Connection duckDb =
                        DriverManager.getConnection("jdbc:duckdb:" + scratch.resolve("own.duckdb"))) {
            return new RetailLoads(options, scale, quern, connection, duckDb).measure();
        } finally {
            BuiltOnce.delete(scratch);
        }
    }

    private String measure() throws IOException, SQLException {
        options.log("Case: " + Case.LOADS);
        execute("SET threads = " + Machine.threads());
        writeFiles();
        loads();
        changes();
        return """
                ## Retail: loads and changes, scale %s

                %s; DuckDB %s through JDBC, on a database file.
                Both engines find the types themselves. Every table has the rows of its file, and after the changes the same
                totals in both. To compact, DuckDB copies its table.

                %s
                """.formatted(
                        scale, Machine.describe(), duckDb.getMetaData().getDatabaseProductVersion(), report.markdown());
    }

    /** DuckDB writes them, with its defaults. */
    private void writeFiles() throws IOException, SQLException {
        Path folder =
                BuiltOnce.at(options.dataFolder().resolve("retail-files-" + scale), options.rebuild(), unfinished -> {
                    Files.createDirectory(unfinished);
                    for (String table : TABLES) {
                        options.log("Writing " + table);
                        TableSource rows = requireNonNull(tables.get(table));
                        connection.load(
                                LoadRequest.ofSource(TableName.of(table), rows, LoadRequest.Mode.APPEND),
                                LoadProgress.NONE);
                        for (String format : FORMATS) {
                            execute("COPY (%s) TO %s"
                                    .formatted(
                                            Dataset.scanOfChunks(quern, table),
                                            Dataset.literal(unfinished.resolve(table + "." + format))));
                        }
                    }
                });
        TABLES.forEach(table ->
                FORMATS.forEach(format -> files.put(table + "_" + format, folder.resolve(table + "." + format))));
    }

    private void loads() throws SQLException {
        List<Query> loads = new ArrayList<>();
        for (String table : TABLES) {
            FORMATS.forEach(format ->
                    loads.add(new Query(table + "." + format, (schema, variant) -> table + "_" + format, List.of())));
        }
        List<Query> chosen = loads.stream().filter(options::wants).toList();
        race(
                "Loads",
                options.race(chosen, 1, 3),
                new Contender("DuckDB", "", this::loadDuckDb),
                new Contender("Quern", "", this::loadQuern));
        for (Query load : chosen) {
            checkLoad(load.text().sql("", 0));
        }
    }

    private Answer loadDuckDb(String table) throws SQLException {
        execute("CREATE OR REPLACE TABLE %s AS FROM %s".formatted(table, Dataset.literal(file(table))));
        return reader.client().run("SELECT count(*) FROM " + table);
    }

    private Answer loadQuern(String table) {
        LoadRequest request =
                LoadRequest.ofFiles(TableName.of(table), List.of(file(table).toString()), LoadRequest.Mode.REPLACE);
        return count(connection.load(request, LoadProgress.NONE).rows());
    }

    /** DuckDB reads Quern's chunks, and compares each column, in its first type, with that of the Parquet file. */
    private void checkLoad(String loaded) throws SQLException {
        String table = loaded.substring(0, loaded.indexOf('_'));
        String totals = requireNonNull(tables.get(table)).fields().stream()
                .map(field -> "sum(hash(%s::%s))".formatted(field.name(), field.type()))
                .collect(Collectors.joining(", ", "SELECT ", " "));
        check(
                loaded,
                reader.client().run(totals + Dataset.scanOfChunks(quern, loaded)),
                reader.client().run(totals + "FROM " + Dataset.literal(file(table + "_parquet"))));
    }

    private void changes() throws SQLException {
        List<Query> chosen = List.of(
                        change("update.few", "UPDATE %1$s SET quantity = quantity + 1 WHERE sale_id %% 101 = %2$d"),
                        change(
                                "update.many",
                                "UPDATE %1$s SET amount = amount + 1, note = 'corrected' WHERE sale_id %% 11 = %2$d %% 11"),
                        change("delete", "DELETE FROM %1$s WHERE store_id %% 53 = %2$d"),
                        change("merge", """
                                MERGE INTO %1$s AS t
                                USING (SELECT * FROM %1$s WHERE sale_id %% 37 = %2$d) AS s ON t.sale_id = s.sale_id
                                WHEN MATCHED AND s.returned THEN DELETE
                                WHEN MATCHED THEN UPDATE SET quantity = s.quantity + 1, amount = s.amount + s.unit_price"""),
                        new Query(COMPACT, (schema, variant) -> COMPACT, List.of()))
                .stream()
                .filter(options::wants)
                .toList();
        if (chosen.isEmpty()) {
            return;
        }
        loadDuckDb(CHANGED);
        loadQuern(CHANGED);
        race(
                "Changes",
                options.race(chosen, 5, 5),
                new Contender("DuckDB", "", this::changeDuckDb),
                new Contender("Quern", "", this::changeQuern));
        String totals = "SELECT channel, count(*), count(note), sum(quantity), sum(amount) FROM %s GROUP BY 1"
                .formatted(CHANGED);
        check(
                CHANGED,
                Contender.ask(connection, totals).answer(),
                reader.client().run(totals));
    }

    private static Query change(String label, String sql) {
        return new Query(label, (schema, variant) -> sql.formatted(CHANGED, variant), List.of());
    }

    private Answer changeDuckDb(String sql) throws SQLException {
        if (sql.equals(COMPACT)) {
            execute("CREATE OR REPLACE TABLE %1$s AS FROM %1$s".formatted(CHANGED));
            return reader.client().run("SELECT count(*) FROM " + CHANGED);
        }
        try (Statement statement = duckDb.createStatement()) {
            return count(statement.executeUpdate(sql));
        }
    }

    private Answer changeQuern(String sql) {
        if (sql.equals(COMPACT)) {
            Contender.ask(connection, "ALTER TABLE %s COMPACT".formatted(CHANGED));
            return Contender.ask(connection, "SELECT count(*) FROM " + CHANGED).answer();
        }
        return count(Contender.ask(connection, sql).rowCount());
    }

    private void race(String title, Race race, Contender peer, Contender ours) throws SQLException {
        if (!race.queries().isEmpty()) {
            List<Times> times = race.run(peer, ours);
            report.speed(
                    title,
                    "DuckDB into its own format",
                    Report.Target.GENERAL,
                    race.queries(),
                    times.get(1),
                    times.get(0),
                    times);
        }
    }

    private static void check(String table, Answer found, Answer expected) {
        found.differenceFrom(expected, List.of()).ifPresent(difference -> {
            throw new IllegalStateException("WRONG ANSWER in the totals of %s: %s".formatted(table, difference));
        });
    }

    private Path file(String table) {
        return requireNonNull(files.get(table));
    }

    private static Answer count(long rows) {
        return Answer.of(List.of(List.of(Long.toString(rows))));
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }
}
