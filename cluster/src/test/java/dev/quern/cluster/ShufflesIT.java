package dev.quern.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Joins and sorts that go through YARN's shuffle, and spill in its containers. */
@ExtendWith(TestCluster.Shared.class)
class ShufflesIT {
    @Test
    void aPartitionedJoinSpillsAndIsSortedBySeveralReducers(TestCluster cluster) throws Exception {
        Command query = cluster.sql("hadoop", """
                CREATE VIEW mirrored AS
                SELECT a.id, b.store FROM sales a JOIN sales b ON a.id = %d - b.id WHERE a.id %% 7 = 0;
                SET broadcast_bytes = 1; SET spill_bytes = 1; SET quern.client.max.bytes = 0;
                SET mapreduce.job.reduces = 2;
                SELECT id, store FROM mirrored ORDER BY store, id""".formatted(Sales.ROWS - 1));

        assertThat(query.result())
                .endsWith("id,store\n"
                        + IntStream.range(0, 6)
                                .boxed()
                                .flatMap(store -> IntStream.range(0, Sales.ROWS)
                                        .filter(id -> id % 7 == 0 && (Sales.ROWS - 1 - id) % 6 == store)
                                        .mapToObj(id -> id + "," + store + "\n"))
                                .collect(Collectors.joining()));
        assertThat(query.err().lines().filter(line -> line.startsWith("Hadoop job job_")))
                .as("one job reads the side whose keys filter the other, one joins, and one sorts")
                .hasSize(3);
        assertThat(new YarnJob(cluster, query).finishedAttempts()).contains("r_000000_0", "r_000001_0");
        assertThat(cluster.temporaryFiles()).isEmpty();
        assertThat(cluster.sql("local", """
                        SELECT runner, job_ids ~ '^job_.*job_.*job_' AS jobs, sum(rows_pre_filter) AS scanned, min(scans.host) <> '' AS hosts
                        FROM sys.queries JOIN sys.scans USING (query_id)
                        WHERE text = 'SELECT id, store FROM mirrored ORDER BY store, id' GROUP BY 1, 2""").result())
                .isEqualTo("runner,jobs,scanned,hosts\nhadoop,true," + 2 * Sales.ROWS + ",true\n");
    }
}
