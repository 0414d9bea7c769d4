package dev.quern.server;

import static dev.quern.server.RunningServer.await;
import static dev.quern.server.RunningServer.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.operator.Metric;
import dev.quern.pgwire.Limits;
import dev.quern.session.Engine;
import dev.quern.session.ResultHandler;
import dev.quern.session.TestConnection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    @TempDir
    Path folder;

    private final RunningServer.Choices choices = new RunningServer.Choices();

    private RunningServer start() {
        return new RunningServer(folder, choices);
    }

    private void prepare(String script) {
        try (TestConnection owner = new TestConnection(folder.resolve("warehouse"), Map.of())) {
            owner.runScript(script);
        }
    }

    @Test
    void theOpenPagesCountWithoutNamingAnything() throws Exception {
        try (RunningServer running = start();
                Connection client = running.connect()) {
            run(client, "CREATE TABLE salaries AS SELECT 1 AS bonus");
            assertThatThrownBy(() -> run(client, "SELECT wage FROM salaries")).isInstanceOf(SQLException.class);

            assertThat(running.get("/health")).isEqualTo("200 ok");
            assertThat(running.get("/metrics"))
                    .contains("\nquern_connections 1.0\n", "\nquern_statements_total{state=\"failed\"} 1.0\n")
                    .contains("\nquern_open_statements 0.0\n", "\njvm_memory_used_bytes{area=\"heap\"}")
                    .doesNotContain("salaries", "bonus", "wage", folder.toString());
            assertThat(running.get("/health/more")).startsWith("404 ");
            HttpURLConnection post = running.open("http", "/metrics");
            post.setRequestMethod("POST");
            assertThat(RunningServer.read(post)).startsWith("405 ");
        }
    }

    @Test
    void aPreloadedTableIsResidentBeforeTheServerIsHealthy() throws Exception {
        prepare("""
                CREATE SCHEMA "my data";
                CREATE TABLE "my data"."a""b" AS SELECT i, 'n' || i AS name FROM generate_series(1, 20000) AS s(i);
                CREATE TABLE cold AS SELECT i FROM generate_series(1, 20000) AS s(i)""");
        choices.preload = new String[] {"my data.*"};
        try (RunningServer running = start();
                dev.quern.session.Connection owner = running.engine.connect()) {
            await(() -> running.get("/health").equals("200 ok"));

            assertThat(owner.execute(
                                    "SELECT sum(i), max(upper(name)) FROM \"my data\".\"a\"\"b\"",
                                    ResultHandler.discarding())
                            .metrics()
                            .total(Metric.BYTES_READ))
                    .isZero();
            assertThat(owner.execute("SELECT sum(i) FROM cold", ResultHandler.discarding())
                            .metrics()
                            .total(Metric.BYTES_READ))
                    .isPositive();
        }
    }

    @Test
    void aTableThatIsTooLargeIsNotPreloadedAndAMissingOneStopsTheStart() throws Exception {
        prepare("CREATE TABLE big AS SELECT sqrt(i::double) AS x FROM generate_series(1, 300000) AS s(i)");
        choices.settings = Map.of("memory_limit", "2MB");
        choices.preload = new String[] {"bog"};
        assertThatThrownBy(this::start).hasMessageContaining("there is no table \"bog\"");

        choices.preload = new String[] {"big"};
        try (RunningServer running = start()) {
            await(() -> running.get("/health").equals("200 ok"));
            assertThat(running.log).contains("Table \"big\" is not preloaded: it does not fit memory_limit.");
        }
    }

    @Test
    void aPortThatIsTakenIsNamedAndLeavesNothingBehind() throws Exception {
        try (ServerSocket free = new ServerSocket(0, 1, choices.address)) {
            choices.port = free.getLocalPort();
        }
        try (ServerSocket taken = new ServerSocket(0, 1, choices.address)) {
            choices.httpPort = taken.getLocalPort();
            assertThatThrownBy(this::start)
                    .hasMessageContaining("cannot listen on 127.0.0.1:" + choices.httpPort)
                    .hasMessageContaining("--http-port");
        }
        try (RunningServer running = start()) {
            assertThat(running.log.get(0)).startsWith("Created the user");
        }
    }

    @Test
    void clientsPastTheLimitsAreToldSoAndRoomComesBack() throws Exception {
        choices.limits = new Limits(1, 1 << 20, Duration.ZERO, Duration.ZERO, Duration.ZERO);
        List<Socket> silent = new ArrayList<>();
        try (RunningServer running = start()) {
            try (Connection only = running.connect()) {
                assertThatThrownBy(running::connect)
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                refusal -> assertThat(refusal.getSQLState()).isEqualTo("53300"));
                for (int i = 0; i <= Listener.SPARE_SOCKETS + 1; i++) {
                    silent.add(new Socket(InetAddress.getLoopbackAddress(), running.server.port()));
                }
                await(() -> silent.stream().anyMatch(ServerTest::hasBeenTold));
                Socket displaced = silent.stream()
                        .filter(ServerTest::hasBeenTold)
                        .findFirst()
                        .orElseThrow();
                assertThat(new String(displaced.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                        .contains("53300", "too many connections");
                assertThat(run(only, "SELECT 1")).isEqualTo("1");
            } finally {
                for (Socket socket : silent) {
                    socket.close();
                }
            }
            await(() -> {
                try (Connection next = running.connect()) {
                    return next.isValid(0);
                } catch (SQLException stillFull) {
                    return false;
                }
            });
        }
    }

    private static boolean hasBeenTold(Socket socket) {
        try {
            return socket.getInputStream().available() > 0;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Test
    void socketsThatNeverLogInKeepNobodyOut() throws Exception {
        choices.limits = new Limits(2, 1 << 20, Duration.ZERO, Duration.ZERO, Duration.ZERO);
        List<Socket> idle = new ArrayList<>();
        try (RunningServer running = start();
                Connection before = running.connect()) {
            for (int i = 0; i < Listener.SPARE_SOCKETS + 20; i++) {
                idle.add(new Socket(InetAddress.getLoopbackAddress(), running.server.port()));
                // Every other one stops in the middle of its first message.
                idle.get(i).getOutputStream().write(new byte[i % 2]);
            }
            try (Connection after = running.connect()) {
                assertThat(run(after, "SELECT 2")).isEqualTo("2");
            }
            assertThat(run(before, "SELECT 1")).isEqualTo("1");
        } finally {
            for (Socket socket : idle) {
                socket.close();
            }
        }
    }

    @Test
    void manyClientsShareFewWorkersBesideOneThatHasStoppedReading() throws Exception {
        prepare("CREATE TABLE t AS SELECT i FROM generate_series(1, 300000) AS s(i)");
        choices.settings = Map.of(
                "parallel_servers_target", "2",
                "parallel_degree_limit", "2",
                "parallel_min_time_threshold", "0",
                "statement_timeout", "60s");
        ExecutorService threads = Executors.newCachedThreadPool();
        try (RunningServer running = start()) {
            try (Connection paused = running.connect();
                    Statement portal = paused.createStatement()) {
                paused.setAutoCommit(false);
                portal.setFetchSize(1);
                ResultSet rows = portal.executeQuery("SELECT i FROM t");
                assertThat(rows.next()).isTrue();

                List<Callable<String>> clients = new ArrayList<>();
                for (int i = 1; i <= 16; i++) {
                    String sql = "SELECT sum(i) FROM t WHERE i % 100000 = " + i;
                    clients.add(() -> {
                        try (Connection client = running.connect()) {
                            return run(client, sql);
                        }
                    });
                }
                List<Future<String>> sums = threads.invokeAll(clients);
                for (int i = 1; i <= sums.size(); i++) {
                    assertThat(sums.get(i - 1).get()).isEqualTo(String.valueOf(300_000 + 3 * i));
                }
                assertThat(running.engine.openStatements()).as("the paused one").isEqualTo(1);
            }
            await(() -> running.engine.openStatements() == 0);
            assertThat(running.get("/metrics"))
                    .contains("\nquern_busy_workers 0.0\n", "\nquern_statement_memory_bytes 0.0\n");
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void ghostRowsAreCompactedInTheBackground() throws Exception {
        prepare("CREATE TABLE t AS SELECT i FROM generate_series(1, 300000) AS s(i)");
        try (RunningServer running = start();
                Connection client = running.connect()) {
            run(client, "DELETE FROM t WHERE i > 120");

            await(() -> running.get("/metrics").contains("\nquern_compactions_total 1.0\n"));
            assertThat(run(client, "SELECT ghost_rows FROM sys.tables")).isEqualTo("0");
            assertThat(run(client, "SELECT sum(i) FROM t")).isEqualTo("7260");
        }
    }

    @Test
    void theWarmUpRunsEveryQuery() throws Exception {
        try (Engine served = Engine.open(folder.resolve("warehouse").toString(), Map.of())) {
            assertThat(WarmUp.run(served)).isGreaterThan(13);
            assertThat(served.statementsBegun()).isZero();
        }
    }
}
