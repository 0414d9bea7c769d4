package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.cli.Commands.Result;
import dev.quern.output.Format;
import dev.quern.type.QuernException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
    @TempDir
    Path home;

    private Commands quern;

    @BeforeEach
    void setUp() {
        quern = new Commands(home);
    }

    @Test
    void resultsGoToStandardOutputAndAllElseToStandardError() {
        Result result = quern.run(
                "sql",
                "--format",
                "csv",
                "--timing",
                "CREATE TABLE t (a INT); INSERT INTO t VALUES (1), (2), (3); SELECT sum(a) AS s FROM t");

        assertThat(result.status()).isZero();
        assertThat(result.out()).isEqualTo("s\n6\n");
        assertThat(result.err()).contains("3 rows inserted\n");
        assertThat(result.err().lines())
                .filteredOn(line -> line.matches("Time: \\d+\\.\\d{3} ms"))
                .hasSize(3);
    }

    @Test
    void statementsAreNeverTakenForOptionsOrArgumentFiles() throws IOException {
        Path file = Files.writeString(home.resolve("arguments"), "--help");

        assertThat(quern.csv("-- a=b\nSELECT 'me@é' AS a")).isEqualTo("a\nme@é\n");
        assertThat(quern.csv("--timing\nSELECT 1 AS a")).isEqualTo("a\n1\n");
        assertThat(quern.run("sql", "@" + file).err()).startsWith("SYNTAX_ERROR");
    }

    @Test
    void aMistakeStopsTheScriptAndIsPointedAt() {
        Result result =
                quern.runWithInput("CREATE TABLE t (revenue INT);\n\tSELECT '東', reveune FROM t;\nSELECT 1;", "sql");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .contains("UNKNOWN_COLUMN at 2:14", "Closest match: \"revenue\"")
                .endsWith("LINE 2:  SELECT '東', reveune FROM t;\n" + " ".repeat(8 + 14) + "^\n");
    }

    @Test
    void keepGoingRunsTheRestAndStillFails() {
        Result result = quern.run("sql", "--keep-going", "--format", "jsonl", "SELECT 1/0; SELECT 2 AS b");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEqualTo("{\"b\":2}\n");
        assertThat(result.err())
                .contains("DIVISION_BY_ZERO", "LINE 1: SELECT 1/0")
                .doesNotContain("dev.quern");
    }

    @Test
    void aTransactionThatIsLeftOpenIsRolledBackWithANotice() {
        Result result = quern.run("sql", "CREATE TABLE t (a INT); BEGIN; INSERT INTO t VALUES (1)");

        assertThat(result.err()).endsWith("the transaction was not committed, so it has been rolled back.\n");
        assertThat(quern.csv("SELECT count(*) AS n FROM t")).isEqualTo("n\n0\n");
    }

    @Test
    void verboseAddsTheStackTrace() {
        assertThat(quern.run("sql", "SELEC 1", "--verbose").err()).contains("at dev.quern.");
    }

    @Test
    void filesAndStatementsRunInTheOrderGiven() throws IOException {
        Path file = Files.writeString(home.resolve("a.sql"), "\uFEFFSELECT 1 AS a;\r\n");

        assertThat(quern.run("sql", "--format", "markdown", "SELECT 0 AS z", "-f", file.toString())
                        .out())
                .isEqualTo("| z |\n| ---: |\n| 0 |\n\n| a |\n| ---: |\n| 1 |\n");
    }

    @Test
    void anUnreadableFileStopsEverythingBeforeItStarts() throws IOException {
        Path latin = Files.writeString(home.resolve("latin.sql"), "SELECT 'é'", StandardCharsets.ISO_8859_1);

        assertThat(quern.run("sql", "SELECT 1", "-f", "absent.sql"))
                .isEqualTo(new Result(1, "", "FILE_NOT_FOUND: there is no file absent.sql\n"));
        assertThat(quern.run("sql", "-f", latin.toString()).err()).contains("latin.sql is not UTF-8");
    }

    @Test
    void aStreamThatPausesIsRunAsItArrivesAndKeepsItsLineNumbers() {
        List<Source> parts = new ArrayList<>();
        List<InputStream> bursts = Stream.of("SELECT 1;\n", "SELECT ';\n", "';\n", "SELECT 3")
                .<InputStream>map(text -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))
                .toList();

        ScriptReader.stream(new SequenceInputStream(Collections.enumeration(bursts)), parts::add);

        assertThat(parts)
                .containsExactly(
                        new Source("", "SELECT 1;\n", 1),
                        new Source("", "SELECT ';\n';\n", 2),
                        new Source("", "SELECT 3", 4));
    }

    @Test
    void aClosedPipeEndsTheQueryQuietlyAndLosesNoWrite() {
        quern.csv("CREATE TABLE t (a INT)");

        assertThat(quern.run(
                        InputStream.nullInputStream(),
                        failing("Broken pipe"),
                        "sql",
                        "--format=csv",
                        "SELECT 1; INSERT INTO t VALUES (1)"))
                .isEqualTo(new Result(0, "", "1 row inserted\n"));
    }

    @Test
    void aFullDiskIsAFailureInEveryFormat() {
        for (Format format : Format.values()) {
            assertThat(quern.run(
                            InputStream.nullInputStream(),
                            failing("No space left on device"),
                            "sql",
                            "--format=" + format,
                            "SELECT 1"))
                    .isEqualTo(
                            new Result(1, "", "IO_ERROR: cannot write to standard output: No space left on device\n"));
        }
    }

    @Test
    void aLongLineIsShownAroundItsMistake() {
        Source source = Source.of("a".repeat(100) + "!" + "b".repeat(100));

        assertThat(source.excerpt(new QuernException.Position(1, 101)))
                .containsExactly("LINE 1: …" + "a".repeat(60) + "!" + "b".repeat(59) + "…", " ".repeat(69) + "^");
    }

    private static OutputStream failing(String reason) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(reason);
            }
        };
    }

    @Test
    void aPlanIsPrintedWithoutABox() {
        assertThat(quern.run("sql", "EXPLAIN SELECT 1").out()).startsWith("Stage 0 (");
        assertThat(quern.run("sql", "EXPLAIN (FORMAT JSON) SELECT 1").out())
                .startsWith("{\n  \"result\": 0,\n")
                .endsWith("\n}\n");
        assertThat(quern.csv("EXPLAIN SELECT 1")).startsWith("QUERY PLAN\n");
    }
}
