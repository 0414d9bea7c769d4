package dev.quern.bench.workload;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import dev.quern.type.Plural;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The same tables three times over: in a Quern warehouse, in DuckDB's own format and in DuckDB's default Parquet. The
 * rows, their order and their types are the same in each, and none has a key.
 */
public final class Dataset {
    /** The schema of the tables in Quern. */
    public static final String QUERN = TableName.DEFAULT_SCHEMA;

    /** The schemas in DuckDB: of its own format, of views on Quern's chunks, and of views on its own Parquet. */
    public static final String OWN_FORMAT = "own";

    static final String CHUNKS = "chunks";
    public static final String PARQUET = "parquet";

    private final Path folder;
    private final Map<String, TableSource> tables;
    private final Map<String, String> sortKeys;

    private Dataset(Path folder, Map<String, TableSource> tables, Map<String, String> sortKeys) {
        this.folder = folder;
        this.tables = tables;
        this.sortKeys = sortKeys;
    }

    /**
     * Builds the data if it is missing or unwanted. The folder appears whole or not at all.
     *
     * @param sortKeys by table; the other tables keep their generator's order
     */
    public static Dataset at(
            Path folder, Map<String, TableSource> tables, Map<String, String> sortKeys, Options options)
            throws IOException, SQLException {
        BuiltOnce.at(
                folder,
                options.rebuild(),
                unfinished -> new Dataset(Files.createDirectory(unfinished), tables, sortKeys).build(options::log));
        return new Dataset(folder, tables, sortKeys);
    }

    public Engine openQuern() {
        return Engine.open(warehouse().toString(), Map.of());
    }

    public Engine openQuernWithoutAccount() {
        return Engine.open(warehouse().toString(), Map.of("query_log_size", "0"));
    }

    public Path warehouse() {
        return folder.resolve("warehouse");
    }

    /** DuckDB with its default settings, but for the same number of threads as Quern has. */
    public java.sql.Connection openDuckDb(Engine quern) throws SQLException {
        java.sql.Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("SET threads = " + Machine.threads());
            statement.execute("ATTACH " + literal(ownFile()) + " AS " + OWN_FORMAT + " (READ_ONLY)");
            statement.execute("CREATE SCHEMA " + CHUNKS);
            statement.execute("CREATE SCHEMA " + PARQUET);
            for (Map.Entry<String, TableSource> table : tables.entrySet()) {
                String name = table.getKey();
                statement.execute("CREATE VIEW " + CHUNKS + "." + name + " AS " + scanOfChunks(quern, name));
                statement.execute("CREATE VIEW " + PARQUET + "." + name + " AS FROM read_parquet("
                        + literal(parquetFile(name)) + ")");
                for (String schema : List.of(OWN_FORMAT, CHUNKS, PARQUET)) {
                    checkCount(statement, schema + "." + name, table.getValue().rowCount());
                }
            }
        }
        return duckDb;
    }

    /** Everything in the warehouse, Iceberg's metadata included. */
    long quernBytes() throws IOException {
        return size(warehouse());
    }

    long parquetBytes() throws IOException {
        return size(folder.resolve(PARQUET));
    }

    long ownFormatBytes() throws IOException {
        return size(ownFile());
    }

    private void build(Consumer<String> log) throws IOException, SQLException {
        Files.createDirectory(folder.resolve(PARQUET));
        try (Engine quern = openQuern();
                Connection connection = quern.connect();
                java.sql.Connection duckDb = DriverManager.getConnection("jdbc:duckdb:" + ownFile());
                Statement statement = duckDb.createStatement()) {
            for (Map.Entry<String, TableSource> table : tables.entrySet()) {
                String name = table.getKey();
                log.accept("Building " + name + ", "
                        + Plural.count(table.getValue().rowCount(), "row"));
                if (sortKeys.containsKey(name)) {
                    Contender.ask(
                            connection,
                            "CREATE TABLE %s %s SORT BY (%s)"
                                    .formatted(name, columns(table.getValue()), sortKeys.get(name)));
                }
                connection.load(
                        LoadRequest.ofSource(TableName.of(name), table.getValue(), LoadRequest.Mode.APPEND),
                        LoadProgress.NONE);
                // DuckDB keeps the order of the files and of their rows by default.
                statement.execute("CREATE TABLE " + name + " AS " + scanOfChunks(quern, name));
                statement.execute("COPY " + name + " TO " + literal(parquetFile(name)) + " (FORMAT parquet)");
            }
        }
    }

    /** As CREATE TABLE lists them. */
    static String columns(TableSource source) {
        return source.fields().stream()
                .map(field -> field.name() + " " + field.type() + (field.nullable() ? "" : " NOT NULL"))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    public static String scanOfChunks(Engine quern, String table) {
        return quern.warehouse().table(TableName.of(table)).snapshot().splits().stream()
                .map(chunk -> literal(chunk.handle().location()))
                .collect(Collectors.joining(", ", "FROM read_parquet([", "])"));
    }

    private static void checkCount(Statement statement, String table, long expected) throws SQLException {
        try (ResultSet count = statement.executeQuery("SELECT count(*) FROM " + table)) {
            if (!count.next() || count.getLong(1) != expected) {
                throw new IllegalStateException(table + " should have " + expected + " rows; run again with --rebuild");
            }
        }
    }

    public Path ownFile() {
        return folder.resolve("own.duckdb");
    }

    public Path parquetFile(String table) {
        return folder.resolve(PARQUET).resolve(table + ".parquet");
    }

    public static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    public static long size(Path top) throws IOException {
        try (Stream<Path> paths = Files.walk(top)) {
            return paths.filter(Files::isRegularFile)
                    .mapToLong(path -> path.toFile().length())
                    .sum();
        }
    }
}
