package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** The expected bytes are PostgreSQL's. */
class CopyTest {
    private static TestServer server;
    private static Connection client;
    private static CopyManager copies;

    @BeforeAll
    static void start(@TempDir Path folder) throws SQLException {
        server = new TestServer(folder);
        client = server.connect();
        copies = client.unwrap(PGConnection.class).getCopyAPI();
        run("CREATE TABLE t (id INT NOT NULL, name TEXT)");
        run("""
                CREATE TABLE typed AS SELECT * FROM (VALUES
                  (true, 1, 9000000000, 1.5::real, 0.1::float8, 12.50::decimal(6,2), 123456789012345678901234567890.5,
                   E'a\\tb\\n"c",\\\\N é', date '2024-02-29', time '23:59:59.5', timestamp '2024-01-02 03:04:05.678',
                   timestamptz '2024-01-02 03:04:05+00', '\\x005c'::bytea),
                  (false, -1, 0, 'NaN', '-Infinity', 0, -1, '', '0001-01-01', '00:00', '9999-12-31', '1969-12-31', ''),
                  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)) v""");
    }

    @AfterAll
    static void stop() throws SQLException {
        client.close();
        server.close();
    }

    @BeforeEach
    void empty() throws SQLException {
        run("TRUNCATE t");
    }

