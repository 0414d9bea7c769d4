package dev.quern.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares Quern with DuckDB on enough rows to start what the small random tables never do: partitioned shuffles, coded text,
 * tallies that stop counting, and the copies of functions' loops.
 */
class LargeInputsTest {
    private static final String TABLE = """
            CREATE TABLE t AS SELECT i,
              CASE WHEN i % 11 > 0 THEN i * 31 % 7 END AS g,
              CASE WHEN i % 29 > 0 THEN i * 104729 % 2001 - 1000 END AS n,
              CASE WHEN i % 13 > 0 THEN 'ké' || (i * 17 % 23) END AS few,
              CASE WHEN i % 17 > 0 THEN repeat('Ж', CAST(i % 5 AS INTEGER)) || (i % 3) END AS other,
              CASE WHEN i % 19 > 0 THEN
                CASE WHEN i % 997 = 0 THEN 'a' WHEN i % 991 = 0 THEN 'ü' ELSE 'customer-é-' END || (i * 7919 % 100003)
              END AS many,
              CASE WHEN i > 40000 AND i % 7 = 0 THEN 'longer than two words ' ELSE 's' END || (i % 3001) AS growing,
              CASE WHEN i % 23 > 0 THEN CAST(i * 7919 % 100003 - 50000 AS DECIMAL(20, 0))
                * CASE WHEN i % 5000 < 2500 THEN 1.001 ELSE 1000000000000000.001 END
              END AS wide
            FROM generate_series(1, 90000) AS s (i)""";

    @AutoClose
    private static Rivals rivals;

