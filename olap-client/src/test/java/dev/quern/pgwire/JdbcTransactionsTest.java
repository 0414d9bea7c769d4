package dev.quern.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcTransactionsTest {
    @TempDir
    Path folder;

    private TestServer server;
    private Connection me;
    private Connection other;

    @BeforeEach
    void start() throws SQLException {
        server = new TestServer(folder);
        me = server.connect();
        other = server.connect();
        run(me, "CREATE TABLE t (id INT PRIMARY KEY, n INT); INSERT INTO t VALUES (0, 0)");
    }

    @AfterEach
    void stop() throws SQLException {
        me.close();
        other.close();
        server.close();
    }

    private static void run(Connection client, String sql) throws SQLException {
        try (Statement statement = client.createStatement()) {
            statement.execute(sql);
        }
    }

    private static long number(Connection client, String sql) throws SQLException {
        try (Statement statement = client.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getLong(1);
        }
    }

    private static void failsWith(String state, ThrowingCallable work) {
        assertThatThrownBy(work)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo(state));
    }

    private void insertAll(IntStream ids) throws SQLException {
        try (PreparedStatement insert = me.prepareStatement("INSERT INTO t VALUES (?, 1)")) {
            for (int id : ids.toArray()) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    @Test
    void aBatchIsOneCommitOrNone() throws SQLException {
        failsWith("23505", () -> insertAll(IntStream.of(1, 2, 0, 3)));
        insertAll(IntStream.rangeClosed(1, 200));
        assertThat(number(other, "SELECT count(*) FROM t")).isEqualTo(201);
        assertThat(number(other, "SELECT count(*) FROM sys.snapshots")).isEqualTo(2);
    }

    @Test
    void errorsHaveTheStatesThatClientsActOn() throws SQLException {
        me.setAutoCommit(false);
        run(me, "UPDATE t SET n = 1");
        Savepoint savepoint = me.setSavepoint();
        failsWith("0A000", () -> run(me, "CREATE TABLE u (a INT)"));
        failsWith("25P02", () -> run(me, "SELECT 1"));
        me.rollback(savepoint);
        assertThat(number(me, "SELECT n FROM t")).isEqualTo(1);
        run(other, "UPDATE t SET n = 2");
        failsWith("40001", me::commit);

        me.setReadOnly(true);
        me.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        assertThat(me.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
        assertThat(number(me, "SELECT n FROM t")).isEqualTo(2);
        failsWith("25006", () -> run(me, "DELETE FROM t"));
    }

    @Test
    void aPausedQueryKeepsTheUncommittedRowsThatItBeganWith() throws SQLException {
        me.setAutoCommit(false);
        run(me, "INSERT INTO t SELECT n, n FROM generate_series(1, 9999) g (n)");
        try (Statement query = me.createStatement()) {
            query.setFetchSize(1000);
            long sum = 0;
            try (ResultSet rows = query.executeQuery("SELECT n FROM t")) {
                run(me, "TRUNCATE t");
                while (rows.next()) {
                    sum += rows.getLong(1);
                }
            }
            assertThat(sum).isEqualTo(49_995_000);
        }
        me.rollback();
        assertThat(number(me, "SELECT count(*) FROM t")).isEqualTo(1);
    }

    @Test
    void clientsThatRetryLoseNoUpdate() throws Exception {
        Callable<Integer> client = () -> {
            try (Connection connection = server.connect()) {
                connection.setAutoCommit(false);
                int committed = 0;
                while (committed < 5) {
                    try {
                        run(connection, "UPDATE t SET n = n + 1");
                        connection.commit();
                        committed++;
                    } catch (SQLException conflict) {
                        assertThat(conflict.getSQLState()).isEqualTo("40001");
                    }
                }
                return committed;
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            for (Future<Integer> done : threads.invokeAll(List.of(client, client, client))) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(number(other, "SELECT n FROM t")).isEqualTo(15);
    }
}
