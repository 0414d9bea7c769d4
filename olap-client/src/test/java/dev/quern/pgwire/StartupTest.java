package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.server.TestTls;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Everything up to the first ReadyForQuery. */
final class StartupTest {
    private static final int TLS_REQUEST = 80877103;
    private static final int GSS_REQUEST = 80877104;

    private static TestServer server;
    private static TestServer secure;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = new TestServer(folder.resolve("plain"));
        secure = new TestServer(folder.resolve("secure"), Map.of(), Limits.DEFAULT, TestTls.selfSigned(folder));
    }

    @AfterAll
    static void stop() {
        server.close();
        secure.close();
    }

    @Test
    void treatsAnUnknownUserAsAWrongPassword() throws IOException {
        for (String user : List.of(TestServer.USER, "nobody")) {
            assertThatThrownBy(() -> server.connectAs(user, "wrong"))
                    .hasMessage("FATAL: password authentication failed for user \"%s\"", user)
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("28P01"));
        }
        assertThat(saltAndIterations("nobody"))
                .isEqualTo(saltAndIterations("nobody"))
                .hasSameSizeAs(saltAndIterations(TestServer.USER));
    }

    private static String saltAndIterations(String user) throws IOException {
        try (RawClient client = new RawClient(server)) {
            client.start(RawClient.VERSION, user).read();
            return client.challenge().split(",", 2)[1];
        }
    }

    @Test
    void takesAPasswordThatIsNotAscii() throws SQLException {
        try (java.sql.Connection admin = server.connect()) {
            admin.createStatement().execute("CREATE USER zoe PASSWORD 'pä\u00a0ß,='");
            try (java.sql.Connection zoe = server.connectAs("zoe", "pä\u00a0ß,=")) {
                admin.createStatement().execute("DROP USER zoe");
                assertThatThrownBy(() -> zoe.createStatement().execute("SELECT 1"))
                        .hasMessageStartingWith("FATAL");
            }
        }
    }

    @Test
    void runsNothingBeforeTheLoginIsDone() throws IOException {
        try (RawClient early = new RawClient(server);
                RawClient clear = new RawClient(server);
                RawClient replayed = new RawClient(server)) {
            assertThat(early.start(RawClient.VERSION, TestServer.USER).query("SELECT 1"))
                    .containsExactly("R", "FATAL 08P01");
            assertThat(clear.start(RawClient.VERSION, TestServer.USER)
                            .send('p', TestServer.PASSWORD)
                            .untilReady())
                    .containsExactly("R", "FATAL 08P01");
            replayed.start(RawClient.VERSION, TestServer.USER).read();
            replayed.challenge();
            assertThat(replayed.send('p', "c=biws,r=nonceOld,p=AAAA".getBytes(UTF_8))
                            .untilReady())
                    .containsExactly("FATAL 08P01");
        }
    }

    @Test
    void declinesEncryptionThatItDoesNotHave() throws IOException {
        try (RawClient client = new RawClient(server)) {
            assertThat(client.send('\0', GSS_REQUEST).readByte()).isEqualTo('N');
            assertThat(client.send('\0', TLS_REQUEST).readByte()).isEqualTo('N');
            assertThat(client.start(RawClient.VERSION, TestServer.USER).logIn(TestServer.PASSWORD))
                    .isEqualTo("ready I");
        }
    }

    @Test
    void servesOverTlsWithAndWithoutChannelBinding() throws SQLException {
        for (String binding : List.of("require", "disable")) {
            try (java.sql.Connection connection = secure.connect("sslmode=require", "channelBinding=" + binding)) {
                // The pauses outlast the socket's timeout, in a statement and then between two.
                ResultSet rows = connection.createStatement().executeQuery("SELECT repeat('x', 300000), pg_sleep(0.8)");
                assertThat(rows.next()).isTrue();
                assertThat(rows.getString(1)).hasSize(300_000);
                assertThat(connection.isValid(60)).isTrue();
            }
        }
    }

    @Test
    void refusesPlainTextWhereTlsIsRequired() throws IOException {
        assertThatThrownBy(() -> secure.connect("sslmode=disable")).hasMessageContaining("this server needs TLS");
        try (RawClient client = new RawClient(secure)) {
            assertThat(client.send('\0', TLS_REQUEST)
                            .start(RawClient.VERSION, TestServer.USER)
                            .untilReady())
                    .containsExactly("FATAL 08P01");
        }
    }

    @Test
    void offersItsOwnVersionToANewerClient() throws IOException {
        try (RawClient newer = new RawClient(server);
                RawClient older = new RawClient(server)) {
            RawClient.Reply offer = newer.start(RawClient.VERSION + 2, TestServer.USER, "_pq_.future", "1")
                    .read();
            assertThat(List.of(offer.type(), offer.body().getInt(), offer.body().getInt(), offer.string()))
                    .isEqualTo(List.of('v', RawClient.VERSION, 1, "_pq_.future"));
            assertThat(newer.logIn(TestServer.PASSWORD)).isEqualTo("ready I");
            assertThat(older.start(2 << 16, TestServer.USER).untilReady()).containsExactly("FATAL 0A000");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "database, other, FATAL 3D000",
        "replication, database, FATAL 0A000",
        "options, -x, FATAL 42601",
        "no_such_setting, 1, FATAL 42704",
        "user, '', FATAL 28000"
    })
    void refusesParametersThatItCannotHonour(String name, String value, String expected) throws IOException {
        try (RawClient client = new RawClient(server)) {
            assertThat(client.start(RawClient.VERSION, TestServer.USER, name, value)
                            .logIn(TestServer.PASSWORD))
                    .isEqualTo(expected);
        }
    }

    @Test
    void startsWithTheClientsSettingsAndReportsEachChange() throws IOException {
        try (RawClient client = RawClient.loggedIn(
                server, "TimeZone", "Asia/Tokyo", "options", "-c timezone=UTC --application-name=my\\ tool")) {
            assertThat(client.settings)
                    .containsEntry("TimeZone", "Asia/Tokyo")
                    .containsEntry("application_name", "my tool")
                    .containsEntry("client_encoding", "UTF8")
                    .containsKeys("server_version", "integer_datetimes", "standard_conforming_strings", "DateStyle");
            assertThat(client.query("BEGIN; SET timezone = 'UTC'"))
                    .containsExactly("BEGIN", "SET", "TimeZone=UTC", "ready T");
            assertThat(client.query("ROLLBACK")).containsExactly("ROLLBACK", "TimeZone=Asia/Tokyo", "ready I");
        }
    }
}
