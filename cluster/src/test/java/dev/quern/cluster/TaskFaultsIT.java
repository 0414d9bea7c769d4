package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Processes die or stall under a running job. Each test also checks that its fault took effect. */
@ExtendWith(TestCluster.Shared.class)
class TaskFaultsIT {
    private static final String EACH_ROW_COUNTED_ONCE = "Rows: 60,000 scanned";

    private final TestCluster cluster;

    TaskFaultsIT(TestCluster cluster) {
        this.cluster = cluster;
    }

    @Test
    void failedAndSpeculativeAttemptsDoubleNothing() throws Exception {
        Command copy = cluster.sql(
                "hadoop",
                Sales.spread(cluster)
                        + "SET mapreduce.job.speculative.retry-after-no-speculate = 1000; EXPLAIN ANALYZE CREATE TABLE retried AS SELECT * FROM sales");
        YarnJob job = new YarnJob(cluster, copy);

        job.signalAtStart(Map.of("m_000000_0", "STOP", "m_000001_0", "KILL"));

        assertThat(copy.result()).contains(EACH_ROW_COUNTED_ONCE);
        assertThat(job.finishedAttempts()).hasSize(3).doesNotContain("m_000000_0", "m_000001_0");
        assertThat(cluster.sql("local", Sales.totals("retried")).result()).isEqualTo(Sales.totalsAnswer(Sales.ROWS));
        assertThat(cluster.temporaryFiles()).isEmpty();
    }

    @Test
    void theChunksOfAnAttemptThatDiesAfterWritingAreNotCommitted() throws Exception {
        Command copy = cluster.sql("hadoop", "CREATE TABLE rewritten AS SELECT * FROM sales");
        YarnJob job = new YarnJob(cluster, copy);
        ProcessHandle master = job.master().jvm();
        ProcessHandle writer = job.attempt("m_000000_0").jvm();
        assertThat(writer.info().commandLine().orElseThrow())
                .as("the JVM of a small write")
                .contains("-XX:TieredStopAtLevel=1");
        copy.await("the task has its split", () -> job.logs().contains("Processing split"));

        // Without its master's consent the task can write, but cannot finish.
        Command.signal("STOP", master);
        try {
            copy.await(
                    "a chunk is written",
                    () -> cluster.temporaryFiles().stream().anyMatch(path -> path.endsWith(".parquet")));
            Command.signal("KILL", writer);
        } finally {
            Command.signal("CONT", master);
        }

        copy.result();
        assertThat(job.finishedAttempts()).hasSize(1).doesNotContain("m_000000_0");
        assertThat(cluster.sql("local", Sales.totals("rewritten")).result()).isEqualTo(Sales.totalsAnswer(Sales.ROWS));
        assertThat(cluster.temporaryFiles()).isEmpty();
    }

    @Test
    void aKilledMasterIsReplaced() throws Exception {
        Command query = cluster.sql("hadoop", "SET mapreduce.job.reduces = 1; " + Sales.STAR + " ORDER BY 1");
        YarnJob job = new YarnJob(cluster, query);
        Command.signal("STOP", job.attempt("r_000000_0").jvm());
        query.await("the map has finished", () -> !job.finishedAttempts().isEmpty());

        Command.signal("KILL", job.master().jvm());

        assertThat(query.result()).endsWith(Sales.starAnswer());
        assertThat(job.finishedAttempts()).as("an attempt of the second master").contains("r_000000_1000");
    }

    @Test
    void aBladeDiesDuringOneQueryAndIsDeadBeforeTheNext() throws Exception {
        Command query = cluster.sql(
                "hadoop",
                Sales.spread(cluster) + "SET mapreduce.job.reduces = 1; EXPLAIN ANALYZE CREATE TABLE survived AS "
                        + Sales.STAR);
        YarnJob job = new YarnJob(cluster, query);
        // With the reducer stalled, the blade takes the output of a finished map with it.
        ProcessHandle reducer = job.attempt("r_000000_0").jvm();
        Command.signal("STOP", reducer);
        query.await("the maps have finished", () -> job.finishedAttempts().size() == 3);
        Blade ofMaster = job.master().blade();
        Blade victim = job.bladesOfMaps().stream()
                .filter(blade -> !blade.equals(ofMaster))
                .findFirst()
                .orElseThrow();
        try {
            cluster.run("cluster", "kill-blade", Integer.toString(victim.number()))
                    .result();
            Command.signal("CONT", reducer);

            assertThat(query.result()).contains(EACH_ROW_COUNTED_ONCE);
            assertThat(job.finishedAttempts()).as("a map ran twice").hasSizeGreaterThan(3 + 1);
            assertThat(cluster.sql("local", "SELECT * FROM survived ORDER BY 1").result())
                    .isEqualTo(Sales.starAnswer());

            assertThat(cluster.sql("hadoop", Sales.STAR + " ORDER BY 1").result())
                    .isEqualTo(Sales.starAnswer());
        } finally {
            cluster.start();
        }
    }
}
