package dev.quern.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Worker} in a JVM of its own. It is killed when closed, and in any case after a few minutes. */
final class WorkerProcess implements AutoCloseable {
    private static final int LIMIT_MINUTES = 5;

    private final Process process;
    private final Writer commands;
    private final BufferedReader answers;

    /** The wrapper is a command that runs the JVM, or empty. */
    WorkerProcess(Path warehouse, List<String> wrapper) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:-PrintWarnings",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                Worker.class.getName(),
                warehouse.toString()));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        commands = process.outputWriter(StandardCharsets.UTF_8);
        answers = process.inputReader(StandardCharsets.UTF_8);
        CompletableFuture.delayedExecutor(LIMIT_MINUTES, TimeUnit.MINUTES).execute(process::destroyForcibly);
    }

    /** Whether this machine can run a program under the wrapper. */
    static boolean canRun(List<String> wrapper) throws InterruptedException {
        try {
            return new ProcessBuilder(Stream.concat(wrapper.stream(), Stream.of("true"))
                                    .toList())
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException missing) {
            return false;
        }
    }

    long pid() {
        return process.pid();
    }

    void send(String command) throws IOException {
        commands.write(command + "\n");
        commands.flush();
    }

    boolean hasAnswered() throws IOException {
        return answers.ready();
    }

    /** The answer to a command, be it an error. */
    String attempt(String command) throws IOException {
        send(command);
        return String.valueOf(answers.readLine());
    }

    /** The rows of a command that must succeed, with semicolons between them. */
    String run(String command) throws IOException {
        String answer = attempt(command);
        assertThat(answer).as(command).startsWith(Worker.OK);
        return answer.substring(Worker.OK.length());
    }

    /** Sends SIGKILL. Returns what it had answered to the last command, or null. */
    @Nullable
    String kill() throws IOException, InterruptedException {
        // Unlike the process, its handle leaves the streams open.
        process.toHandle().destroyForcibly();
        assertThat(process.waitFor()).as("the status after signal 9").isEqualTo(128 + 9);
        return answers.readLine();
    }

    /** Lets it end by itself. */
    void finish() throws IOException, InterruptedException {
        commands.close();
        assertThat(process.waitFor()).isZero();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
