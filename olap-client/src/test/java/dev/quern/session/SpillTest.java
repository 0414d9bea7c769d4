package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.operator.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements whose rows take several times their memory_limit. Half of the million rows have one key. */
class SpillTest {
    private static TestConnection session;
    private static Path spillFolder;

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException {
        spillFolder = Files.createDirectory(folder.resolve("spill"));
        session = new TestConnection(
                folder.resolve("warehouse"),
                Map.of("spill_folder", spillFolder.toString(), "zone_rows", "20000", "parallel_degree_limit", "2"));
        session.run(
                "CREATE TABLE t AS SELECT i, CASE WHEN i % 2 = 0 THEN 0 ELSE i END AS k, 'row ' || i AS s FROM generate_series(1, 1000000) g (i)");
    }

    @AfterEach
    void reset() throws IOException {
        session.run("RESET ALL");
        assertThat(spillFolder).isEmptyDirectory();
        // On Unix the file has no name, and holds its space for as long as it is open.
        assertThat(openFiles()).noneMatch(file -> file.startsWith(spillFolder));
    }

    private static List<Path> openFiles() throws IOException {
        Path descriptors = Path.of("/proc/self/fd");
        List<Path> files = new ArrayList<>();
        if (Files.isDirectory(descriptors)) {
            try (Stream<Path> links = Files.list(descriptors)) {
                for (Path link : links.toList()) {
                    try {
                        files.add(Files.readSymbolicLink(link));
                    } catch (NoSuchFileException closedMeanwhile) {
                        // Another thread's.
                    }
                }
            }
        }
        return files;
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT count(m), max(n) FROM (SELECT k, count(*) AS n, min(s) AS m FROM t GROUP BY k) g           | 500001,500000
            SELECT count(DISTINCT s), count(DISTINCT k) FROM t                                                | 1000000,500001
            SELECT s FROM t ORDER BY k DESC, i OFFSET 999999                                                  | row 1000000
            SELECT i FROM t ORDER BY s LIMIT 1 OFFSET 999999                                                  | 999999
            SELECT count(*), max(b.s) FROM t a JOIN t b ON a.i - 1 = b.k                                      | 1000000,row 999999
            SELECT count(*), count(b.s) FROM t a LEFT JOIN t b ON a.i - 1 = b.k AND b.i > a.i                 | 1499999,500000
            SELECT count(*), count(a.s), count(b.s) FROM t a FULL JOIN t b ON a.k = b.i                       | 1500000,1000000,1000000
            SELECT count(*) FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.k = a.i - 1 AND b.s > a.s)   | 999993
            SELECT count(*) FROM t WHERE s IN (SELECT s FROM t)                                               | 1000000
            SELECT max(r), max(c) FROM (SELECT sum(i) OVER (PARTITION BY k ORDER BY i) AS r, count(s) OVER (PARTITION BY k) AS c FROM t) w | 250000500000,500000
            SELECT median(i), percentile_disc(0.25) WITHIN GROUP (ORDER BY s DESC) FROM t WHERE i > 0             | 500000.5,row 774999

