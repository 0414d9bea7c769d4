package dev.quern.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.operator.Metric;
import dev.quern.session.TestConnection;
import dev.quern.table.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What changes and compactions leave in the column cache. */
class ResidentWritesTest {
    private static final String ALL = "SELECT * FROM t ORDER BY id";

    /** A scan tests codes and offsets as they are stored, and not the values that they stand for. */
    private static final String FILTERED = """
            SELECT few_single, count(*), sum(id) FROM t
            WHERE flag AND small < 200 AND same = 5 AND late > DATE '2030-01-01' AND text > '3' GROUP BY 1 ORDER BY 1""";

    @TempDir
    Path folder;

    private TestConnection session;

    /** Each type with many values and with few, in several zones and chunks. */
    @BeforeEach
    void fill() {
        session = new TestConnection(folder, Map.of("zone_rows", "700", "chunk_bytes", "60000"));
        session.runScript("""
                CREATE TABLE t AS SELECT i AS id, nullif(i % 300, 7)::int AS small, i * 1234567890123 AS wide,
                  nullif(i % 3, 0) * 9876543210987 AS few_wide, nullif(i % 3, 1) = 0 AS flag, 5 AS same,
                  (nullif(i % 1000, 5) / 7.0)::real AS single, (i % 4 / 7.0)::real AS few_single,
                  CASE i % 9 WHEN 0 THEN 'NaN'::float8 WHEN 1 THEN '-0' WHEN 2 THEN NULL ELSE i / 3.0 END AS double,
                  CASE i % 3 WHEN 0 THEN '-0'::float8 WHEN 1 THEN 0 END AS few_double,
                  (nullif(i % 1000, 1) * -1e25)::decimal(38, 2) AS huge, (i % 5 * 1e25)::decimal(38, 2) AS few_huge,
                  nullif(i % 997, 3) || 'é' AS text, nullif(repeat('x', (i % 4)::int), 'xx') AS few_text,
                  CASE WHEN i > 2000 THEN DATE '2024-01-01' + i::int END AS late
                FROM generate_series(1, 3000) s(i)""");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aResidentTableStaysResidentWithTheValuesOfItsFiles() {
        session.run(ALL);
        for (String change : List.of(
                "UPDATE t SET small = small + 1, few_text = 'new' WHERE id % 3 = 0",
                "ALTER TABLE t COMPACT",
                "MERGE INTO t USING (SELECT 4 AS id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET flag = NULL")) {
            session.run(change);

            TestConnection.Result resident = session.run(ALL);

            assertThat(resident.metrics().total(Metric.BYTES_CACHED)).isPositive();
            assertThat(bytesRead(resident)).as(change).isZero();
            try (TestConnection cold = new TestConnection(folder, Map.of())) {
                assertThat(resident.rows())
                        .hasSize(3000)
                        .isEqualTo(cold.run(ALL).rows());
                assertThat(session.run(FILTERED).rows())
                        .hasSizeGreaterThan(1)
                        .isEqualTo(cold.run(FILTERED).rows());
            }
        }
    }

    @Test
    void aCompactionKeepsOnlyTheColumnsThatWereResident() {
        session.runScript("DELETE FROM t WHERE id % 2 = 0; SELECT max(text) FROM t; ALTER TABLE t COMPACT");

        assertThat(bytesRead(session.run("SELECT max(text) FROM t"))).isZero();
        assertThat(bytesRead(session.run("SELECT sum(huge) FROM t"))).isPositive();
    }

    @Test
    void nothingIsKeptWhileTheCacheIsOff() {
        session.runScript(ALL + "; DELETE FROM t WHERE id % 2 = 0; SET column_cache = off; ALTER TABLE t COMPACT");
        session.run("SET column_cache = on");

        assertThat(session.run(ALL).metrics().total(Metric.BYTES_CACHED)).isZero();
    }

    @Test
    void aChangeThatFailsLeavesNothingOfItsOwn() {
        session.runScript("ALTER TABLE t ADD PRIMARY KEY (id); " + ALL);

        assertThatThrownBy(() -> session.run("UPDATE t SET id = 1 WHERE id > 1"))
                .hasMessageContaining("key");

        long ofTable = session.engine().warehouse().table(TableName.of("t")).snapshot().splits().stream()
                .mapToLong(session.engine().store().cachedBytes())
                .sum();
        assertThat(session.engine().store().budget().heldByCache()).isEqualTo(ofTable);
    }

    private static long bytesRead(TestConnection.Result result) {
        return result.metrics().total(Metric.BYTES_READ);
    }
}
