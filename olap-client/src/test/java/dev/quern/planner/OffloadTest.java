package dev.quern.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.operator.Metric;
import dev.quern.session.TestConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches a scan, what that skips, and that no switch changes an answer. */
class OffloadTest {
    private static final List<String> SWITCHES =
            List.of("smart_scan", "storage_index", "join_filter", "late_materialization");
    private static final String SNOWFLAKE = "SELECT count(*) FROM facts JOIN lots ON lot = lot_key"
            + " JOIN sheds ON shed = shed_key WHERE town = 'town 1'";

    private static TestConnection session;

    /** Ten chunks of 100 facts, each of one month of 2024 and one lot. Two lots share a shed. */
    @BeforeAll
    static void create(@TempDir Path folder) {
        session = new TestConnection(folder, Map.of("zone_rows", "100", "chunk_bytes", "1"));
        session.runScript("""
                CREATE TABLE facts AS SELECT i::INTEGER AS id, i::BIGINT AS big, i / 100 AS lot, i::DOUBLE PRECISION / 4 AS weight,
                    chr(97 + i / 100) || '-' || i AS code, nullif(i, 5) AS maybe,
                    make_timestamp(2024, 1 + i / 100, 2 + i % 25, 12, 0, 0) AS sold,
                    make_timestamp(2024, 1 + i / 100, 2 + i % 25, 12, 0, 0)::TIMESTAMPTZ AS seen
                FROM generate_series(0, 999) AS s (i) ORDER BY 1;
                CREATE TABLE lots AS SELECT i AS lot_key, i / 2 AS shed, chr(97 + i) || '-' || (i * 100) AS first_code,
                    make_date(2024, 1 + i, 2) AS opened FROM generate_series(0, 9) AS s (i);
                CREATE TABLE sheds AS SELECT i AS shed_key, 'town ' || i AS town FROM generate_series(0, 4) AS s (i)""");
    }

    @AfterEach
    void resetSettings() {
        session.run("RESET ALL");
    }

    @AfterAll
    static void close() {
        session.close();
    }

    /** Each with the facts that pass it, and the chunks that it rules out. */
    static Stream<Arguments> conditions() {
        return """
                date_trunc('month', seen) = '2024-03-01'; 100; 9
                date_trunc('day', seen, 'Asia/Tokyo') < '2024-02-01'; 100; 9
                extract(year FROM seen) = 2023; 0; 10
                extract(month FROM sold) IN (2, 4); 200; 8
                seen::DATE = '2024-03-05'; 4; 9
                to_char(sold, 'YYYY-MM') = '2024-02'; 100; 9
                sold::DATE::TEXT LIKE '2024-1%'; 100; 9
                sold + INTERVAL '1 hour' < '2024-02-01'; 100; 9
                big + 50 < 100; 50; 9
                big::INTEGER * 2 >= 1900; 50; 9
                1000 / (lot + 1) = 500; 100; 9
                lot % 5 = 1; 200; 8
                floor(weight) = 30; 4; 9
                abs(id - 550) < 3; 5; 9
                coalesce(maybe, 150) = 150; 2; 8
                CASE WHEN id < 100 THEN 1 ELSE 0 END = 1; 100; 9
                left(code, 1) = 'c'; 100; 9
                code LIKE 'c-21%'; 10; 9
                code NOT LIKE 'c%'; 900; 1
                starts_with(code, 'd'); 100; 9
                code ~ '^e-4.5'; 10; 9
                code SIMILAR TO 'e-4_5'; 10; 9
                lot IN (SELECT lot_key FROM lots WHERE shed = 1); 200; 8
                (lot IN (SELECT lot_key FROM lots WHERE shed = 1)) IS TRUE; 200; 8
                EXISTS (SELECT 1 FROM lots WHERE lot_key = lot AND shed = 1); 200; 8
                NOT EXISTS (SELECT 1 FROM lots WHERE lot_key = lot AND shed = 1); 800; 2
                NOT EXISTS (SELECT 1 FROM facts f WHERE f.id = facts.maybe AND f.id < 200); 801; 1
                lot NOT IN (SELECT lot_key FROM lots WHERE shed = 1); 800; 2
                sold::DATE IN (SELECT opened FROM lots WHERE shed = 1); 8; 8
                code IN (SELECT first_code FROM lots WHERE lot_key IN (1, 8)); 2; 8
                id > (SELECT max(lot_key) * 100 FROM lots); 99; 9
                """.lines()
                .map(line -> line.split("; "))
                .map(parts -> Arguments.of(parts[0], Long.valueOf(parts[1]), Long.valueOf(parts[2])));
    }

    @ParameterizedTest
    @MethodSource("conditions")
    void aConditionIsTestedInTheScanAndSkipsChunks(String condition, long rows, long skipped) {
        session.run("SET timezone = 'Europe/Oslo'");

        TestConnection.Result result = session.run("SELECT id FROM facts WHERE " + condition);

        assertThat(result.rows()).hasSize((int) rows);
        assertThat(result.metrics().total(Metric.CHUNKS_SKIPPED))
                .isEqualTo(skipped + (condition.contains("facts f") ? 8 : 0));
        // The rest are the subquery's.
        assertThat(result.metrics().total(Metric.ROWS_RETURNED))
                .isLessThanOrEqualTo(
                        rows + (condition.contains("facts f") ? 200 : condition.contains("SELECT") ? 10 : 0));
    }

