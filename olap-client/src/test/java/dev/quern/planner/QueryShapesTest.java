package dev.quern.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.session.TestConnection;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans that pay only for many rows, which tiny batches bring within reach. */
class QueryShapesTest {
    private static TestConnection session;

    /** Shops 0 to 9 have 2,000 visits each, and 2,000 visits have no shop. Only shops 7 to 11, and one without a number, are listed. */
    @BeforeAll
    static void create(@TempDir Path folder) {
        session = new TestConnection(
                folder, Map.of("batch_rows", "64", "zone_rows", "5000", "parallel_min_time_threshold", "0"));
        session.runScript("""
                CREATE TABLE visits AS
                  SELECT i AS id, nullif(i % 11, 10) AS at_shop, i % 2000 AS guest, 'door ' || i % 3 AS door FROM generate_series(0, 21999) AS s (i);
                CREATE TABLE shops AS SELECT nullif(i, 12) AS shop FROM generate_series(7, 12) AS s (i);
                """);
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @Test
    void aSmallSideKeepsItsRowsWithoutTheLargeSideBeingBuilt() {
        String sql =
                "SELECT shop, count(*), count(id) FROM shops LEFT JOIN visits ON shop = at_shop GROUP BY shop ORDER BY shop";

        assertThat(text("EXPLAIN " + sql)).contains("Anti join").doesNotContain("Left join");
        assertThat(rows(sql))
                .containsExactly("7 2000 2000", "8 2000 2000", "9 2000 2000", "10 1 0", "11 1 0", "NULL 1 0");
    }

    @Test
    void aValueOfTheLargeSideIsComputedForTheUnmatchedRowsToo() {
        assertThat(
                        rows(
                                "SELECT coalesce(door, 'none') = 'none', count(*) FROM shops LEFT JOIN visits ON shop = at_shop GROUP BY 1 ORDER BY 1"))
                .containsExactly("false 6000", "true 3");
        assertThat(
                        rows(
                                "SELECT count(*) FROM shops LEFT JOIN visits ON shop IS NOT DISTINCT FROM at_shop WHERE id IS NULL"))
                .containsExactly("2");
    }

    @Test
    void aFullJoinWithASmallSideShufflesNeither() {
        for (String sides : List.of("shops FULL JOIN visits", "visits FULL JOIN shops")) {
            String sql = "SELECT count(*), count(id), count(shop) FROM " + sides + " ON shop = at_shop";

            assertThat(text("EXPLAIN " + sql)).doesNotContain("Full join");
            assertThat(rows(sql)).containsExactly("22003 22000 6002");
        }
    }

    @Test
    void distinctValuesOfManyGroupsAreShuffledOnce() {
        String sql =
                "SELECT sum(doors) FROM (SELECT guest, count(DISTINCT door) AS doors FROM visits GROUP BY guest) AS g";

        assertThat(text("EXPLAIN " + sql)).containsOnlyOnce("-> hash by");
        assertThat(rows(sql)).containsExactly("6000");
    }

    @Test
    void rowsThatAreJoinedAsTextAreShuffledAsTheyAre() {
        String sql =
                "SELECT string_agg(id::VARCHAR, ',' ORDER BY id DESC) FROM visits WHERE id < 4 OR id > 21998 GROUP BY door ORDER BY door";

        assertThat(text("EXPLAIN " + sql)).doesNotContain("(partial)");
        assertThat(rows(sql)).containsExactly("21999,3,0", "1", "2");
    }

    @Test
    void theLatestRowsAreFoundAmongRowsThatComeInOrder() {
        assertThat(rows("SELECT id FROM visits ORDER BY 'visit no. ' || 100000 + id / 2 DESC, id LIMIT 3"))
                .containsExactly("21998", "21999", "21996");
        assertThat(
                        rows(
                                "SELECT count(*), min(id) FROM (SELECT id, rank() OVER (PARTITION BY guest ORDER BY id DESC) AS place FROM visits) AS v WHERE place <= 2"))
                .containsExactly("4000 18000");
    }

    @Test
    void aFewLargeStatesAreMergedInPartitions() {
        assertThat(
                        rows(
                                "SELECT quantile_disc(lpad(id::VARCHAR, 300, '0'), 0.5)::INT FROM visits GROUP BY door ORDER BY door"))
                .containsExactly("10998", "10999", "11000");
    }

    @Test
    void rowsAreNumberedAcrossBatches() {
        assertThat(
                        rows(
                                "SELECT count(DISTINCT n), min(n), max(n) FROM (SELECT row_number() OVER () AS n FROM visits) AS v"))
                .containsExactly("22000 1 22000");
        assertThat(
                        rows(
                                "SELECT count(*) FROM (SELECT id, row_number() OVER (ORDER BY id DESC) AS n FROM visits) AS v WHERE id + n = 22000"))
                .containsExactly("22000");
    }

    @Test
    void anIntersectionOfRowsThatSeldomRepeatIsASemiJoin() {
        String sql =
                "SELECT count(*), count(at_shop) FROM (SELECT id, at_shop FROM visits WHERE id < 11000 INTERSECT SELECT id, at_shop FROM visits WHERE id >= 9000) AS v";

        assertThat(text("EXPLAIN " + sql)).contains("Semi join");
        assertThat(rows(sql)).containsExactly("2000 1818");
        assertThat(text("EXPLAIN SELECT door FROM visits INTERSECT SELECT door FROM visits WHERE id > 5"))
                .doesNotContain("Semi join");
    }

    @Test
    void manyKeysThatComeInRunsAreGrouped() {
        assertThat(rows("""
                SELECT count(*), min(n), max(n), count(odd), sum(total) FROM (
                  SELECT 'order ' || (i - i % 6) AS name, nullif(i % 6 - i % 3, 0) AS odd, count(*) AS n, sum(i % 3) AS total
                  FROM generate_series(0, 89999) AS s (i) GROUP BY 1, 2) AS g
                """)).containsExactly("30000 3 3 15000 90000");
    }

    @Test
    void anAlternativeThatFailsIsAnErrorOnlyWhereTheConditionReachesIt() {
        String join = """
                WITH v AS NOT MATERIALIZED (SELECT id FROM visits WHERE id < 50)
                SELECT count(*), count(b.id) FROM v AS a LEFT JOIN v AS b ON\s""";
        assertThat(text("EXPLAIN " + join + "a.id = 0 OR 60 / a.id = b.id")).doesNotContain("every pair");
        assertThat(rows(join + "a.id = 0 OR 60 / a.id = b.id")).containsExactly("99 98");
        assertThat(rows(join + "b.id = 0 OR 60 / b.id = a.id")).containsExactly("98 98");
        assertThatThrownBy(() -> rows(join + "a.id = b.id OR 60 / a.id = b.id"))
                .isInstanceOf(QuernException.class)
                .hasMessageContaining("division by zero");
    }

    @Test
    void aFullJoinThatIsCutShortInventsNoUnmatchedRows() {
        assertThat(rows("SELECT DISTINCT a.id, b.id FROM visits AS a FULL JOIN visits AS b ON a.id = b.id LIMIT 3000"))
                .hasSize(3000)
                .noneMatch(row -> row.contains("NULL"));
    }

    private static List<String> rows(String sql) {
        return session.run(sql).rows().stream()
                .map(row -> String.join(" ", row))
                .toList();
    }

    private static String text(String sql) {
        return String.join("\n", rows(sql));
    }
}
