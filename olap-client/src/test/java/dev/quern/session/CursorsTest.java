package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.sql.SqlText;
import dev.quern.statement.Outcome;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class CursorsTest {
    private static final String ENDLESS = "SELECT * FROM generate_series(1, 1000000000000)";

    private TestConnection quern;

    @BeforeEach
    void open(@TempDir Path folder) {
        quern = new TestConnection(folder, Map.of("batch_rows", "3", "zone_rows", "4", "column_cache", "off"));
    }

    @AfterEach
    void close() {
        quern.connection().close();
        quern.close();
    }

    private static final class Numbers implements ResultHandler {
        final List<Long> values = new ArrayList<>();

        @Override
        public void columns(List<String> names, List<DataType> types) {}

        @Override
        public void batch(Batch batch) {
            for (int row = 0; row < batch.rowCount(); row++) {
                values.add(((Value.OfLong) batch.column(0).value(row)).value());
            }
        }
    }

    private Portal bind(String name, String sql) {
        Connection connection = quern.connection();
        return connection.portals().bind(name, connection.prepare(SqlText.of(sql), List.of()), List.of());
    }

    private String fetch(String direction) {
        return String.join(" ", quern.column("FETCH " + direction + " FROM c"));
    }

    @Test
    void portalsTakeTurnsAndReadNoFurtherThanTheyAreAsked() {
        Portal endless = bind("a", ENDLESS);
        Portal four = bind("b", "SELECT * FROM generate_series(11, 14)");
        Numbers rows = new Numbers();

        assertThat(endless.fetch(2, rows)).isEmpty();
        assertThat(four.fetch(3, rows)).isEmpty();
        assertThat(endless.fetch(2, rows)).isEmpty();
        assertThat(four.fetch(3, rows).map(Outcome::tag)).contains("SELECT 1");
        assertThat(four.fetch(3, rows).map(Outcome::tag)).contains("SELECT 0");
        assertThat(rows.values).containsExactly(1L, 2L, 11L, 12L, 13L, 3L, 4L, 14L);
    }

    @Test
    void aClosedCursorFreesItsMemoryAndIsNoFailure() {
        quern.runScript("""
                SET parallel_degree_policy = manual; SET parallel_degree = 3;
                CREATE TABLE t AS SELECT * FROM generate_series(1, 200) g(i)""");
        // The chunk's footer stays in the cache.
        quern.run("SELECT max(i % 7) FROM t");
        long before = quern.engine().store().budget().reserved();
        quern.run("DECLARE c CURSOR WITH HOLD FOR SELECT a.i FROM t a JOIN t b USING (i) ORDER BY 1");

        assertThat(fetch("5")).isEqualTo("1 2 3 4 5");
        assertThat(quern.engine().store().budget().reserved()).isGreaterThan(before);
        quern.run("CLOSE c");
        assertThat(quern.engine().store().budget().reserved()).isEqualTo(before);
        assertThat(quern.column("SELECT state FROM sys.queries WHERE text LIKE 'SELECT a.i%'"))
                .containsExactly("finished");
    }

    @Test
    void aCursorKeepsItsSnapshotThroughChangesAndVacuum() {
        quern.runScript("""
                CREATE TABLE t AS SELECT * FROM generate_series(1, 9) g(i);
                DECLARE c CURSOR WITH HOLD FOR TABLE t;
                TRUNCATE t; INSERT INTO t VALUES (0); SET gc_retention = 0; VACUUM""");

        assertThat(fetch("ALL")).isEqualTo("1 2 3 4 5 6 7 8 9");
    }

    @Test
    void aHeldCursorOutlivesTheSnapshotThatItsTransactionPinned() {
        quern.runScript("""
                CREATE TABLE t AS SELECT * FROM generate_series(1, 9) g(i);
                BEGIN ISOLATION LEVEL REPEATABLE READ; DECLARE c CURSOR WITH HOLD FOR TABLE t; COMMIT;
                TRUNCATE t; SET gc_retention = 0; VACUUM""");

        assertThat(fetch("ALL")).isEqualTo("1 2 3 4 5 6 7 8 9");
    }

    @Test
    void aPortalOutlivesTheFilesThatAnImplicitTransactionCommitsEarly() {
        quern.runScript("CREATE TABLE t (i BIGINT); CREATE TABLE u (i BIGINT)");
        quern.connection().beginImplicit();
        quern.run("INSERT INTO t SELECT * FROM generate_series(1, 9)");
        Portal portal = bind("a", "SELECT i FROM t WHERE i < 3 UNION ALL SELECT i FROM t WHERE i > 7");
        Numbers rows = new Numbers();
        portal.fetch(1, rows);

        quern.run("INSERT INTO u VALUES (1)");

        assertThat(portal.fetch(0, rows)).isPresent();
        assertThat(rows.values).containsExactlyInAnyOrder(1L, 2L, 8L, 9L);
    }

    @Test
    void anErrorInRowsThatWereNeverFetchedLeavesTheTransactionSound() {
        quern.runScript("""
                SET parallel_degree_policy = manual; SET parallel_degree = 2;
                CREATE TABLE t AS SELECT * FROM generate_series(1, 8) g(i);
                BEGIN; DECLARE c CURSOR FOR SELECT CASE WHEN i < 5 THEN 1 ELSE length(pg_sleep(i / 20.0)::text) / (i - i) END FROM t""");
        quern.run("FETCH c");
        quern.run("SELECT pg_sleep(0.2)");
        quern.run("CLOSE c");

        assertThat(quern.connection().transactionStatus()).isEqualTo(TransactionStatus.OPEN);
    }

    @Test
    void aHeldCursorOutlivesTheFilesOfItsTransaction() {
        quern.runScript("""
                BEGIN; CREATE TABLE t AS SELECT * FROM generate_series(1, 9) g(i);
                DECLARE c CURSOR WITH HOLD FOR TABLE t; FETCH c; DROP TABLE t; COMMIT""");

        assertThat(fetch("ALL")).isEqualTo("2 3 4 5 6 7 8 9");
    }

    /** The answers are PostgreSQL's. */
    @Test
    void aScrollingCursorGoesAnywhereAndSpills() {
        quern.runScript("""
                SET spill_bytes = 1; BEGIN; DECLARE c SCROLL CURSOR FOR SELECT * FROM generate_series(1, 8)""");

        assertThat(
                        List.of(
                                        "5",
                                        "BACKWARD 3",
                                        "0",
                                        "RELATIVE 5",
                                        "ALL",
                                        "PRIOR",
                                        "ABSOLUTE -3",
                                        "-9",
                                        "NEXT",
                                        "LAST")
                                .stream()
                                .map(this::fetch))
                .containsExactly("1 2 3 4 5", "4 3 2", "2", "7", "8", "8", "6", "5 4 3 2 1", "1", "8");
        assertThat(quern.connection()
                        .execute("MOVE BACKWARD ALL c", new Numbers())
                        .tag())
                .isEqualTo("MOVE 7");
        assertThat(quern.run("SELECT name, is_holdable, is_scrollable FROM pg_cursors")
                        .rows())
                .containsExactly(List.of("c", "false", "true"));
    }

    @Test
    void anyOtherOnlyGoesForward() {
        quern.run("DECLARE c CURSOR WITH HOLD FOR " + ENDLESS);

        assertThat(fetch("ABSOLUTE 7")).isEqualTo("7");
        assertThatThrownBy(() -> fetch("PRIOR")).hasMessageContaining("SCROLL");
        assertThatThrownBy(() -> fetch("LAST")).hasMessageContaining("SCROLL");
    }

    @Test
    void aCursorEndsWithItsTransactionOrSavepoint() {
        assertThatThrownBy(() -> quern.run("DECLARE c CURSOR FOR SELECT 1")).hasMessageContaining("Run BEGIN first");
        quern.runScript("""
                BEGIN; DECLARE a CURSOR FOR SELECT 1; DECLARE b CURSOR WITH HOLD FOR SELECT 1;
                SAVEPOINT s; DECLARE c CURSOR WITH HOLD FOR SELECT 1; ROLLBACK TO s""");
        assertThat(quern.column("SELECT name FROM pg_cursors")).containsExactly("a", "b");

        quern.runScript("COMMIT; BEGIN; DECLARE d CURSOR WITH HOLD FOR SELECT 1; ROLLBACK");
        assertThat(quern.column("SELECT name FROM pg_cursors")).containsExactly("b");
    }

    @Test
    void aFailureReachesTheFetchAndFailsTheTransaction() {
        quern.runScript("BEGIN; DECLARE c CURSOR FOR SELECT 1 / (i - 5) FROM generate_series(1, 9) g(i)");
        Portal other = bind("other", ENDLESS);
        other.fetch(1, new Numbers());

        assertThat(fetch("2")).isEqualTo("0 0");
        assertThatThrownBy(() -> fetch("ALL")).hasMessageContaining("by zero");
        assertThatThrownBy(() -> other.fetch(1, new Numbers())).hasMessageContaining("aborted");
    }

    @Test
    void theTimeoutAndCancelApplyToEachFetchAndNotToThePause() {
        quern.runScript("DECLARE c CURSOR WITH HOLD FOR " + ENDLESS + "; FETCH c");
        quern.connection().cancel();
        assertThat(fetch("NEXT")).isEqualTo("2");

        quern.run("SET statement_timeout = 200");
        assertThatThrownBy(() -> quern.run("MOVE ALL IN c")).hasMessageContaining("statement_timeout");
        assertThatThrownBy(() -> quern.run("SELECT 1 FROM pg_sleep(1000)")).hasMessageContaining("statement_timeout");
    }

    @Test
    void aCursorCanBeClosedWhileAFetchOfItIsPaused() {
        quern.run("DECLARE c CURSOR WITH HOLD FOR " + ENDLESS);
        Portal fetching = bind("p", "FETCH ALL FROM c");
        Numbers rows = new Numbers();
        fetching.fetch(4, rows);
        quern.run("CLOSE c");

        assertThatThrownBy(() -> fetching.fetch(0, rows)).hasMessageContaining("closed");
        assertThat(rows.values)
                .isEqualTo(LongStream.rangeClosed(1, rows.values.size()).boxed().toList());
    }

    @Test
    void tooManyAreRefused() {
        for (int i = 0; i < 64; i++) {
            quern.run("DECLARE c%d CURSOR WITH HOLD FOR SELECT 1".formatted(i));
        }

        assertThatThrownBy(() -> quern.run("DECLARE c CURSOR WITH HOLD FOR SELECT 1"))
                .hasMessageContaining("at most 64");
        quern.runScript("DISCARD ALL; DECLARE c CURSOR WITH HOLD FOR SELECT 1");
    }
}
