package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactionTest {
    @TempDir
    Path folder;

    private TestConnection session;

    @BeforeEach
    void open() {
        session = new TestConnection(folder, Map.of());
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "hadoop"})
    void mergesEachPartitionInTheOrderOfTheLayout(String runner) {
        session.runScript("""
                CREATE TABLE t PARTITION BY (p) SORT BY (i DESC) AS SELECT i, i % 3 AS p FROM generate_series(1, 9) s(i);
                INSERT INTO t VALUES (10, 1), (0, NULL);
                UPDATE t SET i = 5 WHERE i = 1;
                DELETE FROM t WHERE i = 6""");
        List<String> clean = chunks("rows = 3 AND ghost_rows = 0");
        assertThat(storage()).isEqualTo("10 live, 2 ghost, 3 delta, 3 stable");

        session.run("SET runner = " + runner);
        assertThat(session.run("ALTER TABLE t COMPACT").messages())
                .containsExactly("table \"t\" compacted: 5 chunks into 3, and 2 ghost rows dropped");
        session.run("RESET runner");

        assertThat(storage()).isEqualTo("10 live, 0 ghost, 0 delta, 4 stable");
        assertThat(clean).hasSize(1).isSubsetOf(chunks("layer = 'stable'"));
        assertThat(session.column("SELECT i FROM t WHERE p = 1")).containsExactly("10", "7", "5", "4");
        assertThat(session.run("ALTER TABLE t COMPACT").messages()).containsExactly("table \"t\" is compact already");
    }

    @Test
    void leavesFullCleanChunksAlone() {
        session.runScript("""
                SET zone_rows = 100; SET chunk_bytes = 1;
                CREATE TABLE t AS SELECT i FROM generate_series(1, 300) s(i);
                DELETE FROM t WHERE i = 150""");
        List<String> clean = chunks("ghost_rows = 0");

        session.run("ALTER TABLE t COMPACT");

        assertThat(storage()).isEqualTo("299 live, 0 ghost, 0 delta, 3 stable");
        assertThat(clean).hasSize(2).isSubsetOf(chunks("true"));
    }

    @Test
    void dropsDeltaChunksThatHoldOnlyGhosts() {
        session.runScript("CREATE TABLE t (i INT); INSERT INTO t VALUES (1), (2); DELETE FROM t WHERE i > 0");
        assertThat(storage()).isEqualTo("0 live, 2 ghost, 1 delta, 0 stable");

        session.run("ALTER TABLE t COMPACT");

        assertThat(storage()).isEqualTo("0 live, 0 ghost, 0 delta, 0 stable");
    }

    @Test
    void theHundredthDeltaChunkMergesThemAllAndLeavesABigChunkAlone() {
        session.run("CREATE TABLE t AS SELECT -i AS i FROM generate_series(1, 1000) s(i)");
        List<String> big = chunks("true");
        session.runScript("""
                SET zone_rows = 1; SET chunk_bytes = 1;
                MERGE INTO t USING generate_series(1, 99) s(i) ON t.i = s.i WHEN NOT MATCHED THEN INSERT VALUES (s.i);
                RESET ALL""");
        assertThat(storage()).isEqualTo("1099 live, 0 ghost, 99 delta, 1 stable");

        assertThat(session.run("INSERT INTO t VALUES (100)").messages()).containsExactly("1 row inserted");

        assertThat(storage()).isEqualTo("1100 live, 0 ghost, 0 delta, 2 stable");
        assertThat(chunks("true")).containsAll(big);
        assertThat(session.column("SELECT i FROM t WHERE i > 0 ORDER BY i"))
                .isEqualTo(session.column("SELECT * FROM generate_series(1, 100)"));
    }

    @Test
    void oneWriteToManyPartitionsIsNotCompacted() {
        session.runScript(
                "CREATE TABLE t (i INT) PARTITION BY (i); INSERT INTO t SELECT * FROM generate_series(1, 101)");

        assertThat(storage()).isEqualTo("101 live, 0 ghost, 101 delta, 0 stable");
    }

    @Test
    void manyGhostRowsAreDroppedByTheWriteThatPassesTheThreshold() {
        session.runScript("""
                CREATE TABLE t AS SELECT i FROM generate_series(1, 300000) s(i);
                DELETE FROM t WHERE i < 250000""");
        assertThat(storage()).isEqualTo("50001 live, 249999 ghost, 0 delta, 1 stable");

        session.run("DELETE FROM t WHERE i = 250000");

        assertThat(storage()).isEqualTo("50000 live, 0 ghost, 0 delta, 1 stable");
        assertThat(session.column("SELECT min(i) FROM t")).containsExactly("250001");
    }

    private List<String> chunks(String condition) {
        return session.column("SELECT chunk FROM sys.chunks WHERE " + condition);
    }

    private String storage() {
        return "%s live, %s ghost, %s delta, %s stable"
                .formatted(session.run("SELECT live_rows, ghost_rows, delta_chunks, stable_chunks FROM sys.tables")
                        .rows()
                        .get(0)
                        .toArray());
    }
}
