package dev.quern.bench.server;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.StringJoiner;

/** The least Java program that runs a statement on a DuckDB file and prints any result. It uses no other class of ours. */
final class DuckDbQuery {
    private DuckDbQuery() {}

    public static void main(String[] arguments) throws SQLException {
        Properties readOnly = new Properties();
        readOnly.setProperty("duckdb.read_only", "true");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:".concat(arguments[0]), readOnly);
                Statement statement = duckDb.createStatement()) {
            if (statement.execute(arguments[1])) {
                print(statement.getResultSet());
            }
        }
    }

    private static void print(ResultSet result) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        for (boolean header = true; header || result.next(); header = false) {
            StringJoiner line = new StringJoiner(",");
            for (int column = 1; column <= columns; column++) {
                line.add(header ? result.getMetaData().getColumnLabel(column) : result.getString(column));
            }
            System.out.println(line);
        }
    }
}
