package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Quern on healthy HDFS and YARN daemons. */
@ExtendWith(TestCluster.Shared.class)
class JobsIT {
    private final TestCluster cluster;

    JobsIT(TestCluster cluster) {
        this.cluster = cluster;
    }

    @Test
    void demoOnHdfsAnswersAStarQueryAlikeOnBothRunners() throws Exception {
        cluster.run("quern", "demo", "--scale", "0.002").result();
        String star = """
                SELECT c_region, d_year, sum(lo_revenue - lo_supplycost) AS profit
                FROM demo.lineorder JOIN demo.customer ON lo_custkey = c_custkey JOIN demo.dates ON lo_orderdate = d_datekey
                WHERE d_year IN (1993, 1994) GROUP BY 1, 2 ORDER BY 1, 2""";

        Command onYarn = cluster.sql("hadoop", star);

        assertThat(onYarn.result())
                .hasLineCount(1 + 5 * 2)
                .isEqualTo(cluster.sql("local", star).result());
        assertThat(onYarn.err()).containsOnlyOnce("Hadoop job job_");
        assertThat(new YarnJob(cluster, onYarn).summary()).contains("finalStatus=SUCCEEDED");
    }

    @Test
    void tasksWriteATableAndLeaveNoTemporaryFiles() throws Exception {
        Command copy = cluster.sql("hadoop", Sales.spread(cluster) + "CREATE TABLE copied AS SELECT * FROM sales");

        copy.result();

        assertThat(new YarnJob(cluster, copy).finishedAttempts()).contains("m_000000_0", "m_000001_0", "m_000002_0");
        assertThat(cluster.sql("local", Sales.totals("copied")).result()).isEqualTo(Sales.totalsAnswer(Sales.ROWS));
        assertThat(cluster.temporaryFiles()).isEmpty();
    }

    @Test
    void aTasksErrorReadsAsItDoesLocally() throws Exception {
        String failing = "SELECT sum(amount / (id - 777)) FROM sales";

        Command onYarn = cluster.sql("hadoop", failing);

        assertThat(onYarn.error())
                .contains("DIVISION_BY_ZERO")
                .isEqualTo(cluster.sql("local", failing).error());
        assertThat(onYarn.err()).contains("Hadoop job job_");
        assertThat(cluster.temporaryFiles()).isEmpty();
    }

    @Test
    void aLargeJoinSideGoesFromItsJobToTheNextOnesTasks() throws Exception {
        Command query = cluster.sql("hadoop", "SET quern.client.max.bytes = 0; " + Sales.STAR + " ORDER BY 1");

        assertThat(query.result()).endsWith(Sales.starAnswer());
        assertThat(query.err().lines().filter(line -> line.startsWith("Hadoop job job_")))
                .hasSize(2);
    }

    @Test
    void aTaskWhoseJvmCannotStartSaysWhy() throws Exception {
        Command query =
                cluster.sql("hadoop", "SET mapreduce.map.java.opts = '-XX:+NoSuchOption'; " + Sales.totals("sales"));

        assertThat(query.exitStatus()).isEqualTo(1);
        assertThat(query.err()).contains("Unrecognized VM option 'NoSuchOption'");
    }

    @Test
    void aBadPriorityIsNamed() throws Exception {
        assertThat(cluster.sql("hadoop", "SET mapreduce.job.priority = 'urgent'; " + Sales.totals("sales"))
                        .error())
                .contains("INVALID_PARAMETER", "urgent");
        assertThat(cluster.temporaryFiles()).isEmpty();
    }

    @Test
    void ctrlCKillsTheJob() throws Exception {
        Command query = cluster.sql("hadoop", Sales.totals("sales"));
        YarnJob job = new YarnJob(cluster, query);
        ProcessHandle map = job.attempt("m_000000_0").jvm();
        Command.signal("STOP", map);

        Command.signal("INT", query.process().toHandle());

        assertThat(query.exitStatus()).isEqualTo(130);
        assertThat(job.summary()).contains("finalStatus=KILLED");
        assertThat(Polling.until(
                        Command.PATIENCE, () -> map.info().commandLine().isEmpty()))
                .isTrue();
        assertThat(cluster.temporaryFiles()).isEmpty();
    }

    @Test
    void aKilledClientsFilesGoOnlyOnceItsJobHasEnded() throws Exception {
        Command abandoned =
                cluster.sql("hadoop", "SET quern.job.lease.seconds = 1; CREATE TABLE abandoned AS SELECT * FROM sales");
        YarnJob job = new YarnJob(cluster, abandoned);
        ProcessHandle map = job.attempt("m_000000_0").jvm();
        Command.signal("STOP", map);
        abandoned.process().destroyForcibly().waitFor();
        // Lets the lease run out, so that only the live job protects the folder.
        Thread.sleep(1500);
        String sweeping = " SELECT count(*) FROM sales WHERE amount % 2 = 0";
        try {
            cluster.sql("hadoop", sweeping).result();
            assertThat(cluster.temporaryFiles()).anyMatch(path -> path.contains("quern-job-"));
        } finally {
            Command.signal("CONT", map);
        }
        assertThat(job.summary()).contains("finalStatus=SUCCEEDED");

        cluster.sql("hadoop", sweeping).result();

        assertThat(cluster.temporaryFiles()).isEmpty();
    }
}
