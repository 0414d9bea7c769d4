package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.operator.Metric;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrangedWriteTest {
    /** Each of 0 to 19,999 once, scattered, with dates through the twelve months of 2023. */
    private static final String ROWS =
            "SELECT n * 7919 % 20000 AS k, DATE '2023-01-01' + (n % 365)::INT AS day FROM generate_series(1, 20000) s(n)";

    @TempDir
    Path folder;

    @Test
    void sortedRowsLetAScanSkipZones() {
        try (TestConnection quern = new TestConnection(folder, Map.of("zone_rows", "1000", "spill_bytes", "64kB"))) {
            TestConnection.Result write = quern.run("CREATE TABLE t SORT BY (k) AS " + ROWS);
            TestConnection.Result read = quern.run("SELECT sum(k) FROM t WHERE k BETWEEN 5001 AND 5003");

            assertThat(write.metrics().total(Metric.BYTES_SPILLED)).isPositive();
            assertThat(read.rows()).containsExactly(List.of("15006"));
            assertThat(read.metrics().total(Metric.ZONES_READ)).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "hadoop"})
    void aPartitionIsOneChunkHoweverManyTasksReadIt(String runner) {
        Map<String, String> settings = Map.of(
                "zone_rows", "500", "batch_rows", "100", "mapreduce.job.reduces", "3", "quern.client.max.bytes", "1");
        try (TestConnection quern = new TestConnection(folder, settings)) {
            quern.run("CREATE TABLE scattered AS " + ROWS);
            quern.run("SET runner = " + runner);
            TestConnection.Result write = quern.run("CREATE TABLE t PARTITION BY (month(day)) AS TABLE scattered");
            quern.run("SET runner = local");
            TestConnection.Result read = quern.run("SELECT count(*) FROM t WHERE day = '2023-03-01'");

            assertThat(write.metrics().total(Metric.REDUCE_TASKS)).isEqualTo(runner.equals("hadoop") ? 3 : 0);
            assertThat(quern.run("SELECT count(*), sum(rows) FROM sys.chunks WHERE table_name = 't'")
                            .rows())
                    .containsExactly(List.of("12", "20000"));
            assertThat(read.rows()).containsExactly(List.of("55"));
            assertThat(read.metrics().total(Metric.CHUNKS_SKIPPED)).isEqualTo(11);
        }
    }
}
