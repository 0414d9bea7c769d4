package dev.quern.bench.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.bench.Bench;
import dev.quern.bench.load.LoadSuiteTest;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Query;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerSuiteTest {
    @AfterEach
    void forgetLauncher() {
        System.clearProperty("quern.launcher");
    }

    @Test
    void theReportHasTheChosenCasesAndLeavesNothingBehind(@TempDir Path folder) throws IOException {
        LoadSuiteTest.useLauncherIn(folder);
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(said, true, StandardCharsets.UTF_8);

        int status = new Bench(folder, Map.of(), out, out)
                .execute(
                        "server",
                        "--scale=0.002",
                        "--cases=jdbc,clients",
                        "--queries=q1.1,q4.1",
                        "--runs=1",
                        "--warmup=0");

        assertThat(said.toString(StandardCharsets.UTF_8))
                .contains("| SSB through pgJDBC | Quern in process |", "| 32 clients, throughput |", "only a guide")
                .doesNotContain("Soak");
        assertThat(status).isZero();
        assertThat(folder).isDirectoryNotContaining("glob:**/server-*");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void oneWrongAnswerInACrowdStopsTheBenchmark() throws SQLException {
        Contender echo = new Contender("Echo", "", sql -> Answer.of(List.of(List.of(sql))));
        Contender stuck = new Contender("Stuck", "", sql -> Answer.of(List.of(List.of("0"))));
        Mix mix = new Mix(List.of(new Query("Q", (schema, variant) -> "" + variant, List.of())), echo);
        Crowd crowd = new Crowd();
        crowd.add(8, number -> mix.run(number, number == 5 ? stuck : echo));

        assertThatThrownBy(crowd::close).hasMessageContaining("WRONG ANSWER to Q from Stuck");
    }
}
