package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.statement.LoadRequest.Mode;
import dev.quern.table.TableName;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class HistoryStatementsTest {
    @TempDir
    Path folder;

    private TestConnection session;

    @BeforeEach
    void open() {
        session = new TestConnection(folder.resolve("warehouse"), Map.of());
    }

    @AfterEach
    void close() {
        session.close();
    }

    private TestConnection forgetful() {
        return new TestConnection(folder.resolve("warehouse"), Map.of("gc_retention", "0", "column_cache", "off"));
    }

    @Test
    void aRollbackUndoesALoadsWideningAndReplacement() throws IOException {
        load("id,v\n1,5\n", Mode.APPEND);
        List<String> definition = session.column("SHOW CREATE TABLE t");
        String time = session.column("SELECT committed_at FROM sys.snapshots").get(0);
        load("id,v\n2,0.25\n", Mode.APPEND);
        String widened = session.column("SELECT snapshot_id FROM sys.snapshots WHERE version = 2")
                .get(0);
        load("word\nother\n", Mode.REPLACE);

        assertThat(session.column("SELECT v FROM t FOR VERSION AS OF " + widened + " ORDER BY id"))
                .containsExactly("5.00", "0.25");
        session.run("ALTER TABLE t ROLLBACK TO TIMESTAMP '" + time + "'");

        assertThat(session.column("SHOW CREATE TABLE t")).isEqualTo(definition);
        load("id,v\n3,1.5\n", Mode.APPEND);
        assertThat(session.column("SELECT v FROM t ORDER BY id")).containsExactly("5.0", "1.5");
    }

    @Test
    void aRunningQueryKeepsItsFilesFromAVacuum() throws IOException {
        session.runScript("CREATE TABLE t AS SELECT 1 AS a; INSERT INTO t VALUES (2); INSERT INTO t VALUES (4)");
        List<Value> rows = new ArrayList<>();
        try (TestConnection other = forgetful()) {
            session.connection().execute("SELECT max(a + 0) FROM t FOR VERSION AS OF 2", new ResultHandler() {
                @Override
                public void columns(List<String> names, List<DataType> types) {
                    other.run("TRUNCATE t");
                    assertThat(other.run("VACUUM").messages().get(0)).contains("a running statement still reads");
                }

                @Override
                public void batch(Batch batch) {
                    rows.add(batch.column(0).value(0));
                }
            });
            assertThat(rows).containsExactly(Value.of(2));
            other.run("VACUUM");
        }
        assertThat(files(".parquet")).isZero();
    }

    @Test
    @Timeout(120)
    void writesReclaimByThemselvesBesideReaders() throws Exception {
        int rounds = 8;
        session.runScript("CREATE TABLE t (k INT PRIMARY KEY, n INT); INSERT INTO t VALUES (1, 0), (2, 0)");
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<?>> work = new ArrayList<>();
            for (String script : List.of(
                    "UPDATE t SET n = n + 1 WHERE k = 1",
                    "UPDATE t SET n = n - 1 WHERE k = 2; ALTER TABLE t COMPACT",
                    "VACUUM; SELECT count(*) FROM sys.snapshots")) {
                work.add(threads.submit(() -> {
                    try (TestConnection writer = forgetful()) {
                        for (int round = 0; round < rounds; round++) {
                            writer.runScript(script);
                            assertThat(writer.column("SELECT k FROM t ORDER BY k"))
                                    .containsExactly("1", "2");
                        }
                    }
                }));
            }
            for (Future<?> done : work) {
                done.get();
            }
        } finally {
            threads.shutdownNow();
        }
        try (TestConnection last = forgetful()) {
            assertThat(last.run("UPDATE t SET n = abs(n)").messages()).containsExactly("2 rows updated");
            assertThat(last.column("SELECT n FROM t")).containsExactly("" + rounds, "" + rounds);
            // The update itself was still reading the snapshot before its own.
            assertThat(last.column("SELECT count(*) FROM sys.snapshots")).containsExactly("2");
            last.runScript("ALTER TABLE t COMPACT; VACUUM");
        }
        assertThat(files(".parquet")).isEqualTo(1);
        assertThat(files(".puffin")).isZero();
    }

    private void load(String csv, Mode mode) throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), csv);
        session.connection()
                .load(LoadRequest.ofFiles(TableName.of("t"), List.of(file.toString()), mode), LoadProgress.NONE);
    }

    private long files(String suffix) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(suffix)).count();
        }
    }
}
