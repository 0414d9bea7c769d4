package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.statement.Outcome;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParallelismTest {
    private static final String SORT = "SELECT * FROM sales ORDER BY 1, 2, 3, 4";
    private static final Pattern STAGE_MILLIS = Pattern.compile("\"ms\"\\s*:\\s*([0-9.E]+)");

    @TempDir
    static Path folder;

    private static TestConnection session;

    /** A thousand days of a thousand sales each, in that order. */
    @BeforeAll
    static void fill() {
        session = new TestConnection(folder, Map.of("zone_rows", "10000"));
        session.runScript("""
                CREATE TABLE sales AS SELECT i / 1000 AS day, i * 7919 % 1000 AS shop, i * 31 % 97 AS amount, i AS id
                    FROM generate_series(0, 999999) s(i);
                CREATE TABLE days AS SELECT i AS day, i / 20 AS month, i % 7 AS weekday FROM generate_series(0, 999) s(i);
                CREATE TABLE keyed (id BIGINT PRIMARY KEY)""");
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @BeforeEach
    void reset() {
        session.run("RESET ALL");
    }

    private static String plan(String sql) {
        return String.join("\n", session.column("EXPLAIN " + sql));
    }

    /** The stages' estimates, which leave out warming up. */
    private static double work(String sql) {
        return STAGE_MILLIS
                .matcher(plan("(FORMAT JSON) " + sql))
                .results()
                .mapToDouble(found -> Double.parseDouble(found.group(1)))
                .sum();
    }

    private static List<String> lastDegree() {
        return session.column("SELECT dop FROM sys.queries WHERE query_id = last_query_id()");
    }

    @Test
    void aLargeSortIsParallelUntilTheThresholdIsRaised() {
        if (Runtime.getRuntime().availableProcessors() == 1) {
            session.run("SET parallel_degree_limit = 2");
        }
        assertThat(plan(SORT))
                .contains("range", "(reduce)")
                .containsPattern("\nautomatic DOP: computed degree of parallelism is ([2-9]|\\d\\d+)[a-z ]*$");
        session.run("SET parallel_min_time_threshold = 3600");
        assertThat(plan(SORT))
                .doesNotContain("range", "(reduce)", "Stage 1")
                .endsWith("\nautomatic DOP: computed degree of parallelism is 1 because of parallel threshold");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parallel_degree_limit = 3       |                              | automatic DOP: computed degree of parallelism is 3 because of degree limit
            parallel_degree_limit = 1       |                              | automatic DOP: computed degree of parallelism is 1 because of degree limit
            parallel_max_servers = 1        |                              | automatic DOP: computed degree of parallelism is 1 because of parallel_max_servers
            parallel_degree_policy = manual |                              | manual DOP: degree of parallelism is 3 because of parallel_degree
            parallel_degree_policy = manual | /*+ parallel (4) */          | manual DOP: degree of parallelism is 4 because of hint
            parallel_degree_policy = auto   | /*+ PARALLEL(MANUAL) */      | manual DOP: degree of parallelism is 3 because of hint
            parallel_degree_policy = auto   | /*+ FULL(s) PARALLEL(s, 2)*/ | manual DOP: degree of parallelism is 2 because of hint
            parallel_degree_policy = auto   | /*+ NO_PARALLEL */           | manual DOP: degree of parallelism is 1 because of hint
            parallel_degree_limit = 3       | /*+ PARALLEL(99) */          | manual DOP: degree of parallelism is 3 because of degree limit
            parallel_degree_limit = 3       | /* PARALLEL(1) */            | automatic DOP: computed degree of parallelism is 3 because of degree limit
            parallel_min_time_threshold = 60 | /*+ PARALLEL */             | automatic DOP: computed degree of parallelism is 2 because of hint
            """)
    void explainGivesTheReason(String setting, @Nullable String hint, String line) {
        session.runScript("SET parallel_degree = 3; SET parallel_min_time_threshold = '1ms'; SET " + setting);
        assertThat(plan("SELECT " + Objects.requireNonNullElse(hint, "") + " * FROM sales s ORDER BY 2"))
                .endsWith("\n" + line);
    }

    @Test
    void aHintSetsTheThreadsOfOneStatementWhereverItStands() {
        session.runScript("SET parallel_min_time_threshold = 60; /*+ PARALLEL(3) */ SELECT sum(month) FROM days");
        assertThat(lastDegree()).containsExactly("3");
        session.run("SELECT '/*+ PARALLEL(3) */', sum(month) FROM days -- /*+ PARALLEL(3) */");
        assertThat(lastDegree()).containsExactly("1");
        assertThat(session.run("SELECT /*+ PARALLEL(0) */ 1").messages())
                .singleElement()
                .asString()
                .contains("hint is ignored");
    }

    @Test
    void aSerialPlanIsOneStageAndAnswersEvenWithNoZoneLeft() {
        session.run("SET parallel_min_time_threshold = 3600");
        assertThat(plan("SELECT shop, count(DISTINCT amount) FROM sales GROUP BY 1 ORDER BY 2, 1 LIMIT 3"))
                .doesNotContain("Stage 1");
        assertThat(session.run("SELECT count(*), sum(amount) FROM sales WHERE day < 0")
                        .rows())
                .containsExactly(List.of("0", "NULL"));
    }

    @Test
    void theEstimateCountsOnlyWhatIsRead() {
        String star = "SELECT sum(amount * shop) FROM sales JOIN days USING (day) WHERE ";
        double all = work(star + "weekday < 6");
        assertThat(work(star + "month = 30")).isLessThan(all / 8);
        assertThat(work("SELECT sum(amount * shop) FROM sales WHERE day = 500")).isLessThan(all / 8);
        assertThat(work("SELECT * FROM sales LIMIT 5")).isLessThan(all / 8);
        assertThat(work("SELECT * FROM sales ORDER BY id DESC LIMIT 5")).isLessThan(all / 8);
        assertThat(work("SELECT count(*) FROM sales")).isLessThan(all / 8);

        double oneMonth = work(star + "month = 30");
        session.run("SET storage_index = off");
        assertThat(work(star + "month = 30")).isGreaterThan(2 * oneMonth);
    }

    @Test
    void residentColumnsAndLessMemoryChangeTheEstimate() {
        String sum = "SELECT sum(id) FROM sales";
        session.run(sum);
        double resident = work(sum);
        session.run("SET column_cache = off");
        assertThat(work(sum)).isGreaterThan(resident);

        Pattern spills = Pattern.compile("\"spilled_?[bB]ytes\"\\s*:\\s*[1-9]");
        assertThat(plan("(FORMAT JSON) " + SORT)).doesNotContainPattern(spills);
        session.run("SET memory_limit = '16MB'");
        assertThat(plan("(FORMAT JSON) " + SORT)).containsPattern(spills);
    }

    @Test
    void aStatementWhoseClientStallsKeepsNobodyWaiting() throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        CompletableFuture<Void> release = new CompletableFuture<>();
        Connection other = session.engine().connect();
        CompletableFuture<Outcome> holder = CompletableFuture.supplyAsync(
                () -> other.execute("SELECT /*+ PARALLEL(2) */ day FROM days", new ResultHandler() {
                    @Override
                    public void columns(List<String> names, List<DataType> types) {}

                    @Override
                    public void batch(Batch batch) {
                        running.countDown();
                        release.join();
                    }
                }),
                work -> new Thread(work).start());
        try {
            assertThat(running.await(30, TimeUnit.SECONDS)).isTrue();
            session.runScript(
                    "SET parallel_servers_target = 2; SET parallel_max_servers = 2; SET statement_timeout = '60s'");
            session.run("SELECT /*+ PARALLEL(2) */ max(month) FROM days");
            assertThat(lastDegree()).containsExactly("2");
        } finally {
            release.complete(null);
        }
        assertThat(holder.get(30, TimeUnit.SECONDS).rowCount()).isEqualTo(1000);
    }

    @Test
    void parallelStatementsQueueAndSerialOnesDoNot() {
        BusyWorkers holder = new BusyWorkers(session.engine());
        try (holder) {
            session.runScript("SET parallel_servers_target = 2; SET parallel_min_time_threshold = 60");
            assertThat(session.column("SELECT max(month) FROM days")).containsExactly("49");
            session.run("SET statement_timeout = 200");
            assertThatThrownBy(() -> session.run("SELECT /*+ PARALLEL(2) */ max(month) FROM days"))
                    .hasMessageContaining("statement_timeout");
            session.runScript("RESET statement_timeout; SET parallel_servers_target = 3; SET parallel_max_servers = 4");
            session.run("SELECT /*+ PARALLEL(4) */ max(month) FROM days");
            assertThat(lastDegree()).containsExactly("2");
        }
    }

    @Test
    void aSerialStatementThatProvesLongTakesHelpers() {
        String sql = "SELECT id FROM sales WHERE day < 100";
        session.runScript("SET parallel_degree_limit = 2; SET parallel_min_time_threshold = '50ms'");
        assertThat(plan(sql)).endsWith("is 1 because of parallel threshold");
        List<Long> ids = new ArrayList<>();
        session.engine()
                .connect()
                .executeScript(
                        "SET parallel_degree_limit = 2; SET parallel_min_time_threshold = '50ms';" + sql,
                        new ResultHandler() {
                            @Override
                            public void columns(List<String> names, List<DataType> types) {}

                            @Override
                            public void batch(Batch batch) {
                                for (int tries = 0; ids.isEmpty() && tries < 1000 && !hasWidened(); tries++) {
                                    LockSupport.parkNanos(20_000_000);
                                }
                                for (int row = 0; row < batch.rowCount(); row++) {
                                    ids.add(((Value.OfLong) batch.column(0).value(row)).value());
                                }
                            }
                        });
        assertThat(hasWidened()).isTrue();
        assertThat(ids).isEqualTo(LongStream.range(0, 100_000).boxed().toList());
    }

    private static boolean hasWidened() {
        return !session.column(
                        "SELECT /*+ NO_PARALLEL */ 1 FROM sys.queries WHERE dop = 2 AND text LIKE 'SELECT id FROM sales%'")
                .isEmpty();
    }

    @Test
    void aStatementsOwnKeyCheckDoesNotQueueBehindIt() {
        session.runScript("SET parallel_servers_target = 1; SET statement_timeout = '60s'");
        session.run("INSERT /*+ PARALLEL(2) */ INTO keyed SELECT 999 - day FROM days");
        assertThat(session.column("SELECT /*+ PARALLEL(2) */ sum(id) FROM keyed"))
                .containsExactly("499500");
    }
}
