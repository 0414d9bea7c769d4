package dev.quern.bench.retail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.bench.Bench;
import dev.quern.bench.TestOptions;
import dev.quern.bench.race.Contender;
import dev.quern.bench.workload.Dataset;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetailRigTest {
    @TempDir
    static Path folder;

    private final ByteArrayOutputStream said = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(said, true, StandardCharsets.UTF_8);
    private final Bench bench = new Bench(folder, Map.of(), out, out);

    @Test
    void everyFormatAndExportReadsBackAsDuckDbs() {
        int status = bench.execute("retail", "--scale=0.0005", "--cases=formats,exports", "--runs=1", "--warmup=0");

        assertThat(said.toString(StandardCharsets.UTF_8))
                .contains("| `--format markdown` |", "| `COPY` to xlsx |", "| `INSERT ... SELECT` |");
        assertThat(status).isZero();
        assertThat(folder).isDirectoryNotContaining("glob:**/scratch-*");
    }

    @Test
    void oneWrongValueInAFileStopsTheBenchmark() throws IOException, SQLException {
        try (RetailRig rig = new RetailRig(TestOptions.in(folder, "--scale=0.0005"))) {
            Contender wrong = Delivery.of(
                    rig,
                    "Wrong",
                    Dataset.OWN_FORMAT,
                    "csv",
                    (sql, file) -> rig.tellDuckDb(Delivery.copy(sql.replace("*", "* REPLACE (-cost AS cost)"), file)),
                    Delivery::everyValue);

            assertThatThrownBy(() -> rig.race(RetailRig.queries("rows"))
                            .run(Delivery.byDuckDb(rig, "parquet", Delivery::everyValue), wrong))
                    .hasMessageContaining("WRONG ANSWER to rows from Wrong");
        }
    }
}
