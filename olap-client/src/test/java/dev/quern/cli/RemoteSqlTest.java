package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.cli.Commands.Result;
import dev.quern.output.Format;
import dev.quern.output.Screen;
import dev.quern.pgwire.Limits;
import dev.quern.pgwire.TestServer;
import dev.quern.server.TestTls;
import dev.quern.sql.SqlText;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --connect}, against the same command on a warehouse of its own. */
@Timeout(120)
class RemoteSqlTest {
    @TempDir
    Path home;

    private Commands quern;
    private TestServer server;
    private String url;

    @BeforeEach
    void serve() {
        quern = new Commands(home);
        quern.environment.put("QUERN_PASSWORD", TestServer.PASSWORD);
        server = new TestServer(home.resolve("remote"));
        url = "postgresql://127.0.0.1:" + server.port();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private Result remote(String... arguments) {
        return quern.run(
                Stream.concat(Stream.of(arguments), Stream.of("--connect", url)).toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "csv", "json", "markdown"})
    void everyTypePrintsAsItDoesLocally(String format) {
        String[] arguments = {"sql", "--format", format, "--set", "timezone=-3.5", """
            SELECT true, 1, 2::bigint, 3::smallint, 0.1::real, 1e300::float8, 'NaN'::float8, 1.50, 1 / 3.0,
              12345678901234567890.123, 'é?"{x}', '', NULL::text, DATE '0044-03-15', TIME '01:02:03.5',
              TIMESTAMP '2024-02-29 23:59:59.000001', TIMESTAMPTZ '2024-01-01 00:00+00', '\\x00ff'::bytea,
              INTERVAL '1 year -2 days 3 hours', ARRAY[1.50, NULL], ARRAY['a b', 'NULL'], 7::oid;
            SET timezone = 'Asia/Kathmandu'; SELECT TIMESTAMPTZ '1900-01-01 00:00+00';
            SELECT n FROM generate_series(1, 9000) g(n); SELECT 1 WHERE false"""};

        Result result = remote(arguments);

        assertThat(result).isEqualTo(quern.run(arguments));
        assertThat(result.status()).isZero();
    }

    @Test
    void messagesErrorsAndTransactionsAreAsLocally() {
        String[] arguments = {"sql", "--keep-going", "--format=csv", """
            CREATE TABLE t (a INT); INSERT INTO t VALUES (1), (2); DROP TABLE IF EXISTS u; SELECT '😀', b FROM t;
            SELECT 1,
               nope(a) FROM t; SELECT 1 / (a - 1) FROM t; SET runer = 1;
            BEGIN; INSERT INTO t VALUES (3); SELECT count(*) FROM t; ROLLBACK; SELECT count(*) FROM t;
            BEGIN; SELECT b; SELECT 1; COMMIT; VACUUM t; BEGIN; DELETE FROM t"""};

        Result result = remote(arguments);

        assertThat(result).isEqualTo(quern.run(arguments));
        assertThat(result.err()).contains("2 rows inserted", "Notice: ", "UNKNOWN_FUNCTION at 3:4", "UNKNOWN_SETTING");
        assertThat(remote("sql", "--format=csv", "SELECT count(*) FROM t").out())
                .isEqualTo("count\n2\n");
    }

    @Test
    void settingsAreTheGivenAndTheGlobalOnes() {
        remote("sql", "SET GLOBAL timezone = 'Europe/Oslo'");

        assertThat(remote("sql", "--format=csv", "--set=spill_folder=a b\\c", "SHOW timezone; SHOW spill_folder")
                        .out())
                .isEqualTo("timezone\nEurope/Oslo\nspill_folder\na b\\c\n");
        assertThat(remote("sql", "--set=runer=1", "SELECT 1").status()).isEqualTo(2);
    }

    @Test
    void anEndlessResultStreamsAndEndsAtAClosedPipe() {
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        String sql = "SELECT * FROM generate_series(1, 1e12::bigint); CREATE SCHEMA after";

        assertThat(quern.run(InputStream.nullInputStream(), closed, "sql", "--connect", url, "--format=csv", sql))
                .isEqualTo(new Result(0, "", "schema \"after\" created\n"));
    }

    @Test
    void theShellCanCancelAndCompleteNames() throws Exception {
        remote("sql", "CREATE TABLE sales (amount INT)");
        Console console = quern.console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        try (Session session = new RemoteSession(RemoteAddress.parse(url), Map.of(), console)) {
            CompletableFuture<ErrorCode> ended = CompletableFuture.runAsync(() -> session.execute(
                            SqlText.of("SELECT sum(n % 7) FROM generate_series(1, 1e12::bigint) g(n)"),
                            new ResultPrinter(console, Format.CSV, Screen.NONE, session, "")))
                    .handle((none, failure) -> ((QuernException) failure.getCause()).code());
            while (!ended.isDone()) {
                session.cancel();
                Thread.sleep(20);
            }

            assertThat(ended.join()).isEqualTo(ErrorCode.CANCELLED);
            assertThat(session.names()).contains("public", "sales", "amount");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"COPY t FROM STDIN", "COPY t TO STDOUT"})
    void copyWithTheClientIsRefusedClearly(String copy) {
        Result result =
                remote("sql", "--keep-going", "--format=csv", "CREATE TABLE t (a INT);" + copy + "; SELECT 1 AS a");

        assertThat(result.err()).contains("NOT_SUPPORTED", "psql");
        assertThat(result.out()).isEqualTo("a\n1\n");
    }

    @Test
    void failedLoginsSayWhy() {
        quern.environment.put("QUERN_PASSWORD", "wrong-secret");
        Result wrong = remote("sql", "SELECT 1");
        quern.environment.remove("QUERN_PASSWORD");
        Result none = remote("sql", "SELECT 1");
        quern.environment.put("PGPASSWORD", TestServer.PASSWORD);
        url += "?sslmode=require";
        Result plain = remote("sql", "SELECT 1");

        assertThat(wrong.err()).contains("password").doesNotContain("wrong-secret");
        assertThat(none.err()).contains("needs a password");
        assertThat(plain.err()).contains("cannot connect", "SSL");
        assertThat(Stream.of(wrong, none, plain)).allMatch(result -> result.status() == 1);
    }

    @Test
    void aCertificateIsCheckedUnlessTheUrlSaysOtherwise() throws IOException {
        Path state = Files.createDirectory(home.resolve("state"));
        try (TestServer secure =
                        new TestServer(home.resolve("secure"), Map.of(), Limits.DEFAULT, TestTls.selfSigned(state));
                Stream<Path> files = Files.walk(state)) {
            Path certificate = files.filter(file -> file.toString().endsWith(".crt"))
                    .findFirst()
                    .orElseThrow();
            String base = "localhost:" + secure.port();

            url = base + "?sslmode=verify-full";
            assertThat(remote("sql", "SELECT 1").err()).contains("not trusted", "sslrootcert");
            for (String query : new String[] {"", "?sslmode=require", "?sslrootcert=" + certificate}) {
                url = base + query;
                assertThat(remote("sql", "--format=csv", "SELECT 1 AS a")).isEqualTo(new Result(0, "a\n1\n", ""));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bi_host                                 | quern  | 5439 | verify-full
            postgres://a%40b@bi.example.com:1/quern | a@b    | 1    | verify-full
            127.0.0.1.example.com                   | quern  | 5439 | verify-full
            jdbc:postgresql://[::1]/quern?user=ada  | ada    | 5439 | prefer
            h?sslmode=require&sslrootcert=/a@b      | quern  | 5439 | verify-ca
            h:7?sslrootcert=/a@b                    | quern  | 7    | verify-full
            """)
    void urlsAreRead(String text, String user, int port, String mode) {
        assertThat(RemoteAddress.parse(text))
                .extracting(RemoteAddress::user, RemoteAddress::port, RemoteAddress::sslMode)
                .containsExactly(user, port, mode);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://ada:secret@127.0.0.1  | no password
            postgresql://127.0.0.1?password=secret | no password
            postgresql://ada:secret/x@127.0.0.1 | --connect takes
            http://127.0.0.1                   | --connect takes postgresql://
            127.0.0.1:70000                    | port
            127.0.0.1?sslmode=no               | sslmode is one of
            127.0.0.1?socketFactory=x          | parameters
            """)
    void aBadUrlIsWrongUsageAndIsNotRepeated(String text, String message) {
        url = text;

        Result result = remote("sql", "SELECT 1");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("secret");
    }
}
