package dev.quern.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quern.operator.Metric;
import dev.quern.session.TestConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainTest {
    private static final String STAR = "SELECT name, sum(amount) FROM sales JOIN shops ON shop = shop_key"
            + " WHERE sold >= '2024-03-01' AND size = 1 GROUP BY name";

    private static TestConnection session;

    /** Ten sales a day from January to April, of which one a day is deleted, in ten shops. */
    @BeforeAll
    static void create(@TempDir Path folder) {
        session = new TestConnection(folder, Map.of("zone_rows", "100"));
        session.runScript("""
                CREATE TABLE sales PARTITION BY (month(sold)) AS
                  SELECT DATE '2024-01-01' + (i / 10)::INTEGER AS sold, i % 10 AS shop, i AS amount, 'n' || i AS note
                  FROM generate_series(0, 1209) AS s (i);
                DELETE FROM sales WHERE shop = 9;
                CREATE TABLE shops AS SELECT i AS shop_key, i % 2 AS size, 's' || i AS name FROM generate_series(0, 9) AS s (i);
                """);
    }

    @AfterEach
    void resetSettings() {
        session.run("RESET ALL");
    }

    @AfterAll
    static void close() {
        session.close();
    }

    private static String text(String statement) {
        return String.join("\n", session.column("EXPLAIN " + statement));
    }

    private static JsonNode json(String options, String statement) throws IOException {
        List<String> rows = session.column("EXPLAIN (" + options + "FORMAT JSON) " + statement);
        assertThat(rows).hasSize(1);
        return new ObjectMapper().readTree(rows.get(0));
    }

    private static JsonNode scanOf(String table, JsonNode plan) {
        return plan.findValues("scan").stream()
                .filter(scan -> scan.get("table").asText().equals(table))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void drawsStagesAsATreeAndEndsWithTheDegree() {
        session.runScript("SET parallel_degree_policy = manual; SET parallel_degree = 2");
        assertThat(text("(COSTS OFF) " + STAR)).startsWith("""
                Stage 2 (reduce) -> gather
                ├─ Aggregate (final) by name: sum(amount)
                └─ Receive
                   Stage 1 (map) -> hash by name
                   ├─ Aggregate (partial) by name: sum(amount)
                   ├─ Project: name, amount
                   ├─ Join on shop = shop_key
                   │  Stage 0 (map) -> broadcast
                   │  └─ Scan shops: shop_key, name
                   │       STORAGE filter: size = 1
                   │       Chunks: 1 of 1 kept
                   └─ Scan sales: shop, amount
                        STORAGE filter: sold >= '2024-03-01'
                        STORAGE join filter: shop in shop_key of stage 0
                        STORAGE deletion vectors: 121 rows
                        Chunks: 2 of 4 kept, in 2 of 4 partitions, before join filters
                """);
        assertThat(session.column("EXPLAIN ANALYZE " + STAR)).last().asString().contains("degree of parallelism is 2");
    }

    @Test
    void withoutAnalyzeNothingIsRead() throws IOException {
        assertThat(session.run("EXPLAIN " + STAR).metrics().total(Metric.CHUNKS))
                .isZero();
        assertThat(json("", STAR).findValues("actual")).isEmpty();
        session.run("SET storage_index = off");
        assertThat(text(STAR)).contains("Chunks: 4 of 4 kept, in 4 of 4 partitions");
    }

    /** March and April have 610 sales, 61 of them deleted, and 244 of the others in the odd shops. */
    @ParameterizedTest
    @ValueSource(strings = {"local", "hadoop"})
    void analyzeCountsTheRowsOfScansAndSteps(String runner) throws IOException {
        session.run("SET runner = " + runner);
        JsonNode plan = json("ANALYZE, ", STAR);

        JsonNode work = scanOf("sales", plan).get("actual");
        assertThat(work.get("rows_pre_filter").asLong()).isEqualTo(610);
        assertThat(work.get("rows_pre_user_filter").asLong()).isEqualTo(549);
        assertThat(plan.findParents("operator").stream()
                        .filter(step -> step.get("operator").asText().equals("join"))
                        .map(step -> step.get("actual_rows").asLong()))
                .containsExactly(244L);
        assertThat(plan.at("/stages/" + plan.get("result") + "/actual/rows").asLong())
                .isEqualTo(4);
        assertThat(work.at("/bytes/before_reading").findValuesAsText("cause"))
                .contains("chunk_bounds", "column_projection");
        assertThat(plan.at("/summary/job_ids").isEmpty()).isEqualTo(runner.equals("local"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"column_cache", "smart_scan", "storage_index", "join_filter", "late_materialization"})
    void everyFunnelAddsUp(String setting) throws IOException {
        session.run("SET " + setting + " = off");
        List<JsonNode> funnels = json("ANALYZE, ", STAR).findParents("eligible");

        assertThat(funnels).hasSize(3).allSatisfy(funnel -> {
            long touched = funnel.get("read").asLong() + funnel.get("cached").asLong();
            assertThat(funnel.get("eligible").asLong() - sum(funnel.get("before_reading")))
                    .isEqualTo(touched);
            assertThat(touched - sum(funnel.get("after_reading")))
                    .isEqualTo(funnel.get("returned").asLong())
                    .isPositive();
        });
    }

    private static long sum(JsonNode parts) {
        return parts.findValues("bytes").stream().mapToLong(JsonNode::asLong).sum();
    }

    @Test
    void aPlainCountSaysThatItComesFromTheIndex() {
        assertThat(text("ANALYZE SELECT count(*) FROM sales"))
                .contains("STORAGE count from the master index", "- counted from the index")
                .doesNotContain("0 rows");
    }

    @Test
    void optionsLeaveOutEstimatesTimesAndTotals() {
        assertThat(text("ANALYZE VERBOSE " + STAR))
                .contains("about", " ms", "Columns: name", "Slice 0", "Execution time");
        assertThat(text("(ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF) " + STAR))
                .contains("Actual: 4 rows, ", "= returned")
                .doesNotContain("~", " ms", "Columns", "Slice", "Smart Scan");
    }

    @Test
    void longLinesAreWrappedAndLoseNothing() {
        List<String> terms =
                IntStream.range(0, 30).mapToObj(i -> "'a b " + i + "'").toList();
        String condition =
                terms.stream().map(term -> "strpos(note, " + term + ") = 0").collect(Collectors.joining(" OR "));
        String columns = terms.stream().map(term -> "note || " + term).collect(Collectors.joining(", "));

        String plan = text("ANALYZE SELECT " + columns + " FROM sales WHERE " + condition);

        assertThat(plan.lines()).allMatch(line -> line.length() <= 100);
        assertThat(plan)
                .containsSubsequence(
                        Stream.concat(terms.stream(), terms.stream()).toList());
    }

    @Test
    void usersTextCannotBreakALine() throws IOException {
        String query = "SELECT 1 FROM shops WHERE name = 'é' || chr(10) || chr(155)";
        assertThat(text(query)).contains("name = 'é\\n\\x9b'");
        assertThat(session.column("EXPLAIN (FORMAT JSON) " + query).get(0)).matches("[\n -~]*");
        assertThat(scanOf("shops", json("", query)).at("/storage/filters/0").asText())
                .isEqualTo("name = 'é\n\u009b'");
    }

    @Test
    void everyStageIsDrawn() throws IOException {
        String query = """
                WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3),
                  totals AS (SELECT shop, sum(amount) AS total FROM sales GROUP BY shop)
                SELECT shop FROM totals, r WHERE shop = n AND total > (SELECT min(total) FROM totals)
                UNION ALL SELECT rank() OVER (ORDER BY name) FROM shops""";
        String plan = text("ANALYZE " + query);

        assertThat(json("", query).get("stages"))
                .hasSizeGreaterThan(5)
                .allSatisfy(stage -> assertThat(plan).containsOnlyOnce("Stage " + stage.get("id") + " ("));
    }
}