    @Test
    void noSettingOfTheFourSwitchesChangesAnAnswerOrHidesAFailure() {
        Map<String, List<List<String>>> answers = new HashMap<>();
        for (int settings = 0; settings < 16; settings++) {
            for (int i = 0; i < SWITCHES.size(); i++) {
                session.run("SET %s = %s".formatted(SWITCHES.get(i), (settings >> i & 1) == 0 ? "off" : "on"));
            }
            session.run("SET broadcast_bytes = " + Integer.bitCount(settings) % 2);
            List<String> queries = conditions()
                    .map(each -> "SELECT count(*), sum(id), max(code) FROM facts WHERE " + each.get()[0])
                    .collect(Collectors.toCollection(() -> new ArrayList<>(List.of(SNOWFLAKE))));
            for (String query : queries) {
                List<List<String>> rows = session.run(query).rows();
                assertThat(rows)
                        .as("%s under %d", query, settings)
                        .isEqualTo(answers.computeIfAbsent(query, first -> rows));
            }
            assertThatThrownBy(() -> session.run("SELECT id FROM facts WHERE 1 / (big - 550) >= 0 AND big + 1 < 5"))
                    .hasMessageContaining("division by zero");
        }
    }

    @Test
    void eachSwitchActs() {
        String query = "SELECT code FROM facts JOIN lots ON lot = lot_key WHERE shed = 1 AND id % 100 = 200";
        session.run("SET column_cache = off");

        assertThat(count(SNOWFLAKE, "smart_scan", "on", Metric.ROWS_RETURNED)).isEqualTo(200 + 2 + 1);
        assertThat(count(SNOWFLAKE, "smart_scan", "off", Metric.ROWS_RETURNED)).isEqualTo(1000 + 10 + 5);
        assertThat(count(SNOWFLAKE, "storage_index", "on", Metric.CHUNKS_SKIPPED))
                .isEqualTo(8);
        assertThat(count(SNOWFLAKE, "storage_index", "off", Metric.ROWS_SCANNED))
                .isEqualTo(1000 + 10 + 5);
        assertThat(count(SNOWFLAKE, "join_filter", "off", Metric.ROWS_RETURNED)).isEqualTo(1000 + 10 + 1);
        session.run("SET storage_index = off");
        assertThat(count(query, "late_materialization", "on", Metric.BYTES_UNCOMPRESSED))
                .isLessThan(count(query, "late_materialization", "off", Metric.BYTES_UNCOMPRESSED));
    }

    private static long count(String query, String setting, String value, Metric metric) {
        session.run("SET %s = %s".formatted(setting, value));
        long count = session.run(query).metrics().total(metric);
        session.run("RESET " + setting);
        return count;
    }

    @ParameterizedTest
    @CsvSource({
        "local, broadcast_bytes = 1",
        "local, broadcast_bytes = 1; SET spill_bytes = 1",
        "hadoop, broadcast_bytes = 1",
        "hadoop, quern.client.max.bytes = 0"
    })
    void keysSkipChunksAheadOfAShuffleAndFromALargeDimension(String runner, String settings) {
        session.runScript("SET runner = %s; SET %s".formatted(runner, settings));

        TestConnection.Result result = session.run(SNOWFLAKE);

        assertThat(result.rows()).containsExactly(List.of("200"));
        assertThat(result.metrics().total(Metric.CHUNKS_SKIPPED)).isEqualTo(8);
        assertThat(result.metrics().total(Metric.ROWS_SCANNED)).isEqualTo(200 + 10 + 5);
    }

    @Test
    void theSummariesOfAllTasksAreMerged() {
        session.runScript("SET runner = hadoop; SET broadcast_bytes = 1; SET quern.task.max.bytes = 1");

        TestConnection.Result result = session.run("SELECT count(*) FROM facts a JOIN facts b"
                + " ON a.code = b.code AND a.id = b.big WHERE b.lot IN (1, 8) AND b.weight <> 25");

        assertThat(result.rows()).containsExactly(List.of("199"));
        assertThat(result.metrics().total(Metric.ROWS_RETURNED)).isEqualTo(199 + 199);
        assertThat(result.metrics().total(Metric.CHUNKS_SKIPPED)).isEqualTo(8 + 8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT lot FROM facts GROUP BY lot HAVING (lot = 1 AND count(*) > 5) OR (lot = 2 AND count(*) < 5)",
                "WITH sums AS (SELECT lot, sum(id) AS s FROM facts GROUP BY lot)"
                        + " SELECT b.s - a.s FROM sums a, sums b WHERE a.lot = 1 AND b.lot = 2",
                "SELECT n FROM (SELECT date_trunc('month', sold) AS m, count(*) AS n FROM facts GROUP BY 1) AS months"
                        + " WHERE m::DATE IN (SELECT opened - 1 FROM lots WHERE lot_key = 3)",
                "SELECT weight FROM facts GROUP BY weight HAVING weight BETWEEN 49.9 AND 50 OR weight = 49.9",
                "SELECT lot FROM (SELECT lot, rank() OVER (PARTITION BY lot ORDER BY id) AS r FROM facts) AS ranked"
                        + " WHERE r = 1 AND 6 / (lot + 1) = 3"
            })
    void conditionsPassGroupingsWindowsAndHeldRows(String query) {
        TestConnection.Result result = session.run(query);

        assertThat(result.rows()).hasSize(1);
        assertThat(result.metrics().total(Metric.CHUNKS_SKIPPED)).isGreaterThanOrEqualTo(8);
    }
}
