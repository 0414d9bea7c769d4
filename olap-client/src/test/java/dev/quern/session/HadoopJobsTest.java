package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.operator.Metric;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which stages become MapReduce jobs. They run on LocalJobRunner, with one map task for each of four chunks. */
class HadoopJobsTest {
    private static final String STAR =
            "SELECT name, sum(n) FROM facts JOIN kinds USING (kind) GROUP BY name ORDER BY name";

    @TempDir
    Path folder;

    private TestConnection session;

    @BeforeEach
    void open() {
        session = new TestConnection(folder, Map.of("zone_rows", "25", "chunk_bytes", "1"));
        session.runScript("""
                CREATE TABLE digits AS SELECT * FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) AS v (n);
                CREATE TABLE facts AS SELECT a.n * 10 + b.n AS n, b.n % 2 AS kind FROM digits a, digits b ORDER BY 1;
                CREATE TABLE kinds AS SELECT * FROM (VALUES (0, 'even'), (1, 'odd')) AS v (kind, name);
                SET runner = hadoop;
                SET quern.task.max.bytes = 1""");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aStarQueryIsOneJobWithSeveralReducers() {
        TestConnection.Result result = session.run(STAR);

        assertThat(result.rows()).containsExactly(List.of("even", "2450"), List.of("odd", "2500"));
        assertCounts(result, 1, 4, 2);
        assertThat(result.metrics().total(Metric.ROWS_SCANNED)).isEqualTo(102);
    }

    @Test
    void aLargeDimensionGetsAJobOfItsOwn() {
        session.run("SET quern.client.max.bytes = 0");

        TestConnection.Result result = session.run(STAR);

        assertThat(result.rows()).containsExactly(List.of("even", "2450"), List.of("odd", "2500"));
        assertCounts(result, 2, 5, 2);
    }

    @Test
    void aBroadcastOfManyBatchesKeepsItsText() {
        session.runScript(
                "CREATE TABLE labels AS SELECT n, 'label ' || n AS label FROM facts WHERE n < 40; SET batch_rows = 2");
        String sql = "SELECT label FROM facts JOIN labels USING (n) WHERE n IN (10, 11, 20, 21, 30, 31) ORDER BY 1";
        List<String> expected = List.of("label 10", "label 11", "label 20", "label 21", "label 30", "label 31");

        assertThat(session.column(sql)).isEqualTo(expected);
        session.run("SET quern.client.max.bytes = 0");
        assertThat(session.column(sql)).isEqualTo(expected);
    }

    @Test
    void aJoinTooLargeToBroadcastIsOneJobOverBothTables() {
        session.run("SET broadcast_bytes = 100");

        TestConnection.Result result =
                session.run("SELECT count(*), sum(b.n) FROM facts a JOIN facts b ON a.n = b.n + 10");

        assertThat(result.rows()).containsExactly(List.of("90", "4005"));
        assertCounts(result, 1, 8, 2);
    }

    @Test
    void aLargeSortIsCutIntoRangesForSeveralReducers() {
        session.runScript("SET quern.client.max.bytes = 0; SET batch_rows = 2; SET mapreduce.job.reduces = 3");

        TestConnection.Result result = session.run("SELECT 99 - n FROM facts ORDER BY n DESC");

        assertThat(result.rows().stream().map(row -> row.get(0))).isEqualTo(numbers(0, 100));
        assertCounts(result, 2, 5, 3);
    }

    @Test
    void prunedChunksMakeNoSplitAndAnAggregateKeepsItsRowWithoutAJob() {
        assertCounts(session.run("SELECT sum(n) FROM facts WHERE n >= 60"), 1, 2, 0);

        TestConnection.Result none = session.run("SELECT count(*) FROM facts WHERE n < 0");

        assertThat(none.rows()).containsExactly(List.of("0"));
        assertCounts(none, 0, 0, 0);
    }

    @Test
    void twoShufflesChainTwoJobsUnlessLittleIsLeftAfterTheFirst() {
        String sql = "SELECT count(DISTINCT n / 4) FROM facts GROUP BY kind";
        assertCounts(session.run(sql), 1, 4, 2);
        session.runScript("SET quern.client.max.bytes = 0; SET mapreduce.job.reduces = 3");

        TestConnection.Result result = session.run(sql);

        assertThat(result.rows()).containsExactly(List.of("25"), List.of("25"));
        assertCounts(result, 2, 4 + 1, 6);
    }

    @Test
    void tasksWriteTheChunksOfOneCommitInRowOrder() {
        assertCounts(session.run("CREATE TABLE copied AS SELECT n FROM facts"), 1, 4, 0);
        assertCounts(session.run("INSERT INTO copied SELECT 100 + n / 2 FROM facts GROUP BY n / 2"), 1, 4, 2);
        session.run("SET runner = local");

        List<String> rows = session.column("SELECT n FROM copied");

        assertThat(rows.subList(0, 100)).isEqualTo(numbers(0, 100));
        assertThat(rows.subList(100, rows.size())).containsExactlyInAnyOrderElementsOf(numbers(100, 150));
    }

    @Test
    void aFailedTaskGivesTheLocalMessageAndWritesNothing() {
        String sql = "INSERT INTO digits SELECT 100 / (n - 99) FROM facts";

        assertThatThrownBy(() -> session.run(sql))
                .isInstanceOf(QuernException.class)
                .hasMessageContaining("division by zero");

        assertThat(session.column("SELECT count(*) FROM digits")).containsExactly("10");
    }

    @Test
    void aMistypedPropertyIsNamed() {
        session.run("SET mapreduce.job.reduces = 'abc'");

        assertThatThrownBy(() -> session.run(STAR))
                .hasMessage("mapreduce.job.reduces must be a whole number, not 'abc'");
    }

    @Test
    void theFolderOfAKilledClientGoesOnceItIsStale() throws IOException {
        Path abandoned = Files.createTempDirectory("quern-job-120s-");
        Path live = Files.createTempDirectory("quern-job-120s-");
        Files.setLastModifiedTime(abandoned, FileTime.from(Instant.now().minusSeconds(600)));

        session.run(STAR);

        assertThat(abandoned).doesNotExist();
        assertThat(Files.deleteIfExists(live)).isTrue();
    }

    private static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(String::valueOf).toList();
    }

    private static void assertCounts(TestConnection.Result result, long jobs, long maps, long reducers) {
        assertThat(Stream.of(Metric.JOBS, Metric.MAP_TASKS, Metric.REDUCE_TASKS).map(result.metrics()::total))
                .containsExactly(jobs, maps, reducers);
    }
}
