package dev.quern.bench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.bench.Bench;
import dev.quern.bench.TestBench;
import dev.quern.bench.TestOptions;
import dev.quern.bench.race.Case;
import dev.quern.bench.workload.Dataset;
import dev.quern.demo.Scale;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class LoadSuiteTest {
    private static final Scale SCALE = new Scale(0.001);

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @AfterEach
    void forgetLauncher() {
        System.clearProperty("quern.launcher");
    }

    /** The real launcher would build the project, which is under way. */
    public static void useLauncherIn(Path folder) throws IOException {
        Path launcher = Files.writeString(
                folder.resolve("quern"),
                "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' dev.quern.cli.Main \"$@\"\n"
                        .formatted(System.getProperty("java.home"), System.getProperty("java.class.path")));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        System.setProperty("quern.launcher", launcher.toString());
    }

    @Test
    void theReportHasOnlyTheChosenCasesAndBuildsOnlyTheirFiles() throws IOException {
        useLauncherIn(folder);

        assertThat(bench().execute("load", "--scale=" + SCALE, "--cases=csv", "--runs=1", "--warmup=0"))
                .isZero();

        assertThat(out.toString(StandardCharsets.UTF_8))
                .contains("| CSV input | DuckDB writing", "| Quern, CSV, ", "| DuckDB, CSV, ", "only a guide")
                .doesNotContain("Avro", "1 GB heap");
        assertThat(folder.resolve("load-" + SCALE))
                .isDirectoryContaining("glob:**/lineorder.csv")
                .isDirectoryNotContaining("glob:**/{run-*,lineorder.parquet}");
    }

    @Test
    void aLostRowOrAChangedValueFailsTheCheck() throws IOException, SQLException {
        LoadInputs inputs = new LoadInputs(SCALE, TestOptions.in(folder));
        String file = Dataset.literal(inputs.file(Case.JSONL));

        inputs.check("It", "FROM " + file);
        for (String wrong : List.of(
                "* FROM %s OFFSET 1",
                "* REPLACE (greatest(lo_tax, 1) AS lo_tax) FROM %s",
                "* REPLACE (lower(lo_shipmode) AS lo_shipmode) FROM %s")) {
            assertThatThrownBy(() -> inputs.check("It", "FROM (SELECT " + wrong.formatted(file) + ")"))
                    .hasMessageContaining("It loaded a wrong count or sum");
        }
    }

    private Bench bench() {
        return TestBench.in(folder, out);
    }
}
