package dev.quern.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.quern.session.TestConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The query log as other processes see it. */
class QueryLogProcessesTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    @Test
    void aRunningStatementShowsElsewhereAndIsAbandonedWhenItsProcessIsKilled() throws Exception {
        String endless = "SELECT count(*) FROM generate_series(1, 100000000000) g(n) WHERE n % 7 = 9";
        try (TestConnection watcher = new TestConnection(folder, Map.of());
                WorkerProcess worker = new WorkerProcess(folder, List.of())) {
            String states = "SELECT state FROM sys.queries WHERE pid = " + worker.pid() + " ORDER BY query_id";
            worker.run("SELECT 1");
            worker.send(endless);
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (watcher.column(states).size() < 2 && System.nanoTime() < deadline) {
                Thread.sleep(100);
            }
            assertThat(watcher.column(states)).containsExactly("finished", "running");

            worker.kill();

            assertThat(watcher.column(states)).containsExactly("finished", "abandoned");
        }
    }

    @Test
    void aUserWhoCanWriteNeitherTheWarehouseNorTheLogCanQuery() throws Exception {
        List<String> readOnly = List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount --bind -o ro \"$0\" \"$0\" && QUERN_STATE_DIR=\"$0/state\" exec \"$@\"",
                folder.toString());
        assumeTrue(WorkerProcess.canRun(readOnly), "needs a mount namespace");
        Path warehouse = folder.resolve("warehouse");
        try (TestConnection owner = new TestConnection(warehouse, Map.of())) {
            owner.runScript("CREATE TABLE t AS SELECT n FROM generate_series(1, 4) g(n); DELETE FROM t WHERE n = 4");
        }

        try (WorkerProcess reader = new WorkerProcess(warehouse, readOnly)) {
            assertThat(reader.run("SELECT sum(n) FROM t")).isEqualTo("6");
            assertThat(reader.run("SELECT sum(rows) FROM sys.scans WHERE query_id = last_query_id()"))
                    .isEqualTo("3");
            assertThat(reader.attempt("INSERT INTO t VALUES (5)")).startsWith("IO_ERROR");
            reader.finish();
        }
        assertThat(folder.resolve("state")).doesNotExist();
    }
}
