package dev.quern.bench.changes;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB on a copy of the SSB's tables in its own format, with its default settings. */
record DuckDbCopy(java.sql.Connection connection) {
    Contender contender() {
        return Contender.jdbc("DuckDB", "main", connection);
    }

    Answer ask(String sql) throws SQLException {
        return contender().client().run(sql);
    }

    long number(String sql) throws SQLException {
        return ask(sql).number();
    }

    /** Returns the number of rows changed. */
    long change(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return statement.getUpdateCount();
        }
    }
}
