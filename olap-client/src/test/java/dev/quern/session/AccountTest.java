package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.type.DataType;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What sys.scans, sys.queries and sys.statements say of real statements. */
class AccountTest {
    @TempDir
    Path folder;

    private TestConnection connect(Map<String, String> settings) {
        return new TestConnection(folder.resolve("warehouse"), settings);
    }

    private static List<String> rowsSeenBy(TestConnection session, String sql) {
        session.run(sql);
        return session.run("""
                        SELECT sum(rows_pre_filter), sum(rows_pre_user_filter), sum(rows)
                        FROM sys.scans WHERE query_id = last_query_id()""").rows().get(0);
    }

    private static List<String> last(TestConnection session, String columns) {
        return session.run("SELECT " + columns + " FROM sys.queries WHERE query_id = pg_last_query_id()")
                .rows()
                .get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "hadoop"})
    void scansCountGhostsAndFilteredRowsApart(String runner) {
        try (TestConnection session = connect(Map.of())) {
            session.run("CREATE TABLE t (id INTEGER)");
            for (int id = 1; id <= 10; id++) {
                session.run("INSERT INTO t VALUES (" + id + ")");
            }
            session.run("SET runner = " + runner);

            assertThat(rowsSeenBy(session, "SELECT * FROM t")).containsExactly("10", "10", "10");
            session.run("DELETE FROM t WHERE id > 5");
            assertThat(rowsSeenBy(session, "SELECT * FROM t")).containsExactly("10", "5", "5");
            session.run("SET storage_index = off");
            assertThat(rowsSeenBy(session, "SELECT * FROM t WHERE id = 1")).containsExactly("10", "5", "1");

            session.run("SELECT * FROM t");
            assertThat(last(session, "runner, job_ids LIKE 'job_%', dop > 0, interconnect_bytes > 0, rows"))
                    .containsExactly(runner, runner.equals("hadoop") ? "true" : "NULL", "true", "true", "5");
        }
    }

    @Test
    void eligibleBytesAreTheTablesUnlessSmartScanIsOff() {
        try (TestConnection session = connect(Map.of())) {
            session.run("CREATE TABLE t AS SELECT n FROM generate_series(1, 1000) g(n)");
            String eligible = "SELECT sum(bytes_eligible) FROM sys.scans WHERE query_id = last_query_id()";
            List<String> stored = session.column("SELECT bytes FROM sys.tables");

            session.run("SELECT sum(n) FROM t WHERE n > 10");
            assertThat(session.column(eligible)).isEqualTo(stored);
            session.run("SET smart_scan = off");
            session.run("SELECT sum(n) FROM t WHERE n > 20");
            assertThat(session.column(eligible)).containsExactly("0");

            assertThat(session.run("""
                                    SELECT sum(executions), sum(bytes_eligible), sum(rows_pre_filter) FROM sys.statements
                                    WHERE text = 'select sum(n) from t where n > ?'""").rows()).containsExactly(List.of("2", stored.get(0), "2000"));
        }
    }

    @Test
    void theScansOfAStatementsOtherJobsAreItsOwn() {
        try (TestConnection session = connect(Map.of())) {
            session.run("CREATE TABLE source AS SELECT n FROM generate_series(1, 5) g(n)");
            session.runScript("CREATE TABLE keyed (id BIGINT PRIMARY KEY); INSERT INTO keyed VALUES (0), (9)");
            session.run("INSERT INTO keyed SELECT n FROM source");

            assertThat(session.run("""
                                    SELECT sum(rows) FILTER (WHERE table_name = 'source'), count(DISTINCT table_name) > 1,
                                           count(*) = count(DISTINCT stage * 1000 + slice)
                                    FROM sys.scans WHERE query_id = last_query_id()""").rows()).containsExactly(List.of("5", "true", "true"));
        }
    }

    @Test
    void statementsLoadsAndFailuresAreEachRecordedOnceAndOutliveTheEngine() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), "a\n1\n2\n");
        try (TestConnection session = connect(Map.of())) {
            assertThat(session.column("SELECT last_query_id()")).containsExactly("-1");
            session.connection()
                    .load(
                            LoadRequest.ofFiles(TableName.of("t"), List.of(input.toString()), LoadRequest.Mode.APPEND),
                            LoadProgress.NONE);
            session.connection().names();
            assertThatThrownBy(() -> session.run("SELECT 1 / (a - 1) FROM t")).isInstanceOf(QuernException.class);
            assertThatThrownBy(() -> session.run("SELEC")).isInstanceOf(QuernException.class);
        }

        try (TestConnection session = connect(Map.of())) {
            assertThat(session.run("""
                                    SELECT left(text, 13), state, rows, split_part(replace(error, ':', ' '), ' ', 1)
                                    FROM sys.queries WHERE user = current_user ORDER BY query_id""").rows())
                    .containsExactly(
                            List.of("SELECT last_q", "finished", "1", "NULL"),
                            List.of("LOAD t APPEND", "finished", "2", "NULL"),
                            List.of("SELECT 1 / (a", "failed", "NULL", "DIVISION_BY_ZERO"),
                            List.of("SELEC", "failed", "NULL", "SYNTAX_ERROR"),
                            List.of("SELECT left(t", "running", "NULL", "NULL"));
        }
    }

    @Test
    void aStatementThatWaitsForWorkersShowsAsQueued() throws Exception {
        try (TestConnection session = connect(Map.of("parallel_servers_target", "2"))) {
            session.run("CREATE TABLE t AS SELECT 1 AS n");
            Connection waiter = session.engine().connect();
            String parallel = "SELECT /*+ PARALLEL(2) */ n FROM t";
            String states = "SELECT state FROM sys.queries WHERE text LIKE 'SELECT /*+ PARALLEL%' ORDER BY query_id";
            Future<?> waiting;

            BusyWorkers holder = new BusyWorkers(session.engine());
            try (holder) {
                waiting = CompletableFuture.runAsync(() -> waiter.execute(parallel, new OnRows(() -> {})));
                long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
                while (!session.column(states).contains("queued") && System.nanoTime() < deadline) {
                    Thread.onSpinWait();
                }
                assertThat(session.column(states)).containsExactly("running", "queued");
            }
            waiting.get();

            assertThat(session.run(states.replace("state", "state, dop, queued_ms > 0"))
                            .rows())
                    .containsExactly(List.of("cancelled", "2", "false"), List.of("finished", "2", "true"));
        }
    }

    private record OnRows(Runnable action) implements ResultHandler {
        @Override
        public void columns(List<String> names, List<DataType> types) {}

        @Override
        public void batch(Batch batch) {
            action.run();
        }

        @Override
        public void notice(String message) {}
    }

    @Test
    void noSecretReachesTheLog() {
        try (TestConnection session = connect(Map.of())) {
            session.run("SET fs.s3a.secret.key = 'hunter2'");
            for (String sql : List.of(
                    "CREATE USER ann PASSWORD 'hunter2' ROLE nobody",
                    "SELECT password 'hunter2'",
                    "SELECT 'password=hunter2'::int",
                    "SELECT ('hunter' || 2)::int",
                    "SELECT * FROM '/nowhere/ann:hunter2@host'")) {
                assertThatThrownBy(() -> session.run(sql)).isInstanceOf(QuernException.class);
            }
            LoadRequest load = new LoadRequest(
                    TableName.of("t"),
                    new LoadRequest.Jdbc("jdbc:nothing://host/db?password=hunter2", "SELECT 1"),
                    LoadRequest.Mode.APPEND);
            assertThatThrownBy(() -> session.connection().load(load, LoadProgress.NONE))
                    .isInstanceOf(QuernException.class);

            assertThat(session.column("SELECT count(error) FROM sys.queries")).containsExactly("6");
            for (String table : List.of("queries", "scans", "statements")) {
                assertThat(session.run("SELECT * FROM sys." + table).rows().toString())
                        .doesNotContain("hunter2");
            }
        }
    }

    @Test
    void aConnectionCannotSwitchTheLogOff() {
        try (TestConnection session = connect(Map.of())) {
            assertThatThrownBy(() -> session.run("SET query_log_size = 0"))
                    .isInstanceOf(QuernException.class)
                    .hasMessageContaining("fixed at start-up");
        }
    }
}