    private static void run(String sql) throws SQLException {
        try (Statement statement = client.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String value(String sql) throws SQLException {
        try (Statement statement = client.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }

    private static String stored() throws SQLException {
        return value(
                "SELECT coalesce(string_agg(id || '=' || coalesce('<' || name || '>', 'NULL'), ' ' ORDER BY id), '') FROM t");
    }

    private static byte[] out(String sql) throws SQLException, IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        copies.copyOut(sql, bytes);
        return bytes.toByteArray();
    }

    /** In messages of three bytes, which cut every row. */
    private static long in(String sql, byte[] data) throws SQLException, IOException {
        return copies.copyIn(sql, new ByteArrayInputStream(data), 3);
    }

    /** With marks for a tab, LF, CR and a byte-order mark. */
    private static String spelled(String text) {
        return text.replace('→', '\t').replace('¶', '\n').replace('®', '\r').replace('§', '\uFEFF');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "CSV HEADER",
                "(FORMAT binary)",
                "(DELIMITER '|', NULL '')",
                "CSV QUOTE '~' ESCAPE '\\' NULL 'x'",
                "(ENCODING 'latin1')"
            })
    void everyTypeComesBackAsItLeft(String options) throws SQLException, IOException {
        boolean emptyIsNull = options.contains("NULL ''");
        String rows = "SELECT * FROM typed" + (emptyIsNull ? " WHERE column1 IS NOT FALSE" : "");
        run("DROP TABLE IF EXISTS again");
        run("CREATE TABLE again AS SELECT * FROM typed LIMIT 0");

        long copied = in("COPY again FROM STDIN " + options, out("COPY (" + rows + ") TO STDOUT " + options));

        assertThat(copied).isEqualTo(emptyIsNull ? 2 : 3);
        assertThat(value("SELECT count(*) FROM (" + rows + " INTERSECT TABLE again) same"))
                .isEqualTo("" + copied);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                          | t→a\\tb\\\\,"→→\\N→{1,2}¶
            CSV HEADER                  | b,s,e,n,a¶t,"a→b\\,\"\"\","",,"{1,2}"¶
            CSV FORCE QUOTE b, n NULL '-' | "t","a→b\\,\"\"\",,-,"{1,2}"¶
            (DELIMITER ',', HEADER)     | b,s,e,n,a¶t,a\\tb\\\\\\,",,\\N,{1\\,2}¶
            """)
    void rowsAreSpelledAsPostgresSpellsThem(String options, String expected) throws SQLException, IOException {
        byte[] bytes = out(
                "COPY (SELECT true b, E'a\\tb\\\\,\"' s, '' e, NULL::int n, '{1,2}'::int[] a) TO STDOUT " + options);

        assertThat(new String(bytes, UTF_8)).isEqualTo(spelled(expected));
    }

    @Test
    void theBinaryFormatHasItsHeaderAndTrailer() throws SQLException, IOException {
        assertThat(HexFormat.of().formatHex(out("COPY (SELECT 7, NULL::text) TO STDOUT BINARY")))
                .isEqualTo("5047434f50590aff0d0a00" + "0000000000000000" + "00020000000400000007ffffffff" + "ffff");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                             | 1→\\N¶2→\\\\N¶3→¶4→\\101\\x42\\q            | 1=NULL 2=<\\N> 3=<> 4=<ABq>
            ``                             | 1→a¶\\.¶                                    | 1=<a>
            CSV                            | 1,¶2,""¶3, a ¶4,x"y,z"¶5,NULL¶6,"a¶\\.¶b"¶ | 1=NULL 2=<> 3=< a > 4=<xy,z> 5=<NULL> 6=<a¶\\.¶b>
            (FORMAT csv, HEADER match)     | §ID,name®¶1,é®¶2,"b"®¶                      | 1=<é> 2=<b>
            CSV HEADER                     | ``                                          | ``
            (FORMAT csv, FORCE_NULL (name))| 1,""                                        | 1=NULL
            CSV FORCE NOT NULL name        | 1,                                          | 1=<>
            CSV                            | 1,a®2,b®                                    | 1=<a> 2=<b>
            USING DELIMITERS ';'           | 1;a                                         | 1=<a>
            """)
    void dataIsReadWithoutGuessing(String options, String data, String expected) throws SQLException, IOException {
        in("COPY t FROM STDIN " + options, spelled(data).getBytes(UTF_8));

        assertThat(stored()).isEqualTo(spelled(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CSV                        | 1,a¶x,b¶      | 22P02 | line 2, column "id": "x" is not a valid INTEGER
            CSV                        | 1,a¶,b¶       | 23502 | line 2, column "id": the column is NOT NULL
            CSV                        | 1,a¶2,b®3,c¶  | 22P04 | line 2: some lines end in CR alone
            ``                         | 1→a®2→b¶      | 22P04 | line 2: some lines end in CR alone
            CSV                        | 1,a¶2¶        | 22P04 | line 2: the row has 1 field for 2 columns; check FORMAT and DELIMITER
            CSV                        | 1,a¶¶         | 22P04 | line 2: the row has 1 field for 2 columns, since the line is empty
            CSV                        | 1,a,b¶        | 22P04 | line 1: the row has 3 fields
            CSV                        | 1,"a¶2,b¶     | 22P04 | line 1: a quote is never closed
            CSV                        | 1,a¶\\.¶2,b¶  | 22P04 | more data follows
            (FORMAT csv, HEADER match) | name,id¶      | 22P04 | the header has "name" in place of "id"
            ``                         | 1→\\377¶      | 22021 | invalid byte sequence
            BINARY                     | 1,a¶          | 22P04 | does not begin as the binary format does
            (QUOTE '"')                | 1→a¶          | 22023 | QUOTE does not apply to the format text
            (DELIMITER 'n')            | 1na¶          | 22023 | DELIMITER cannot be "n"
            (FORMAT parquet)           | 1→a¶          | 22023 | must be text, csv or binary
            """)
    void badDataStoresNothing(String options, String data, String state, String message) throws SQLException {
        assertThatThrownBy(
                        () -> in("COPY t FROM STDIN " + options, spelled(data).getBytes(UTF_8)))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo(state))
                .hasMessageContaining(message);

        assertThat(stored()).isEmpty();
    }

    @Test
    void binaryDataThatIsCutShortStoresNothing() throws SQLException, IOException {
        byte[] whole = out("COPY (VALUES (1, 'a'), (2, 'long')) TO STDOUT BINARY");

        assertThatThrownBy(() -> in("COPY t FROM STDIN BINARY", Arrays.copyOf(whole, whole.length - 4)))
                .hasMessageContaining("line 2: the data is cut short");
        assertThat(stored()).isEmpty();
    }

    @Test
    void aClientThatGivesUpStoresNothing() throws SQLException {
        CopyIn copy = copies.copyIn("COPY t FROM STDIN");
        byte[] data = "1\ta\n\\.\n".getBytes(ISO_8859_1);
        copy.writeToCopy(data, 0, data.length);

        copy.cancelCopy();

        assertThat(stored()).isEmpty();
    }

    @Test
    void manyRowsArriveInOneCommitAndOtherColumnsAreNull() throws SQLException, IOException {
        byte[] ids = out("COPY (SELECT * FROM generate_series(1, 300000)) TO STDOUT");

        assertThat(copies.copyIn("COPY t (id) FROM STDIN", new ByteArrayInputStream(ids)))
                .isEqualTo(300_000);

        assertThat(value("SELECT sum(id) || ' ' || count(name) FROM t")).isEqualTo("45000150000 0");
    }

    @Test
    void aWriteDuringTheUploadMakesItRunAgainWithTheSameRows() throws SQLException {
        run("CREATE TABLE keyed (id INT PRIMARY KEY)");
        CopyIn copy = copies.copyIn("COPY keyed FROM STDIN");
        copy.writeToCopy("1\n3\n".getBytes(UTF_8), 0, 4);
        try (Connection other = server.connect();
                Statement statement = other.createStatement()) {
            statement.execute("INSERT INTO keyed VALUES (2)");
        }

        assertThat(copy.endCopy()).isEqualTo(2);

        assertThat(value("SELECT sum(id) FROM keyed")).isEqualTo("6");
        assertThatThrownBy(() -> in("COPY keyed FROM STDIN", "4\n2\n".getBytes(UTF_8)))
                .hasMessageContaining("key");
    }

    @Test
    void aReaderMayOnlyCopyOut() throws SQLException, IOException {
        run("CREATE USER viewer PASSWORD 'a-password'");
        try (Connection reader = server.connectAs("viewer", "a-password")) {
            CopyManager theirs = reader.unwrap(PGConnection.class).getCopyAPI();

            assertThat(theirs.copyOut("COPY typed TO STDOUT", new ByteArrayOutputStream()))
                    .isEqualTo(3);
            assertThatThrownBy(() -> theirs.copyIn("COPY t FROM STDIN"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(failure.getSQLState()).isEqualTo("42501"));
        }
    }
}
