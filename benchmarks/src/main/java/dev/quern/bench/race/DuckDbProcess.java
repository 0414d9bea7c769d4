package dev.quern.bench.race;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A process that runs one statement in DuckDB, and prints the seconds that the statement alone took. */
public final class DuckDbProcess {
    private DuckDbProcess() {}

    public static ProcessBuilder command(String sql) {
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                DuckDbProcess.class.getName(),
                sql);
    }

    public static String version() throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            return duckDb.getMetaData().getDatabaseProductVersion();
        }
    }

    public static void main(String[] arguments) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            long start = System.nanoTime();
            statement.execute(arguments[0]);
            System.out.print((System.nanoTime() - start) / 1e9);
        }
    }
}
