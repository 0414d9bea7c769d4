package dev.quern.bench.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.bench.Bench;
import dev.quern.bench.TestBench;
import dev.quern.bench.TestOptions;
import dev.quern.bench.race.Answer;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.demo.Scale;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangesSuiteTest {
    private static final Scale SCALE = new Scale(0.002);

    @TempDir
    static Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void theReportHasEveryCaseAndLeavesNoCopy() {
        assertThat(bench().execute("changes", "--scale=" + SCALE, "--queries=q1.1,q4.1", "--runs=1", "--warmup=1"))
                .isZero();

        assertThat(out.toString(StandardCharsets.UTF_8))
                .contains("| 1% updated, exact |", "| 1% updated, FastScan |", "| Q4.1 |", "only a guide")
                .contains("by `MERGE` | DuckDB's MERGE |", "by `load --upsert` | a table of a tenth the size |")
                .contains("| After 20 inserts, the median insert |", "| After 20 inserts, the median query |");
        assertThat(folder).isDirectoryNotContaining("glob:**/changes-*");
    }

    @Test
    void aLostRowOrAChangedValueFailsTheCheck() throws IOException, SQLException {
        try (Copies copies =
                new Copies(SsbSuite.WORKLOAD.dataset(SCALE, TestOptions.in(folder)), TestOptions.in(folder))) {
            Answer expected = QuernCopy.totals(copies.duckDb(), 0);
            for (String change : List.of(
                    "DELETE FROM lineorder",
                    "UPDATE lineorder SET lo_tax = lo_tax + 1",
                    "UPDATE lineorder SET lo_shipmode = lower(lo_shipmode)")) {
                QuernCopy copy = copies.quern("It");
                copy.checkTotals(expected);
                copy.change(change + " WHERE lo_orderkey = 7 AND lo_linenumber = 1");
                assertThatThrownBy(() -> copy.checkTotals(expected)).hasMessageContaining("WRONG ROWS in It");
            }
        }
    }

    private Bench bench() {
        return TestBench.in(folder, out);
    }
}
