package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.cli.Commands.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Writes files, and loads them into the table t from the command line. */
abstract class LoadFixture {
    @TempDir
    Path home;

    Commands quern;

    @BeforeEach
    void useHome() {
        quern = new Commands(home);
    }

    String write(String name, String text) {
        try {
            Files.createDirectories(home.resolve(name).getParent());
            return Files.writeString(home.resolve(name), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** DuckDB writes it. */
    String parquet(String name, String columns) throws SQLException {
        String file = write(name, "");
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckdb.createStatement()) {
            statement.execute("COPY (SELECT " + columns + ") TO '" + file + "' (FORMAT parquet)");
        }
        return file;
    }

    Result run(String... arguments) {
        return quern.run(
                Stream.concat(Stream.of("load", "t"), Stream.of(arguments)).toArray(String[]::new));
    }

    /** What a load that must succeed tells. */
    String load(String... arguments) {
        Result result = run(arguments);
        assertThat(result.status()).as(result.err()).isZero();
        return result.err();
    }

    String failure(String... arguments) {
        Result result = run(arguments);
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        return result.err();
    }

    String rows() {
        return quern.csv("SELECT * FROM t");
    }
}
