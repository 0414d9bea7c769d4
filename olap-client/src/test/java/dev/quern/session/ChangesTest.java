package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.operator.Metric;
import dev.quern.type.QuernException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code changes.test} need not repeat under every setting: mistakes, plans and the table's log. */
class ChangesTest {
    private TestConnection session;

    @BeforeEach
    void createTables(@TempDir Path warehouse) {
        session = new TestConnection(warehouse, Map.of());
        session.runScript("""
                CREATE TABLE t (k INT PRIMARY KEY, v INT, w INT);
                CREATE TABLE s (k INT, x INT);
                CREATE VIEW names AS SELECT k FROM t;
                INSERT INTO t VALUES (1, 10, 0), (2, 20, 0)""");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void mistakesAreNamedAndChangeNothing() {
        """
        UPDATE t SET vv = 1 ==> has no column "vv"
        UPDATE t SET v = 1, (w, v) = (2, 3) ==> column "v" is listed twice
        UPDATE t SET t.v = 1 ==> SET names a column without its table
        UPDATE t SET (v, w) = (1, 2, 3) ==> SET has 3 values for 2 columns
        UPDATE t SET (v, w) = (SELECT 1) ==> has 1 column, but must have 2
        UPDATE t SET v = DATE '2024-01-01' ==> column "v" is INTEGER, but the value is DATE
        UPDATE t SET v = sum(v) ==> GROUPING_ERROR
        UPDATE t SET v = 1 FROM t ==> two tables named "t"
        UPDATE t SET v = 1 RETURNING k ==> RETURNING is not supported
        UPDATE t SET k = NULL ==> NOT_NULL_VIOLATION
        UPDATE t SET k = 7 ==> (k)=(7)
        UPDATE names SET k = 1 ==> WRONG_OBJECT_TYPE
        DELETE FROM sys.tables ==> PERMISSION_DENIED
        DELETE FROM t x WHERE t.k = 1 ==> no table "t" is visible here
        DELETE t ==> expected FROM
        TRUNCATE t, nowhere ==> UNKNOWN_TABLE
        MERGE INTO t USING s ON t.k = s.k ==> expected WHEN
        MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN INSERT VALUES (1) ==> expected UPDATE or DELETE or DO
        MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN DELETE WHEN MATCHED THEN DELETE ==> no row can reach
        MERGE INTO t USING s ON t.k = s.k WHEN NOT MATCHED THEN INSERT VALUES (t.k) ==> no table "t" is visible
        MERGE INTO t USING s ON t.k = s.k WHEN NOT MATCHED BY SOURCE THEN UPDATE SET v = x ==> no column "x"
        MERGE INTO t USING (SELECT 9) n ON false WHEN NOT MATCHED THEN INSERT VALUES (2) ==> (k)=(2)
        INSERT INTO s VALUES (1) ON CONFLICT (k) DO NOTHING ==> table "s" has none
        INSERT INTO t VALUES (1) ON CONFLICT (v) DO NOTHING ==> which is (k)
        INSERT INTO t VALUES (1) ON CONFLICT ON CONSTRAINT other DO NOTHING ==> "other"
        INSERT INTO t VALUES (NULL) ON CONFLICT DO NOTHING ==> NOT_NULL_VIOLATION
        INSERT INTO t VALUES (1) ON CONFLICT (k) DO UPDATE SET k = 2 ==> (k)=(2)
        INSERT INTO t VALUES (1), (1) ON CONFLICT (k) DO UPDATE SET v = 0 ==> (k)=(1) is in more than one
        INSERT INTO t VALUES (3), (3) ON CONFLICT (k) DO UPDATE SET v = 0 ==> (k)=(3) is in more than one
        INSERT INTO t VALUES (1), (1) ON CONFLICT (k) DO UPDATE SET (v, w) = (excluded.v, excluded.w) ==> (k)=(1)
        """.lines().map(line -> line.split(" ==> ", -1)).forEach(mistake -> assertThatThrownBy(
                        () -> session.run(mistake[0]), mistake[0])
                .isInstanceOfSatisfying(
                        QuernException.class,
                        failure -> assertThat(failure.describe()).as(mistake[0]).contains(mistake[1])));
        assertThat(session.column("SELECT k || ':' || v FROM t")).containsExactly("1:10", "2:20");
    }

    @Test
    void explainChangesRowsOnlyWithAnalyze() {
        assertThat(String.join("\n", session.column("EXPLAIN DELETE FROM t WHERE k = 1")))
                .contains("delete rows", "k = 1");
        assertThat(session.column("SELECT count(*) FROM t")).containsExactly("2");
        session.run("EXPLAIN ANALYZE WITH one AS (SELECT 1 AS k) UPDATE t SET v = 0 FROM one WHERE one.k = t.k");
        assertThat(session.column("SELECT v FROM t ORDER BY k")).containsExactly("0", "20");
    }

    @Test
    void aRandomConditionOrValueIsDrawnOnceForEachRow() {
        session.runScript("""
                INSERT INTO s SELECT i, 0 FROM generate_series(3, 1002) g(i);
                MERGE INTO t USING s ON t.k = s.k
                WHEN NOT MATCHED AND random() < 0.5 THEN INSERT VALUES (k, 1)
                WHEN NOT MATCHED THEN INSERT VALUES (k, 2);
                UPDATE t SET w = random() * 1e9""");
        assertThat(session.run("SELECT count(*), count(DISTINCT v), count(DISTINCT w) > 990 FROM t WHERE k > 2")
                        .rows())
                .containsExactly(List.of("1000", "2", "true"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MERGE INTO big USING s ON big.k = s.k WHEN MATCHED THEN UPDATE SET x = big.x + s.x WHEN NOT MATCHED THEN INSERT VALUES (k, x)",
                "INSERT INTO big TABLE s ON CONFLICT (k) DO UPDATE SET x = big.x + excluded.x"
            })
    void anUpsertReadsOnlyTheZonesThatHoldItsKeys(String upsert) {
        session.runScript("""
                SET zone_rows = 5000;
                CREATE TABLE big (k INT PRIMARY KEY, x INT);
                INSERT INTO big SELECT i, 1 FROM generate_series(1, 60000) g(i);
                INSERT INTO s VALUES (59999, 5), (60001, 7)""");
        assertThat(session.run(upsert).metrics().total(Metric.ROWS_SCANNED)).isLessThan(10_000);
        assertThat(session.column("SELECT x FROM big WHERE k >= 59999 ORDER BY k"))
                .containsExactly("6", "1", "7");
    }
}
