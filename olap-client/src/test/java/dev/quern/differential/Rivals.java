package dev.quern.differential;

import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Quern and DuckDB with the same tables. {@code -Dquern.seeds=FIRST-LAST} makes the tests try other seeds than the usual. */
final class Rivals implements AutoCloseable {
    private static final List<String> SWITCHES =
            List.of("column_cache", "smart_scan", "storage_index", "join_filter", "late_materialization");

    private final Map<String, String> layout;
    private final List<String> definitions;
    private final Engine engine;
    private final Connection quern;
    private java.sql.Connection duckDb;
    private List<String> settings = List.of();

    Rivals(Path warehouse, Map<String, String> layout, List<String> definitions) throws SQLException {
        this.layout = layout;
        this.definitions = definitions;
        this.engine = Engine.open(warehouse.toString(), layout);
        this.quern = engine.connect();
        this.duckDb = openDuckDb();
        definitions.forEach(statement -> Answers.of(quern, statement));
    }

    static IntStream seeds(String usual) {
        String[] range = System.getProperty("quern.seeds", usual).split("-", -1);
        return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
    }

    static Dice dice(int seed) {
        return new Dice(seed * 0x9E3779B97F4A7C15L);
    }

    /** Gives Quern other settings, none of which may change an answer. */
    void vary(Dice dice, boolean onHadoop) {
        settings = new ArrayList<>();
        settings.add("SET runner = " + (onHadoop ? "hadoop" : "local"));
        settings.add("SET batch_rows = " + dice.oneOf(1, 2, 5, 64, 4096, 4096));
        settings.add("SET parallel_degree_policy = manual");
        settings.add("SET parallel_degree = " + dice.between(1, 3));
        settings.add("SET spill_bytes = " + dice.oneOf(0, 0, 1, 2000));
        settings.add("SET broadcast_bytes = " + dice.oneOf(0, 0, 1, 100));
        SWITCHES.forEach(name -> settings.add("SET " + name + (dice.chance(0.85) ? " = on" : " = off")));
        settings.forEach(setting -> Answers.of(quern, setting));
    }

    /** How Quern's answer differs from DuckDB's, or how it fails. Throws if DuckDB has no answer. */
    Optional<String> difference(String sql, boolean ordered) throws SQLException {
        return difference(sql, sql, ordered);
    }

    Optional<String> difference(String sql, String forDuckDb, boolean ordered) throws SQLException {
        List<String> expected;
        try (Statement statement = duckDb.createStatement()) {
            expected = Answers.of(statement, RandomTerms.forDuckDb(forDuckDb));
        } catch (SQLException failure) {
            // After an internal error it may refuse everything.
            if (failure.getMessage().contains("INTERNAL")) {
                duckDb.close();
                duckDb = openDuckDb();
            }
            throw failure;
        }
        List<String> actual;
        try {
            actual = Answers.of(quern, sql);
        } catch (QuernException failure) {
            return Optional.of(failure.describe());
        }
        if (!ordered) {
            Collections.sort(expected);
            Collections.sort(actual);
        }
        return actual.equals(expected)
                ? Optional.empty()
                : Optional.of("wrong answer\n-- Quern:  " + actual + "\n-- DuckDB: " + expected);
    }

    /** Quern's plan under small batches, which bring the plans for many rows within reach. */
    String plan(String sql) {
        try (Connection other = engine.connect()) {
            Answers.of(other, "SET batch_rows = 16");
            return String.join("\n", Answers.of(other, "EXPLAIN " + sql));
        }
    }

    /** Has each change its rows, and says how Quern fails, if it does. */
    Optional<String> change(String sql, String forDuckDb) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(forDuckDb);
            Answers.of(quern, sql);
            return Optional.empty();
        } catch (QuernException failure) {
            return Optional.of(failure.describe());
        }
    }

    /** A script that shows the difference in an empty warehouse. */
    String script(String sql, String difference) {
        List<String> statements = new ArrayList<>();
        layout.forEach((name, value) -> statements.add("SET " + name + " = " + value));
        statements.addAll(definitions);
        statements.add(String.join("; ", settings));
        return String.join(";\n", statements) + ";\n" + sql + ";\n-- " + difference;
    }

    private java.sql.Connection openDuckDb() throws SQLException {
        java.sql.Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = connection.createStatement()) {
            // The oracle is there to be right, and its optimiser is where its own faults have been.
            statement.execute("PRAGMA disable_optimizer; SET threads = 1; SET integer_division = true;"
                    + " SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
            statement.execute(String.join("; ", definitions));
        }
        return connection;
    }

    @Override
    public void close() throws SQLException {
        engine.close();
        duckDb.close();
    }
}
