package dev.quern.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every type, byte for byte as PostgreSQL sends it, and read back from the same bytes. */
final class ValueFormsTest {
    private static TestServer server;
    private static RawClient client;

    @BeforeAll
    static void start(@TempDir Path warehouse) throws IOException {
        server = new TestServer(warehouse);
        client = RawClient.loggedIn(server);
        client.query("SET timezone = 'Europe/Berlin'");
    }

    @AfterAll
    static void stop() throws IOException {
        client.close();
        server.close();
    }

    static Stream<Object[]> values() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/pgwire/values.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" \\| "));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("values")
    void travelsAsInPostgres(String expression, int oid, short length, int typmod, String text, String binary)
            throws IOException {
        assertThat(client.query("SELECT " + expression)).containsExactly("columns", text, "SELECT 1", "ready I");

        client.parse("", "SELECT " + expression + " AS v");
        client.send('B', "", "", (short) 0, (short) 0, (short) 1, (short) 1).send('D', 'P', "");
        List<RawClient.Reply> replies = client.execute("", 0).send('S').replies();
        ByteBuffer column = replies.get(2).body().position(10);
        assertThat(List.of(column.getInt(), column.getShort(), column.getInt(), column.getShort()))
                .isEqualTo(List.of(oid, length, typmod, (short) 1));
        assertThat("x" + HexFormat.of().formatHex(replies.get(3).values().get(0)))
                .isEqualTo(binary);

        assertThat(echo(oid, binary.substring(1))).isEqualTo(text);
        assertThat(client.parse("", "SELECT $1", oid)
                        .bind("", "", text)
                        .execute("", 0)
                        .sync())
                .containsExactly("parsed", "bound", text, "SELECT 1", "ready I");
    }

    @ParameterizedTest
    @CsvSource({
        "21, fffe, -2",
        "1043, 6869, hi",
        "2950, 000102030405060708090a0b0c0d0e0f, 00010203-0405-0607-0809-0a0b0c0d0e0f",
        "3802, 017b7d, {}",
        "23, 0001, ERROR 22P03",
        "23, 0000000001, ERROR 22P03",
        "25, c328, ERROR 22021",
        "1082, 7fffffff, ERROR 22003",
        "1114, 7fffffffffffffff, ERROR 22003",
        "1184, 8000000000000000, ERROR 22003",
        "1083, ffffffffffffffff, ERROR 22003",
        "1083, 000000141dd76000, ERROR 22003",
        "1186, 7fffffffffffffff7fffffff7fffffff, ERROR 22003",
        "1700, 00000000c0000000, ERROR 22P02",
        "1700, 00010000000000002710, ERROR 22P03",
        "1700, 00017fff000000000001, ERROR 22003",
        "1007, 000000020000000000000017, ERROR 0A000",
        "1007, 000000000000000000000019, ERROR 22P03",
        "1007, 0000000100000000000000177fffffff00000001, ERROR 22P03",
        "1266, 00, ERROR 0A000",
        "999999, 00, ERROR 42704"
    })
    void readsOtherBinaryParametersOrSaysWhyNot(int oid, String hex, String expected) throws IOException {
        assertThat(echo(oid, hex)).isEqualTo(expected);
    }

    private static String echo(int oid, String hex) throws IOException {
        byte[] value = RawClient.sized(HexFormat.of().parseHex(hex));
        client.parse("", "SELECT $1", oid).send('B', "", "", (short) 1, (short) 1, (short) 1, value, (short) 0);
        List<String> lines = client.execute("", 0).sync();
        return lines.get(Math.min(2, lines.size() - 2));
    }
}
