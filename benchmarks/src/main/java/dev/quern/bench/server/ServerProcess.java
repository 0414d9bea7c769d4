package dev.quern.bench.server;

import dev.quern.bench.race.ColdProcess;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Programs;
import dev.quern.bench.workload.BuiltOnce;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** {@code scripts/quern serve} on free loopback ports, with a state folder of its own. */
public final class ServerProcess implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);

    private final Path warehouse;
    private final Path state = Files.createTempDirectory("quern-bench");
    private final String password = UUID.randomUUID().toString();
    private final Process process;
    private final Thread onExit;
    private final String url;
    private final URI metrics;

    /** Waits until the server has warmed up, which would take cores from whatever is timed. {@code --warmup 0} does without. */
    public ServerProcess(Path warehouse, Options options) throws IOException {
        this.warehouse = warehouse;
        Path log = state.resolve("server.log");
        ProcessBuilder command = command("serve", "--port=0", "--http-port=0").redirectError(log.toFile());
        boolean warms = options.warmup(1) > 0;
        if (!warms) {
            command.command().add("--no-warm-up");
        }
        command.environment().put("QUERN_PASSWORD", password);
        process = command.start();
        onExit = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(onExit);
        url = "jdbc:" + awaitInLog(log, "(postgresql://\\S+)\\n");
        metrics = URI.create(awaitInLog(log, "(http://[^/]+)/") + "/metrics");
        if (warms) {
            options.log(awaitInLog(log, "(The idle warm-up .*)\\n"));
        }
    }

    private String awaitInLog(Path log, String pattern) throws IOException {
        while (true) {
            boolean alive = process.isAlive();
            String said = Files.readString(log);
            Optional<String> found = find(pattern, said);
            if (found.isPresent()) {
                return found.get();
            } else if (!alive) {
                close();
                throw new IOException("the server did not start:\n" + said);
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static Optional<String> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().findFirst().map(match -> match.group(1));
    }

    /** A {@code quern} command on the same warehouse, which can find this server. */
    public ProcessBuilder command(String... arguments) {
        List<String> words = new ArrayList<>(List.of(ColdProcess.launcher()));
        words.addAll(List.of(arguments));
        words.add("--warehouse=" + warehouse);
        ProcessBuilder command = new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().remove("HADOOP_CONF_DIR");
        command.environment().put("QUERN_STATE_DIR", state.toString());
        return command;
    }

    /** With driver properties such as {@code prepareThreshold=1}. */
    public Connection connect(String... properties) throws SQLException {
        return DriverManager.getConnection(url + "?" + String.join("&", properties), "quern", password);
    }

    public ConsoleClient console() throws IOException {
        return new ConsoleClient(metrics, "quern", password);
    }

    /** The sum over its labels. Not a number if this system does not show it. */
    double metric(String name) throws IOException {
        try (InputStream page = metrics.toURL().openStream()) {
            return Pattern.compile("(?m)^" + name + "(?:\\{.*})? (\\S+)$")
                    .matcher(new String(page.readAllBytes(), StandardCharsets.UTF_8))
                    .results()
                    .mapToDouble(line -> Double.parseDouble(line.group(1)))
                    .reduce(Double::sum)
                    .orElse(Double.NaN);
        }
    }

    /** What a full collection leaves in the heap. */
    double liveBytes() throws IOException {
        Programs.run(new ProcessBuilder(Programs.ofJdk("jcmd"), String.valueOf(process.pid()), "GC.run"));
        return metric("jvm_memory_pool_collection_used_bytes");
    }

    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit().join();
        Runtime.getRuntime().removeShutdownHook(onExit);
        BuiltOnce.delete(state);
    }
}
