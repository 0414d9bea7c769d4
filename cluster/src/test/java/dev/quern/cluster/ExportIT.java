package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** COPY ... TO a file on HDFS. */
@ExtendWith(TestCluster.Shared.class)
class ExportIT {
    private final TestCluster cluster;

    ExportIT(TestCluster cluster) {
        this.cluster = cluster;
    }

    @Test
    void aCompleteFileReplacesTheOlderOneAndAFailedOneLeavesNothing() throws Exception {
        String target = " TO 'hdfs:///quern/export.csv';";

        String result = cluster.run(
                        "quern",
                        "sql",
                        "--keep-going",
                        "COPY (SELECT 1 AS a)" + target + "COPY (SELECT 2 AS a)" + target
                                + "COPY (SELECT 1 / (id - id) FROM sales)" + target)
                .error();

        assertThat(result).contains("1 row copied", "DIVISION_BY_ZERO");
        assertThat(hdfs("-cat", "/quern/export.csv")).isEqualTo("a\n2\n");
        assertThat(hdfs("-ls", "/quern")).contains("export.csv").doesNotContain(".tmp");
    }

    private String hdfs(String command, String path) throws Exception {
        return cluster.run("cluster", "hadoop", "org.apache.hadoop.fs.FsShell", command, path)
                .result();
    }
}
