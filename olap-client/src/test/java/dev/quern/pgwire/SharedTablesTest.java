package dev.quern.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a client is told when others drop its tables, or when its batch stays in part. */
class SharedTablesTest {
    private static final String CREATE = "CREATE TABLE d AS SELECT * FROM generate_series(1, 1000) g(k)";

    private TestServer server;
    private Connection ours;
    private Connection theirs;

    @BeforeEach
    void start(@TempDir Path folder) throws SQLException {
        server = new TestServer(folder, Map.of("column_cache", "off"), Limits.DEFAULT, null);
        ours = server.connect();
        theirs = server.connect();
        run(theirs, CREATE);
    }

    @AfterEach
    void stop() throws SQLException {
        ours.close();
        theirs.close();
        server.close();
    }

    private static void run(Connection client, String... statements) throws SQLException {
        try (Statement statement = client.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private void assertFails(String sql, String state, String message) {
        assertThatThrownBy(() -> run(ours, sql))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo(state))
                .hasMessageContaining(message);
    }

    @Test
    void aTableThatIsDroppedUnderItsReaderIsAConflictAndNoDamage() throws SQLException {
        run(ours, "BEGIN ISOLATION LEVEL REPEATABLE READ", "SELECT count(*) FROM d");
        run(theirs, "DROP TABLE d");

        assertFails("SELECT sum(k) FROM d", "40001", "was dropped while it was being read");
    }

    @Test
    void aTableThatIsNewerThanTheTransactionIsAConflict() throws SQLException {
        run(ours, "BEGIN ISOLATION LEVEL REPEATABLE READ", "SELECT 1");
        run(theirs, "DROP TABLE d", CREATE);

        assertFails("SELECT * FROM d", "40001", "was created after this transaction's first query");
    }

    @Test
    void aReaderOfATableThatKeepsBeingDroppedHearsOfNoDamage() {
        CompletableFuture<Void> refreshes = CompletableFuture.runAsync(() -> {
            try {
                for (int i = 0; i < 60; i++) {
                    run(theirs, "DROP TABLE d", CREATE);
                }
            } catch (SQLException failure) {
                throw new CompletionException(failure);
            }
        });
        Set<String> unexpected = new TreeSet<>();
        while (!refreshes.isDone()) {
            try {
                run(ours, "SELECT sum(k) FROM d");
            } catch (SQLException failure) {
                if (!Set.of("40001", "42P01").contains(failure.getSQLState())) {
                    unexpected.add(failure.getMessage());
                }
            }
        }

        refreshes.join();
        assertThat(unexpected).isEmpty();
    }

    @Test
    void theErrorOfABatchNamesWhatStaysCommitted() throws SQLException {
        run(ours, "CREATE TABLE keyed (k INT PRIMARY KEY)");

        assertFails(
                "INSERT INTO d VALUES (0); INSERT INTO keyed VALUES (1); INSERT INTO keyed VALUES (1)",
                "23505",
                "Already committed: the changes to table \"d\"");
    }
}