    @BeforeAll
    static void load(@TempDir Path warehouse) throws SQLException {
        rivals = new Rivals(
                warehouse,
                Map.of("zone_rows", "20000", "parallel_degree_policy", "manual", "parallel_degree", "2"),
                List.of(TABLE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT few, i FROM t ORDER BY many DESC, few, wide, i",
                "SELECT i, few FROM t ORDER BY i DESC LIMIT 7 OFFSET 3",
                "SELECT many, i FROM t ORDER BY many DESC NULLS LAST, i LIMIT 20"
            })
    void sortsAgreeWithDuckDb(String query) throws SQLException {
        assertThat(rivals.difference(query, true)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                SELECT few, growing, count(*), sum(n), min(many), sum(wide), bit_xor(n) FROM t GROUP BY 1, 2""", """
                SELECT g, count(*), sum(n), sum(i), sum(wide), bit_or(i), bool_or(n > 999), max(many), count(few)
                FROM t GROUP BY 1""", """
                SELECT percentile_disc(0.3) WITHIN GROUP (ORDER BY many), percentile_disc(0.9) WITHIN GROUP (ORDER BY wide)
                FROM t""", """
                SELECT g, quantile_disc(wide, 0.1), quantile_disc(wide, 0.5), quantile_disc(wide, 0.76), quantile_disc(wide, 1.0),
                  quantile_disc(wide, 0.4) FILTER (WHERE abs(wide) > 1e17), quantile_disc(wide, 0.4) FILTER (WHERE g = 3)
                FROM t GROUP BY ROLLUP (g)""", """
                SELECT n, arg_max(many, i), arg_min(wide, i), max(growing), min(wide) FROM t WHERE many > '' AND wide <> 0 GROUP BY 1""", """
                SELECT i / 50000, quantile_disc(CASE WHEN n <> 5 THEN 'order ' || (i * 4 + k) / 3 END, 0.37)
                FROM t, generate_series(1, 4) AS s (k) GROUP BY 1""", """
                SELECT few, other, g, sum(n), count(DISTINCT growing) FROM t GROUP BY CUBE (few, other, g)""", """
                SELECT few, other, string_agg(many, ',' ORDER BY i) FROM t GROUP BY 1, 2""", """
                SELECT * FROM (SELECT i, rank() OVER (PARTITION BY few, other ORDER BY n DESC) AS r FROM t) AS x
                WHERE r <= 3""", """
                SELECT i, quantile_disc(wide, 0.5) OVER w, quantile_disc(many, 0.9) OVER w, quantile_disc(other, 0.25) OVER w
                FROM t WHERE i < 9000 WINDOW w AS (PARTITION BY g ORDER BY i ROWS BETWEEN 70 PRECEDING AND 2 PRECEDING)""", """
                SELECT few, r, count(*), sum(i)
                FROM (SELECT few, i, dense_rank() OVER (PARTITION BY few ORDER BY g, other) AS r FROM t) AS x GROUP BY 1, 2"""})
    void groupingsAndWindowsAgreeWithDuckDb(String query) throws SQLException {
        assertThat(rivals.difference(query, false)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                SELECT a.g, b.few, count(*), sum(a.i), sum(b.i) FROM t AS a FULL JOIN t AS b ON a.i = b.i + 30000 GROUP BY 1, 2""", """
                SELECT count(*), count(a.i), sum(b.i)
                FROM (SELECT i, many FROM t WHERE g < 3 UNION ALL SELECT max(i), few FROM t GROUP BY few) AS a
                FULL JOIN t AS b ON a.many = b.many AND b.n > 0"""})
    void fullJoinsAgreeWithDuckDb(String query) throws SQLException {
        assertThat(rivals.difference(query, false)).isEmpty();
    }

    @Test
    void subscriptsOfJoinedLongArraysAgreeWithJoinsByPosition() throws SQLException {
        String subscripts = """
                SELECT count(*), sum(a[1 + i % 15000]), count(a[n]), max(b[1 + i % 977]), sum(c[i % 9000])
                FROM t JOIN (
                  SELECT g, array_agg(n ORDER BY i) AS a, array_agg(many ORDER BY i) AS b, array_agg(i ORDER BY i) AS c FROM t GROUP BY 1
                ) AS lists USING (g) WHERE i % 40 = 0 AND n > 0""";
        // DuckDB would copy the arrays for every row, which takes it 20 seconds.
        String joins = """
                WITH placed AS (SELECT *, row_number() OVER (PARTITION BY g ORDER BY i) AS place FROM t)
                SELECT count(*), sum(a.n), count(byn.n), max(b.many), sum(c.i) FROM t
                LEFT JOIN placed AS a ON a.g = t.g AND a.place = 1 + t.i % 15000
                LEFT JOIN placed AS byn ON byn.g = t.g AND byn.place = t.n
                LEFT JOIN placed AS b ON b.g = t.g AND b.place = 1 + t.i % 977
                LEFT JOIN placed AS c ON c.g = t.g AND c.place = t.i % 9000
                WHERE t.g IS NOT NULL AND t.i % 40 = 0 AND t.n > 0""";

        assertThat(rivals.difference(subscripts, joins, false)).isEmpty();
    }

    @Test
    void subscriptsOfLongArraysAgreeWithDuckDb() throws SQLException {
        String query = """
                SELECT g, a[7], a[100 + g], a[20000], b[g + 50], b[0]
                FROM (SELECT g, array_agg(wide ORDER BY i) AS a, array_agg(few ORDER BY i) AS b FROM t GROUP BY 1) AS lists""";

        assertThat(rivals.difference(query, false)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                coalesce(few || other, many), CASE WHEN n > 0 THEN wide WHEN g = 1 THEN 2.5 WHEN g <> 2 THEN n END,
                CASE g WHEN 1 THEN 'a' WHEN 2 THEN NULL ELSE many END, CASE WHEN n <> 0 THEN i / n END, least(n, g)""", """
                upper(many), reverse(many), substr(many, 9, 4), right(many, 7), strpos(many, 'é-1'),
                split_part(many, '-', 2), many LIKE '%r-_-1%3', many ILIKE '%É-2%', translate(many, 'cé1', 'Жx')""", """
                CAST(wide AS VARCHAR), round(wide, 1), floor(wide), wide % 7, abs(wide), sign(wide), n % 7, n / 7"""})
    void functionsAgreeWithDuckDb(String columns) throws SQLException {
        assertThat(rivals.difference("SELECT i, " + columns + " FROM t WHERE i <= 20000", false))
                .isEmpty();
    }
}