            WITH m AS MATERIALIZED (TABLE t) SELECT max(s), (SELECT count(s) FROM m) FROM m                   | row 999999,1000000
            """)
    void givesTheSameAnswerFromDisk(String sql, String answer) {
        for (String broadcast : List.of("0", "1000GB")) {
            session.runScript("SET memory_limit = '16MB'; SET broadcast_bytes = '" + broadcast + "'");

            TestConnection.Result result = session.run(sql);

            assertThat(result.rows()).containsExactly(List.of(answer.split(",", -1)));
            assertThat(result.metrics().total(Metric.BYTES_SPILLED)).isPositive();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT i, (SELECT max(b.s) FROM t b WHERE b.k = x.i) FROM (SELECT i FROM t ORDER BY i DESC) x LIMIT 1 OFFSET 1 | 999999,row 999999
            SELECT count(*) FROM (SELECT row_number() OVER (PARTITION BY i ORDER BY s) AS r FROM t) x WHERE r <= 128       | 1000000
            SELECT count(*), count(b.s) FROM t a LEFT JOIN t b ON nullif(a.k, 0) = nullif(b.k, 0)                          | 1000000,500000
            SELECT median(i), median(k), median(-i), median(i + 1), median(i + 2) FROM t WHERE i <= 400001                 | 200001,1,-200001,200002,200003
            SELECT count(*), sum(length(x)) FROM (SELECT string_agg(s, '') AS x FROM t GROUP BY (i - 1) / 20000) g         | 50,9888896
            SELECT count(x) FROM (SELECT string_agg(s, ',') AS x, max(s) AS m FROM (SELECT * FROM t WHERE i > 100000 AND i < 400000 ORDER BY i DESC) o GROUP BY i % 100000) g WHERE starts_with(x, m) | 100000
            """)
    void littleMemoryChangesNoAnswer(String sql, String answer) {
        for (String broadcast : List.of("1", "1000GB")) {
            session.runScript("SET memory_limit = '16MB'; SET broadcast_bytes = '" + broadcast + "'");
            assertThat(session.run(sql).rows()).containsExactly(List.of(answer.split(",", -1)));
        }
    }

    @Test
    void statementsThatShareTheMemorySpillRatherThanFail(@TempDir Path folder) throws Exception {
        try (Engine engine =
                Engine.open(folder.toString(), Map.of("memory_limit", "48MB", "parallel_degree_limit", "2"))) {
            ExecutorService users = Executors.newCachedThreadPool();
            List<Future<List<String>>> answers = new ArrayList<>();
            for (int user = 0; user < 5; user++) {
                answers.add(users.submit(() -> new TestConnection(engine)
                        .column("SELECT 'row ' || i FROM generate_series(1, 1000000) g (i) ORDER BY 1 OFFSET 999999")));
            }
            users.shutdown();
            for (Future<List<String>> answer : answers) {
                assertThat(answer.get()).containsExactly("row 999999");
            }
        }
    }

    @Test
    void aFolderThatCannotBeWrittenIsNamed() {
        session.runScript("SET memory_limit = '24MB'; SET spill_folder = '" + spillFolder.resolve("missing") + "'");

        assertThatThrownBy(() -> session.run("SELECT s FROM t ORDER BY s"))
                .hasMessageContainingAll("cannot spill to", "missing", "no such folder", "set spill_folder");
        assertThat(session.column("SELECT count(*) FROM t")).containsExactly("1000000");
    }

    @Test
    void aLimitStopsTheScan() {
        assertThat(session.run("SELECT * FROM t LIMIT 5").metrics().total(Metric.ROWS_SCANNED))
                .isLessThan(500_000);
    }

    @Test
    void aFewDistinctValuesStopTheScan() {
        TestConnection.Result result = session.run("SELECT DISTINCT k FROM t LIMIT 5 OFFSET 2");
        assertThat(result.rows()).hasSize(5).doesNotHaveDuplicates();
        assertThat(result.metrics().total(Metric.ROWS_SCANNED)).isLessThan(500_000);
        assertThat(session.column("SELECT DISTINCT i / 400000 FROM t LIMIT 5"))
                .containsExactlyInAnyOrder("0", "1", "2");
    }

    @Test
    void totalsOverLargePartitionsNeedNoSort() {
        session.run("CREATE TABLE shares AS SELECT i, nullif(i % 3, 0) AS g FROM generate_series(1, 1200000) s (i)");
        String sql =
                "SELECT * FROM (SELECT i, sum(i) OVER (PARTITION BY g), count(g) OVER () FROM shares) w WHERE i IN (3, 4) ORDER BY i";
        assertThat(session.run(sql).rows())
                .containsExactly(List.of("3", "240000600000", "800000"), List.of("4", "239999800000", "800000"));
        assertThat(session.column("EXPLAIN " + sql)).noneMatch(line -> line.contains("Window"));
    }

    @Test
    void plainMeasuresBesideManyDistinctValuesCountEachRowOnce() {
        assertThat(session.run(
                                "SELECT nullif(i % 2, 0), count(DISTINCT k), count(*), sum(i), max(k) FROM t GROUP BY 1 ORDER BY 1")
                        .rows())
                .containsExactly(
                        List.of("1", "500000", "500000", "250000000000", "999999"),
                        List.of("NULL", "1", "500000", "250000500000", "0"));
    }

    @Test
    void wideRowsTakeFewerThreadsAndSmallerBatches() {
        session.run(
                "CREATE TABLE wide AS SELECT i, repeat(md5(i::text), 128) AS body FROM generate_series(1, 40000) g (i)");
        session.runScript(
                "SET memory_limit = '100MB'; SET parallel_degree_limit = 8; SET parallel_degree_policy = manual; SET parallel_degree = 8");
        assertThat(session.run(
                                "SELECT max(r), sum(length(body)) FROM (SELECT body, row_number() OVER (ORDER BY body) AS r FROM wide) x")
                        .rows())
                .containsExactly(List.of("40000", "163840000"));
    }

    @Test
    void aTopNReadsOnlyTheZonesThatCanHoldItsRows() {
        TestConnection.Result result = session.run("SELECT s FROM t ORDER BY i DESC LIMIT 1");

        assertThat(result.rows()).containsExactly(List.of("row 1000000"));
        assertThat(result.metrics().total(Metric.ZONES_SKIPPED)).isGreaterThan(25);
    }

    /** None of these would end within hours. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM t a JOIN t b ON a.k = b.k AND a.s < b.s || 'x'",
                "SELECT count(*) FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE a.i + b.i = 0)",
                "SELECT max(length(x)) FROM (SELECT string_agg(s, '') OVER (ORDER BY i ROWS 50000 PRECEDING) AS x FROM t) w",
                "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"
            })
    void theTimeoutEndsAnyOperator(String sql) {
        session.run("SET statement_timeout = '700ms'");

        assertThatThrownBy(() -> session.run(sql)).hasMessageContaining("statement_timeout");
    }

    @Test
    void aSmallSideThinsOutTheScansBehindOtherJoinsAndGroupings() {
        session.run("CREATE TABLE few AS SELECT i * 1000 + 1 AS f FROM generate_series(1, 100) g (i)");

        for (String sql : List.of(
                "SELECT count(*) FROM few WHERE EXISTS (SELECT 1 FROM t WHERE k = f)",
                "SELECT count(n) FROM few LEFT JOIN (SELECT k, count(*) AS n FROM t GROUP BY k) g ON k = f",
                "SELECT count(b.s) FROM t a, few, t b WHERE a.i = f AND b.k = a.i")) {
            TestConnection.Result result = session.run(sql);

            assertThat(result.rows()).containsExactly(List.of("100"));
            assertThat(result.metrics().total(Metric.ROWS_RETURNED)).as(sql).isLessThan(1000);
        }
    }
}
