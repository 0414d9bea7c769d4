package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableSampleTest {
    private static final int ROWS = 400_000;
    private static final String SUMMARY = "SELECT count(*), sum(i) FROM t AS x TABLESAMPLE %s WHERE x.i %% 3 > 0";

    @TempDir
    Path folder;

    private TestConnection quern;

    @BeforeEach
    void createTable() {
        // Zones that are no multiple of a block, in several chunks.
        quern = new TestConnection(folder.resolve("here"), Map.of("zone_rows", "25000", "chunk_bytes", "200kB"));
        quern.run("CREATE TABLE t AS SELECT i, random() AS r FROM generate_series(1, %d) i".formatted(ROWS));
    }

    @AfterEach
    void close() {
        quern.close();
    }

    private long count(String from) {
        return Long.parseLong(quern.column("SELECT count(*) FROM " + from).get(0));
    }

    @Test
    void keepsAboutTheShareThatIsAskedFor() {
        // Six standard deviations: of 400,000 rows, and of 400 blocks.
        assertThat(count("t TABLESAMPLE BERNOULLI (2.5)")).isBetween(9_400L, 10_600L);
        assertThat(count("t TABLESAMPLE SYSTEM (50)")).isBetween(140_000L, 260_000L);
        for (String method : List.of("BERNOULLI", "SYSTEM")) {
            assertThat(count("t TABLESAMPLE " + method + " (0)")).isZero();
            assertThat(count("t TABLESAMPLE " + method + " (50 + 50)")).isEqualTo(ROWS);
        }
    }

    @Test
    void samplesAreIndependentUnlessTheyShareASeed() {
        String join = "t a TABLESAMPLE BERNOULLI (10) %s JOIN t b TABLESAMPLE BERNOULLI (10) %s USING (i)";
        assertThat(count(join.formatted("", ""))).isBetween(3_600L, 4_400L);
        assertThat(count(join.formatted("REPEATABLE (1)", "REPEATABLE (2)"))).isBetween(3_600L, 4_400L);
        assertThat(count(join.formatted("REPEATABLE (1)", "REPEATABLE (1.0)")))
                .isEqualTo(count("t TABLESAMPLE BERNOULLI (10) REPEATABLE (1)"));
    }

    @Test
    void aSeedGivesTheSameRowsUnderEverySettingAndAfterAMove() throws IOException {
        List<String> queries = Stream.of("BERNOULLI (30) REPEATABLE (7)", "SYSTEM (30) REPEATABLE (7)")
                .map(SUMMARY::formatted)
                .toList();
        List<Object> expected = answers(quern, queries);
        Path moved = Files.move(folder.resolve("here"), folder.resolve("there"));
        for (Map<String, String> settings : List.of(
                Map.of("runner", "hadoop"),
                Map.of("smart_scan", "off"),
                Map.of("late_materialization", "off", "column_cache", "off", "storage_index", "off"),
                Map.of("batch_rows", "100"))) {
            try (TestConnection other = new TestConnection(moved, settings)) {
                assertThat(answers(other, queries)).as("%s", settings).isEqualTo(expected);
            }
        }
    }

    private static List<Object> answers(TestConnection connection, List<String> queries) {
        return queries.stream().<Object>map(sql -> connection.run(sql).rows()).toList();
    }

    @Test
    void refusesWhatPostgresqlRefuses() {
        Map.of(
                        "t TABLESAMPLE SYSTEM (101)", "must be from 0 to 100, not 101",
                        "t TABLESAMPLE SYSTEM ('NaN')", "must be from 0 to 100, not NaN",
                        "t TABLESAMPLE SYSTEM (NULL)", "percentage of TABLESAMPLE cannot be NULL",
                        "t TABLESAMPLE SYSTEM (true)", "must be a number, not BOOLEAN",
                        "t TABLESAMPLE SYSTEM (i)", "no column \"i\"",
                        "t TABLESAMPLE SYSTEM (1) REPEATABLE (NULL)", "seed of REPEATABLE cannot be NULL",
                        "t TABLESAMPLE reservoir (1)", "expected BERNOULLI or SYSTEM",
                        "(SELECT * FROM t) s TABLESAMPLE SYSTEM (1)", "takes only a stored table",
                        "sys.chunks TABLESAMPLE SYSTEM (1)", "takes only a stored table")
                .forEach((from, message) ->
                        assertThatThrownBy(() -> count(from)).as(from).hasMessageContaining(message));
    }
}
