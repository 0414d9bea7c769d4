package dev.quern.server;

import static dev.quern.server.RunningServer.await;
import static dev.quern.server.RunningServer.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.cli.Main;
import dev.quern.session.TestConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code quern serve} in a process of its own, while this one writes to the same warehouse. */
class ServeProcessTest {
    @TempDir
    Path folder;

    private Process process;
    private TestConnection outside;

    @BeforeEach
    void serve() throws Exception {
        Path warehouse = folder.resolve("warehouse");
        outside = new TestConnection(warehouse, Map.of());
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--warehouse=" + warehouse,
                        "--port=0",
                        "--no-http",
                        "--no-warm-up",
                        "--drain-time=5min")
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        command.environment().remove("QUERN_PASSWORD");
        command.environment().put("QUERN_STATE_DIR", folder.resolve("state").toString());
        process = command.start();
        await(() -> !process.isAlive() || said().contains("/quern\n"));
    }

    @AfterEach
    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
        outside.close();
    }

    private String said() throws Exception {
        return Files.readString(folder.resolve("err"));
    }

    private String said(String pattern) throws Exception {
        String all = said();
        return Pattern.compile(pattern)
                .matcher(all)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(all))
                .group(1);
    }

    private String password() throws Exception {
        return Files.readString(Path.of(said("Its password is in (.*)"))).strip();
    }

    private Connection connect() throws Exception {
        return DriverManager.getConnection("jdbc:" + said("(postgresql://127.0.0.1:.*)"), "quern", password());
    }

    private void signal(String expected) throws Exception {
        process.destroy();
        await(() -> said().contains(expected));
    }

    private void assertStopsCleanly() throws Exception {
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        assertThat(process.exitValue()).isZero();
        assertThat(said()).endsWith("Stopped.\n").doesNotContain(password());
        assertThat(folder.resolve("out")).isEmptyFile();
    }

    @Test
    void itSeesOthersCommitsAtOnceAndLetsATransactionEndAfterSigterm() throws Exception {
        try (Connection idle = connect();
                Connection busy = connect()) {
            String[][] changesAndSums = {
                {"CREATE TABLE t AS SELECT 1 AS i", "1"},
                {"INSERT INTO t VALUES (2)", "3"},
                {"UPDATE t SET i = 10 WHERE i = 1", "12"},
                {"DROP TABLE t; CREATE VIEW t AS SELECT 7 AS i", "7"},
                {"DROP VIEW t; CREATE TABLE t AS SELECT 5 AS i", "5"}
            };
            for (String[] step : changesAndSums) {
                outside.runScript(step[0]);
                assertThat(run(idle, "SELECT sum(i) FROM t")).as(step[0]).isEqualTo(step[1]);
            }

            busy.setAutoCommit(false);
            run(busy, "INSERT INTO t VALUES (100)");
            signal("Stopping.");
            await(() -> !idle.isValid(0));
            assertThatThrownBy(this::connect)
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            refusal -> assertThat(refusal.getSQLState()).isEqualTo("57P03"));
            busy.commit();
            assertStopsCleanly();
        }
        assertThat(outside.column("SELECT sum(i) FROM t")).containsExactly("105");
    }

    @Test
    void aSecondSignalRollsBackWhatIsOpen() throws Exception {
        outside.run("CREATE TABLE t (i INT)");
        try (Connection busy = connect()) {
            busy.setAutoCommit(false);
            run(busy, "INSERT INTO t VALUES (100)");
            signal("Stopping.");
            signal("Ending 1 busy connection.");
            assertStopsCleanly();
            assertThatThrownBy(busy::commit).isInstanceOf(SQLException.class);
        }
        assertThat(outside.column("SELECT count(*) FROM t")).containsExactly("0");
    }
}
