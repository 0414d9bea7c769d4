package dev.quern.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.session.Engine;
import dev.quern.thin.Listener;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code quern sql} as a real process. */
@Timeout(120)
class StartTest {
    @TempDir
    Path home;

    private Process start(String route, String sql) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Xlog:class+load:file=" + home.resolve("classes"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Start.class.getName(),
                        "sql",
                        "--format=csv",
                        sql)
                .redirectError(home.resolve("err").toFile());
        command.environment()
                .putAll(Map.of(
                        "QUERN_SERVER", route,
                        "QUERN_STATE_DIR", home.toString(),
                        "QUERN_WAREHOUSE", home.resolve("warehouse").toString()));
        return command.start();
    }

    /** The loaded classes whose names start with a match. */
    private List<String> loaded(String pattern) throws IOException {
        return Files.readAllLines(home.resolve("classes")).stream()
                .map(line -> line.split(" ", -1)[1])
                .filter(name -> name.matches("(" + pattern + ").*"))
                .toList();
    }

    @Test
    void aSignalCancelsTheStatementInTheServerAndSkipsTheRest() throws Exception {
        try (Engine engine = Engine.open(home.resolve("warehouse").toString(), Map.of());
                Listener listener = Listener.start(home.resolve("servers"), new HostedCommands(engine))) {
            Process client = start("require", "SELECT * FROM generate_series(1, 1e12::bigint); CREATE SCHEMA never");
            assertThat(client.inputReader().readLine()).isEqualTo("generate_series");

            client.toHandle().destroy();
            client.inputReader().transferTo(Writer.nullWriter());

            assertThat(client.waitFor()).isEqualTo(143);
            assertThat(home.resolve("err")).content().startsWith("CANCELLED");
            assertThat(engine.warehouse().schemas()).containsExactly("public");
            assertThat(loaded("dev.quern.thin")).isNotEmpty();
            assertThat(loaded("picocli|org|com|dev.quern.session")).isEmpty();
        }
    }

    @Test
    void withoutAServerASmallQueryLoadsOnlyWhatItNeeds() throws Exception {
        Process process = start("auto", "SELECT 1 AS a");

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo("a\n1\n");
        assertThat(process.waitFor()).isZero();
        assertThat(loaded(
                        "picocli|org.jline|org.postgresql|org.apache.parquet|org.apache.hadoop.conf|com.fasterxml.jackson.databind"
                                + "|dev.quern.pgwire|dev.quern.server"))
                .isEmpty();
    }
}
