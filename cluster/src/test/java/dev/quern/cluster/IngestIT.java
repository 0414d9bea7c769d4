package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Loads whose tasks run on YARN. */
@ExtendWith(TestCluster.Shared.class)
class IngestIT {
    /** Enough for the tasks to get the optimising compiler. */
    private static final int ROWS = 50_000;

    @Test
    void tasksLoadADropFolderOnHdfsOnceAndThenALocalFile(TestCluster cluster) throws Exception {
        Path file = Files.write(
                cluster.folder.resolve("notes.csv"),
                Stream.concat(Stream.of("id,note"), IntStream.range(0, ROWS).mapToObj(id -> id + ",\"a\n1,b\""))
                        .toList());
        String half = "-Dquern.load.task.bytes=" + Files.size(file) * 3 / 5;
        cluster.run("cluster", "hadoop", "fs", "-mkdir", "/drop").result();
        cluster.run("cluster", "hadoop", "fs", "-put", file.toString(), "/drop").result();

        Command first = cluster.run("ingest", "hdfs:///drop", "--quiet-period=0", "-Drunner=hadoop", half);
        first.result();
        Command second = cluster.run("ingest", "hdfs:///drop", "--quiet-period=0", "-Drunner=hadoop");
        second.result();
        Command local = cluster.run("quern", "load", "notes", file.toString(), "-Drunner=hadoop");
        assertThat(new YarnJob(cluster, local)
                        .attempt("m_000000_0")
                        .jvm()
                        .info()
                        .commandLine()
                        .orElseThrow())
                .contains("-XX:+UseParallelGC")
                .doesNotContain("TieredStopAtLevel");
        local.result();

        assertThat(new YarnJob(cluster, first).finishedAttempts()).contains("m_000000_0", "m_000001_0");
        assertThat(second.err()).doesNotContain("Hadoop job");
        assertThat(local.err()).contains("Hadoop job job_");
        assertThat(cluster.sql("local", "SELECT count(*) AS n, sum(id) AS ids FROM notes WHERE length(note) = 5")
                        .result())
                .isEqualTo("n,ids\n" + 2 * ROWS + "," + (long) ROWS * (ROWS - 1) + "\n");
        assertThat(cluster.temporaryFiles()).isEmpty();
    }
}
