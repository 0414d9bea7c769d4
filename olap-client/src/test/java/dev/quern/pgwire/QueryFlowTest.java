package dev.quern.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of messages. What is expected is what PostgreSQL 15 answers. */
final class QueryFlowTest {
    private static TestServer server;
    private RawClient client;

    @BeforeAll
    static void start(@TempDir Path warehouse) {
        server = new TestServer(warehouse);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void connect() throws IOException {
        client = RawClient.loggedIn(server);
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ; ;", "-- ping", "/* a */;"})
    void answersAQueryWithNoStatement(String sql) throws IOException {
        assertThat(client.query(sql)).containsExactly("empty", "ready I");
        assertThat(client.run(sql).send('D', 'S', "").send('D', 'P', "").sync())
                .containsExactly("parsed", "bound", "empty", "parameters []", "no data", "no data", "ready I");
    }

    @Test
    void stopsAQueryAtItsFirstFailure() throws IOException {
        assertThat(client.query("SELECT 1, NULL; SELECT nope; SELECT 3"))
                .containsExactly("columns", "1|NULL", "SELECT 1", "ERROR 42703", "ready I");
    }

    @Test
    void countsAnErrorsPositionInTheCharactersThatWereSent() throws IOException {
        String sql = "; -- 🙂\r\n  SELECT '🙂',\n'é', nope";
        String expected = String.valueOf(sql.codePointCount(0, sql.indexOf("nope")) + 1);
        assertThat(client.send('Q', sql).replies().get(0).fields()).containsEntry('P', expected);
        assertThat(client.parse("", sql).send('S').replies().get(0).fields()).containsEntry('P', expected);
    }

    @Test
    void sendsNoticesAndTags() throws IOException {
        assertThat(client.query("DROP TABLE IF EXISTS absent")).containsExactly("notice", "DROP TABLE", "ready I");
    }

    @Test
    void skipsToSyncAfterAFailureAndGoesOnWithThePipeline() throws IOException {
        client.run("SELECT $1::int", "1")
                .run("SELECT 1 / $1", "0")
                .run("SELECT 3")
                .send('Q', "SELECT 4")
                .send('S');
        client.run("SELECT 5").send('S');
        assertThat(client.untilReady())
                .containsExactly("parsed", "bound", "1", "SELECT 1", "parsed", "bound", "ERROR 22012", "ready I");
        assertThat(client.untilReady()).containsExactly("parsed", "bound", "5", "SELECT 1", "ready I");
    }

    @Test
    void answersAtFlushAndAtAFailureWithoutWaitingForSync() throws IOException {
        assertThat(client.parse("", "SELECT 1").send('H').read().line()).isEqualTo("parsed");
        assertThat(client.parse("", "SELEC").read().line()).isEqualTo("ERROR 42601");
        assertThat(client.sync()).containsExactly("ready I");
        assertThat(client.bind("", "").sync()).containsExactly("ERROR 26000", "ready I");
    }

    @Test
    void describesParametersAsDeclaredOrInferred() throws IOException {
        client.parse("s", "SELECT $1, $2 = 1.5::float8, $3, $4 < current_date", 1043, 0, 21)
                .send('D', 'S', "s");
        assertThat(client.sync()).containsExactly("parsed", "parameters [1043, 701, 21, 1082]", "columns", "ready I");
    }

    @Test
    void keepsNamedStatementsUntilClosed() throws IOException {
        client.parse("s", "SELECT $1::int + 1").sync();
        assertThat(client.parse("s", "SELECT 2").sync()).containsExactly("ERROR 42P05", "ready I");
        assertThat(client.bind("", "s", (String) null).execute("", 0).sync())
                .containsExactly("bound", "NULL", "SELECT 1", "ready I");
        assertThat(client.send('C', 'S', "s")
                        .send('C', 'P', "none")
                        .bind("", "s", "1")
                        .sync())
                .containsExactly("closed", "closed", "ERROR 26000", "ready I");
    }

    @Test
    void interleavesSuspendedPortalsUntilSync() throws IOException {
        client.parse("s", "SELECT * FROM generate_series($1::int, $1::int + 2)")
                .bind("a", "s", "1")
                .bind("b", "s", "7");
        client.execute("a", 2).execute("b", 1).execute("a", 2).execute("b", 1).execute("a", 2);
        assertThat(client.sync())
                .containsExactly(
                        "parsed",
                        "bound",
                        "bound",
                        "1",
                        "2",
                        "suspended",
                        "7",
                        "suspended",
                        "3",
                        "SELECT 1",
                        "8",
                        "suspended",
                        "SELECT 0",
                        "ready I");
        assertThat(client.execute("b", 1).sync()).containsExactly("ERROR 34000", "ready I");
    }

    @Test
    void makesOneTransactionOfAQueryOrABatch() throws IOException {
        String insert = "INSERT INTO t VALUES (1)";
        client.query("CREATE TABLE t (a int)");
        assertThat(client.query(insert + "; SELECT nope")).containsExactly("INSERT 0 1", "ERROR 42703", "ready I");
        assertThat(client.run(insert).bind("", "none").sync()).endsWith("INSERT 0 1", "ERROR 26000", "ready I");
        assertThat(client.query(insert + "; BEGIN; " + insert)).endsWith("ready T");
        assertThat(client.query("ROLLBACK; SELECT count(*) FROM t")).contains("0");

        client.query(insert + "; COMMIT; " + insert + "; SELECT nope");
        client.run(insert).send('H').run(insert).sync();
        assertThat(client.query("SELECT count(*) FROM t")).contains("3");
    }

    @Test
    void rollsBackABatchWhoseSyncNeverComes() throws IOException {
        client.query("CREATE TABLE unsynced (a int)");
        try (RawClient other = RawClient.loggedIn(server)) {
            assertThat(other.run("INSERT INTO unsynced VALUES (1)")
                            .send('H')
                            .send('X')
                            .untilReady())
                    .endsWith("INSERT 0 1");
        }
        assertThat(client.query("SELECT count(*) FROM unsynced")).contains("0");
    }

    @Test
    void keepsPortalsForTheirTransactionAndNotOnceItHasFailed() throws IOException {
        client.query("BEGIN");
        client.parse("s", "SELECT * FROM generate_series(1, 9)")
                .bind("p", "s")
                .execute("p", 1)
                .sync();
        assertThat(client.execute("p", 1).sync()).containsExactly("2", "suspended", "ready T");
        assertThat(client.bind("", "none").sync()).containsExactly("ERROR 26000", "ready E");
        assertThat(client.execute("p", 1).sync()).containsExactly("ERROR 25P02", "ready E");
        assertThat(client.run("COMMIT").execute("p", 1).sync())
                .containsExactly("parsed", "bound", "ROLLBACK", "ERROR 34000", "ready I");
    }

    @Test
    void givesEachColumnItsOwnFormat() throws IOException {
        client.parse("", "SELECT 1094861636, 1094861636");
        client.send('B', "", "", (short) 0, (short) 0, (short) 2, (short) 1, (short) 0)
                .execute("", 0);
        assertThat(client.sync()).contains("ABCD|1094861636");
    }

    @Test
    void failsOnlyTheMessageThatIsMalformedInside() throws IOException {
        client.parse("s", "SELECT $1::int").sync();
        assertFails(client.parse("", "SELECT 1; SELECT 2"), "42601");
        assertFails(client.bind("", "s"), "08P01");
        assertFails(client.send('B', "", "s", (short) 0, (short) 1, 1000, (short) 0), "08P01");
        assertFails(client.send('B', "", "s", (short) 0, (short) 1, -2, (short) 0), "08P01");
        assertFails(client.send('B', "", "s", (short) 1, (short) 2, (short) 1, -1, (short) 0), "22023");
        assertFails(client.send('B', "", "s", (short) 0, (short) 1, -1, (short) 2, 0), "08P01");
        assertFails(client.send('P', new byte[] {'x'}), "08P01");
        assertFails(client.send('D', 'X', ""), "08P01");
        assertFails(client.send('C', 'S', "", 7), "08P01");
        assertFails(client.send('P', "", new byte[] {(byte) 0xFF, 0}, (short) 0), "22021");
        assertThat(client.send('Q', new byte[] {'x'}).untilReady()).containsExactly("ERROR 08P01", "ready I");
        assertThat(client.send('F', 0).untilReady()).containsExactly("ERROR 0A000", "ready I");
        assertThat(client.send('d', 1).send('c').query("SELECT 1")).contains("1");
    }

    private static void assertFails(RawClient sent, String sqlState) throws IOException {
        assertThat(sent.sync()).containsExactly("ERROR " + sqlState, "ready I");
    }

    @Test
    void keepsAZeroByteInAnErrorFromEndingItsField() throws IOException {
        Map<Character, String> error = client.run("SELECT $1::int", "a\0C00000")
                .send('S')
                .replies()
                .get(2)
                .fields();
        assertThat(error).containsEntry('C', "22P02");
        assertThat(error.get('M')).contains("C00000");
    }

    @Test
    void limitsWhatOpenPortalsHoldTogether() throws IOException {
        String large = "x".repeat(33 << 20);
        client.parse("s", "SELECT $1::text").bind("a", "s", large).send('C', 'P', "a");
        assertThat(client.bind("b", "s", large).bind("c", "s", large).sync())
                .containsExactly("parsed", "bound", "closed", "bound", "ERROR 54000", "ready I");
    }

    @Test
    void carriesValuesLargerThanItsBuffers() throws IOException {
        String large = "é".repeat(700_000);
        assertThat(client.run("SELECT $1::text, 1", large).run("SELECT 2").sync())
                .containsSubsequence(large + "|1", "2", "ready I");
    }
}
