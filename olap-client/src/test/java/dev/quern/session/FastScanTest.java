package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FastScanTest {
    private static final String ROWS = "SELECT a || ':' || b FROM t1 ORDER BY a, b";

    @TempDir
    Path folder;

    private TestConnection session;

    @BeforeEach
    void open() {
        session = new TestConnection(folder.resolve("warehouse"), Map.of());
        session.runScript("""
                CREATE TABLE t1 (a INT PRIMARY KEY, b INT);
                INSERT INTO t1 VALUES (1, 2);
                INSERT INTO t1 VALUES (10, 20);
                UPDATE t1 SET b = 4 WHERE a = 1;
                DELETE FROM t1 WHERE a = 10""");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "hadoop"})
    void showsGhostRowsUntilTheTableIsCompacted(String runner) {
        session.run("SET runner = " + runner);
        assertThat(session.column(ROWS)).containsExactly("1:4");
        session.run("SET fastscan = on");
        assertThat(session.column(ROWS)).containsExactly("1:2", "1:4", "10:20");

        session.run("ALTER TABLE t1 COMPACT");

        assertThat(session.column(ROWS)).containsExactly("1:4");
        session.run("SET fastscan = off");
        assertThat(session.column(ROWS)).containsExactly("1:4");
    }

    @Test
    void saysSoOnlyWhenAResultMayHoldGhostRows() {
        assertThat(session.run(ROWS).messages()).isEmpty();
        assertThat(plan(ROWS)).contains("STORAGE deletion vectors: 2 rows").doesNotContain("FastScan");

        session.runScript("SET fastscan = on; CREATE VIEW v AS TABLE t1; CREATE TABLE clean AS TABLE t1");

        assertThat(session.run("SELECT * FROM clean WHERE a IN (SELECT a FROM v)")
                        .messages())
                .singleElement()
                .asString()
                .contains("fastscan", "ghost rows", "\"t1\"")
                .doesNotContain("clean");
        assertThat(plan(ROWS)).contains("FastScan: may return 2 ghost rows");
        assertThat(plan("INSERT INTO clean TABLE t1")).doesNotContain("FastScan");
        assertThat(session.run("TABLE clean").messages()).isEmpty();
        assertThat(plan("TABLE clean")).doesNotContain("FastScan");
    }

    @Test
    void assumesNoKeyToBeUnique() {
        session.run("SET fastscan = on");

        assertThat(session.column("SELECT count(*) FROM t1 x JOIN t1 y USING (a)"))
                .containsExactly("5");
        assertThat(session.column("SELECT count(*) FROM (VALUES (1)) v(a) LEFT JOIN t1 USING (a)"))
                .containsExactly("2");
        assertThat(session.column("SELECT DISTINCT a FROM t1 ORDER BY a")).containsExactly("1", "10");
        assertThat(session.column("SELECT sum(b) FROM t1 GROUP BY a ORDER BY a"))
                .containsExactly("6", "20");
    }

    @Test
    void statementsThatWriteOrExportReadExactly() throws IOException {
        Path file = folder.resolve("out.csv");
        session.runScript("""
                SET fastscan = on;
                CREATE TABLE copied AS TABLE t1;
                INSERT INTO copied TABLE t1;
                COPY t1 TO '%s';
                UPDATE t1 SET b = b + (SELECT sum(b) FROM t1);
                INSERT INTO t1 VALUES (10, 30);
                ALTER TABLE t1 ALTER b TYPE TEXT;
                SET fastscan = off""".formatted(file));

        assertThat(session.column("SELECT b FROM copied")).containsExactly("4", "4");
        assertThat(Files.readAllLines(file)).endsWith("1,4").doesNotContain("1,2", "10,20");
        assertThat(session.column(ROWS)).containsExactly("1:8", "10:30");
    }

    @ParameterizedTest
    @ValueSource(strings = {"smart_scan = on", "smart_scan = off", "late_materialization = off", "column_cache = off"})
    void aGhostRowNeverFailsOrMisleadsAnExactQuery(String setting) {
        session.runScript("""
                SET %s; SET zone_rows = 100;
                CREATE TABLE n AS SELECT i, i %% 100 AS d FROM generate_series(1, 1000) s(i);
                DELETE FROM n WHERE d = 0 OR i > 890 OR i < 3""".formatted(setting));

        // Of each hundred, only 1 and 2 divide 100 into 50 or more, and the first hundred has lost both.
        assertThat(session.column("SELECT count(*) FROM n WHERE i > 0 AND 100 / d >= 50"))
                .containsExactly("16");
        assertThat(session.column("SELECT i FROM n ORDER BY i DESC LIMIT 2")).containsExactly("890", "889");
        assertThat(session.run("SELECT min(i), max(i), count(*) FROM n").rows())
                .containsExactly(List.of("3", "890", "880"));
    }

    private String plan(String statement) {
        return String.join("\n", session.column("EXPLAIN " + statement));
    }
}
