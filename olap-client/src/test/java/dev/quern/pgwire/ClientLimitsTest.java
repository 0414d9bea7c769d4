package dev.quern.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong with one client ends with that client. */
final class ClientLimitsTest {
    static final String ENDLESS_WORK =
            "SELECT sum(i % 7) FROM generate_series(1, 10000000000) a(i), generate_series(1, 1000) b(j) WHERE i % 1000 <> j";
    private static final String ENDLESS_ROWS = "SELECT i, repeat('x', 100) FROM generate_series(1, 10000000000) t(i)";
    private static final Duration NEVER = Duration.ZERO;
    private static final Duration SOON = Duration.ofMillis(300);

    @TempDir
    Path warehouse;

    private TestServer server;

    private void start(Limits limits) {
        server = new TestServer(warehouse, Map.of("memory_limit", "64MB"), limits, null);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void cancelsOnlyWithTheRightKeyAndOnlyWhatRuns() throws Exception {
        start(new Limits(1, 1 << 20, NEVER, NEVER, NEVER));
        try (RawClient client = RawClient.loggedIn(server)) {
            client.cancel(client.secret);
            client.send('Q', "SELECT count(*) FROM generate_series(1, 1)").send('Q', ENDLESS_ROWS);
            assertThat(client.untilReady()).contains("SELECT 1");
            assertThat(client.read().line()).isEqualTo("columns");

            client.cancel(client.secret + 1);
            // More than the sockets can have held.
            for (int row = 0; row < 200_000; row++) {
                assertThat(client.read().type()).isEqualTo('D');
            }
            client.cancel(client.secret);
            assertThat(client.untilReady()).endsWith("ERROR 57014", "ready I");
            assertThat(client.query("SELECT 1")).contains("SELECT 1");
        }
    }

    @Test
    void refusesPastTheConnectionLimitUntilOneLeaves() throws Exception {
        start(new Limits(1, 1 << 20, NEVER, NEVER, NEVER));
        try (RawClient first = RawClient.loggedIn(server)) {
            assertThatThrownBy(server::connect).hasMessageContaining("too many connections: the server's limit is 1");
            assertThat(first.send('X').read()).isNull();
        }
        server.connect().close();
        assertThat(server.protocol().counts().refusals()).isEqualTo(1);
    }

    @Test
    void stopsTheWorkOfAClientThatVanishes() throws Exception {
        start(Limits.DEFAULT);
        try (RawClient working = RawClient.loggedIn(server);
                RawClient streaming = RawClient.loggedIn(server);
                RawClient paused = RawClient.loggedIn(server)) {
            working.run(ENDLESS_WORK).send('S').send('Q', " ".repeat(50_000)).flush();
            streaming.send('Q', ENDLESS_ROWS).read();
            paused.parse("", "SELECT * FROM generate_series(1, 100000) t(i) ORDER BY -i")
                    .bind("", "");
            paused.execute("", 1).send('H').read();
            await(() -> server.protocol().counts().busy() == 2);
            assertThat(server.engine().store().budget().reserved()).isPositive();
        }
        awaitAllFreed();
    }

    @Test
    void dropsAClientThatStopsReading() throws Exception {
        start(new Limits(9, 1 << 20, NEVER, NEVER, SOON));
        try (RawClient stalled = RawClient.loggedIn(server)) {
            stalled.send('Q', ENDLESS_ROWS).flush();
            awaitAllFreed();
        }
    }

    @Test
    void failsOnlyTheStatementThatRunsOutOfMemory() throws Exception {
        start(Limits.DEFAULT);
        try (RawClient client = RawClient.loggedIn(server)) {
            assertThat(client.query("SELECT string_agg(repeat('x', 1000), '') FROM generate_series(1, 1000000)"))
                    .endsWith("ERROR 53200", "ready I");
            String wideRow = "SELECT s" + ", s".repeat(40)
                    + " FROM (SELECT repeat(i::text, 1000000) AS s FROM generate_series(1, 2) t(i)) q";
            assertThat(client.query(wideRow)).containsExactly("columns", "ERROR 53200", "ready I");
            assertThat(client.query("COPY (" + wideRow + ") TO STDOUT")).endsWith("ERROR 53200", "ready I");
            assertThat(client.query("SELECT 1" + " ".repeat(1 << 20))).contains("SELECT 1");
            assertThat(server.engine().store().budget().reserved()).isZero();
            assertThat(client.query("-".repeat(40 << 20))).containsExactly("FATAL 53200");
        }
        awaitAllFreed();
    }

    @Test
    void refusesAStatementWhosePlanWouldNotFit() throws Exception {
        start(Limits.DEFAULT);
        String list = "1,".repeat(300_000) + "1";
        try (RawClient client = RawClient.loggedIn(server)) {
            for (String sql :
                    List.of("SELECT 0 IN (" + list + ")", "SELECT 0 = ANY('{" + list + "}')", "x;".repeat(300_000))) {
                assertThat(client.query(sql)).containsExactly("ERROR 53200", "ready I");
                assertThat(client.run(sql).send('S').untilReady()).containsExactly("ERROR 53200", "ready I");
            }
            assertThat(client.query("SELECT length('" + list + "')")).contains("SELECT 1");
        }
        try (Connection connection = server.connect();
                PreparedStatement any = connection.prepareStatement("SELECT 0 = ANY(?)")) {
            any.setObject(1, new int[300_000]);
            assertThatThrownBy(any::executeQuery).hasMessageContaining("too long for the server's memory");
            any.setObject(1, "{" + list + "}", Types.OTHER);
            assertThatThrownBy(any::executeQuery).hasMessageContaining("too long for the server's memory");
            any.setObject(1, new int[10_000]);
            assertThat(any.executeQuery().next()).isTrue();
        }
        awaitAllFreed();
    }

    @Test
    void refusesAMessageThatIsTooLargeOrUnknown() throws Exception {
        start(new Limits(9, 1 << 20, NEVER, NEVER, NEVER));
        try (RawClient large = RawClient.loggedIn(server);
                RawClient negative = RawClient.loggedIn(server);
                RawClient unknown = RawClient.loggedIn(server);
                RawClient stranger = new RawClient(server);
                RawClient browser = new RawClient(server)) {
            assertThat(large.query(" ".repeat((1 << 20) - 1))).containsExactly("empty", "ready I");
            assertThat(large.query(" ".repeat(8 << 20))).containsExactly("FATAL 54000");
            assertThat(negative.raw('Q', 3).untilReady()).containsExactly("FATAL 08P01");
            assertThat(unknown.raw('?').untilReady()).containsExactly("FATAL 08P01");
            assertThat(stranger.raw(20_000).untilReady()).containsExactly("FATAL 54000");
            assertThat(browser.raw("GET / HTTP/1.1").untilReady()).containsExactly("FATAL 08P01");
        }
    }

    @Test
    void endsALoginThatTakesTooLong() throws Exception {
        start(new Limits(9, 1 << 20, SOON, NEVER, NEVER));
        try (RawClient silent = new RawClient(server)) {
            assertThat(silent.read().fields()).containsEntry('M', "the client did not log in within 0.3 s");
            assertThat(silent.read()).isNull();
        }
    }

    @Test
    void endsAConnectionThatIsIdleTooLong() throws Exception {
        start(new Limits(9, 1 << 20, NEVER, Duration.ofSeconds(1), NEVER));
        try (RawClient idle = RawClient.loggedIn(server);
                RawClient inTransaction = new RawClient(server)) {
            assertThat(idle.untilReady()).containsExactly("FATAL 57P05");
            inTransaction.start(RawClient.VERSION, TestServer.USER).logIn(TestServer.PASSWORD);
            inTransaction.query("BEGIN");
            assertThat(inTransaction.untilReady()).containsExactly("FATAL 25P03");
        }
    }

    @Test
    void drainsIdleClientsFirstAndThenEndsTheRest() throws Exception {
        start(Limits.DEFAULT);
        try (RawClient idle = RawClient.loggedIn(server);
                RawClient inTransaction = RawClient.loggedIn(server);
                RawClient working = RawClient.loggedIn(server)) {
            inTransaction.query("BEGIN");
            working.send('Q', ENDLESS_WORK).flush();
            await(() -> server.protocol().counts().busy() == 1);
            server.protocol().drain();

            assertThat(idle.untilReady()).containsExactly("FATAL 57P01");
            assertThatThrownBy(server::connect).hasMessageContaining("the server is shutting down");
            assertThat(inTransaction.query("COMMIT")).containsExactly("COMMIT", "ready I");
            assertThat(inTransaction.untilReady()).containsExactly("FATAL 57P01");
            assertThat(server.protocol().idle()).isFalse();

            server.protocol().close();
            assertThat(working.untilReady()).endsWith("FATAL 57P01");
        }
    }

    private void awaitAllFreed() throws InterruptedException {
        await(() -> server.protocol().idle() && server.engine().store().budget().reserved() == 0);
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).isLessThan(6_000);
            Thread.sleep(10);
        }
    }
}
