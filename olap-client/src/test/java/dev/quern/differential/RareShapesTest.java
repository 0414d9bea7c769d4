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

/** Compares Quern with DuckDB on the shapes of query that have a plan of their own, and that random queries seldom take. */
class RareShapesTest {
    private static final int SETTINGS_PER_QUERY = 4;

    /** The sides have unique, repeated and absent values. In the third table, a few rows and a few ids come twice. */
    private static final List<String> TABLES = List.of("""
            CREATE TABLE a AS SELECT i AS id, nullif(i % 9, 4) AS few, nullif(i * 7 % 90, 1) AS many, 'é' || i % 50 AS name
            FROM generate_series(1, 150) AS s (i)""", """
            CREATE TABLE b AS SELECT i * 2 AS id, nullif(i % 5, 0) AS few, nullif(i * 3 % 70, 9) AS many, 'é' || i + 20 AS name
            FROM generate_series(1, 120) AS s (i)""", """
            CREATE TABLE wide AS
            SELECT CASE WHEN n % 97 > 0 THEN n - n % 50 / 49 END AS id, 'a' || n % 2 AS p, 'b' || n % 3 AS q,
              nullif('c' || n % 5, 'c0') AS r, 'd' AS s, n % 4 AS t
            FROM (SELECT i % 590 AS n FROM generate_series(0, 619) AS s (i)) AS numbers""");

    @AutoClose
    private static Rivals rivals;

    @BeforeAll
    static void load(@TempDir Path warehouse) throws SQLException {
        rivals = new Rivals(warehouse, Map.of("zone_rows", "100"), TABLES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.id = b.id OR a.many = b.many OR a.name = b.name",
                "a.few = b.few AND a.many = b.many OR a.id IS NOT DISTINCT FROM b.many OR a.id = b.id",
                "a.many = b.many OR b.many IS NULL OR a.id < 4",
                "a.id = b.id + 1 OR a.many + 1 = b.many",
                "a.few = b.few AND (a.name = b.name OR a.many = b.many)",
                "a.id < b.id AND (a.few = b.few OR a.many = b.many)"
            })
    void everyKindOfJoinLooksUpTheAlternativesOfAnOr(String on) throws SQLException {
        String exists = "EXISTS (SELECT 1 FROM b WHERE " + on + ")";
        for (String query : List.of(
                "SELECT a.id, b.few FROM a JOIN b ON " + on,
                "SELECT a.id, b.id FROM a LEFT JOIN b ON " + on,
                "SELECT a.id, b.name FROM a FULL JOIN b ON " + on,
                "SELECT id FROM a WHERE " + exists,
                "SELECT id FROM a WHERE NOT " + exists,
                "SELECT id, " + exists + " FROM a")) {
            assertThat(rivals.plan(query)).containsPattern("(?i)join on .* OR ");
            agrees(query);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 300)""", """
                r (n, name) AS (SELECT id, name FROM b WHERE id < 60
                  UNION ALL SELECT a.id, a.name FROM a JOIN r ON a.id = n + 11)""", """
                r (n) AS (SELECT few FROM a UNION SELECT coalesce(b.many, a.id) FROM r JOIN a ON a.many = n LEFT JOIN b USING (id))""", """
                r (n) AS (SELECT id FROM a UNION ALL
                  SELECT n + 20 FROM r WHERE n < (SELECT max(id) FROM b) AND NOT EXISTS (SELECT 1 FROM b WHERE many = n))"""})
    void theRoundsOfARecursionShareTheirLookups(String rows) throws SQLException {
        agrees("WITH RECURSIVE " + rows + " SELECT * FROM r");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT DISTINCT * FROM wide",
                "SELECT count(*), sum(id) FROM (SELECT DISTINCT * FROM wide WHERE t < 3) AS d"
            })
    void onlyTheWideRowsThatMayRepeatAreGrouped(String query) throws SQLException {
        assertThat(rivals.plan(query)).contains("Anti join");
        agrees(query);
    }

    @Test
    void wideRowsThatRepeatLittleAreShuffledAsTheyAre() throws SQLException {
        agrees("SELECT DISTINCT * FROM (SELECT * FROM wide UNION ALL SELECT * FROM wide WHERE t = 1) AS twice");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a.id, b.id FROM a FULL JOIN (SELECT * FROM b WHERE id % 2 = 1) AS b ON a.id = b.id OR a.many = b.many",
                "SELECT a.id, b.id FROM (SELECT * FROM a WHERE id < 0) AS a FULL JOIN b ON a.many = b.many",
                "SELECT a.id, b.id, c.id FROM a FULL JOIN b ON a.id = b.id FULL JOIN a AS c ON c.id = b.many",
                "SELECT count(*) FROM (SELECT a.id FROM a FULL JOIN b ON a.many = b.many LIMIT 100 OFFSET 20) AS x",
                "SELECT a.id, b.id, count(*) OVER () FROM a FULL JOIN b ON a.id < b.id - 200"
            })
    void aFullJoinMayHaveAnEmptySideOrFeedFurtherSteps(String query) throws SQLException {
        agrees(query);
    }

    private static void agrees(String query) throws SQLException {
        Dice dice = Rivals.dice(query.hashCode());
        for (int i = 0; i < SETTINGS_PER_QUERY; i++) {
            rivals.vary(dice, false);
            assertThat(rivals.difference(query, false).map(difference -> rivals.script(query, difference)))
                    .isEmpty();
        }
    }
}
