package dev.quern.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One of Hadoop's servers as a process that outlives the launcher, known by its recorded process id. */
record Daemon(Path cluster, String name, String mainClass, List<String> options) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** Job control gives the daemon a process group of its own, out of reach of a later Ctrl-C. */
    private static final String DETACH = "set -m; nohup \"${@:3}\" </dev/null >>\"$1\" 2>&1 & echo $! >\"$2\"";

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    Path log() {
        return cluster.resolve("logs/" + name + ".log");
    }

    private Path pidFile() {
        return cluster.resolve("pids/" + name + ".pid");
    }

    private String mark() {
        return "-Dquern.daemon=" + cluster.resolve(name) + " ";
    }

    Optional<ProcessHandle> process() {
        return recorded(pidFile(), mark());
    }

    /** The process that a file names, if its command line has the mark. Ids are reused, so the id alone is no proof. */
    static Optional<ProcessHandle> recorded(Path pidFile, String mark) {
        try {
            return Optional.of(Files.readString(pidFile).strip())
                    .filter(pid -> pid.matches("\\d{1,18}"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                    .filter(process -> process.info().commandLine().orElse("").contains(mark));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void start(List<String> javaCommand) throws IOException, InterruptedException {
        Files.createDirectories(log().getParent());
        Files.createDirectories(pidFile().getParent());
        List<String> command = new ArrayList<>(
                List.of("bash", "-c", DETACH, "-", log().toString(), pidFile().toString()));
        command.addAll(javaCommand);
        command.add(mark().strip());
        command.addAll(options);
        command.add(mainClass);
        ProcessBuilder builder = new ProcessBuilder(command).directory(cluster.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        long logged = log().toFile().length();
        builder.start().waitFor();
        // The command line vanishes for a moment at each exec on the way to the JVM, which is the first to write.
        if (!Polling.until(Startup.PATIENCE, () -> log().toFile().length() > logged)) {
            throw new ClusterException("%s did not start. See %s".formatted(name, log()));
        }
    }

    /** Asks the daemon to end, and kills it if it does not. */
    void stop() throws IOException, InterruptedException {
        process().ifPresent(ProcessHandle::destroy);
        Polling.until(PATIENCE, () -> process().isEmpty());
        kill();
    }

    void kill() throws IOException, InterruptedException {
        process().ifPresent(ProcessHandle::destroyForcibly);
        if (!Polling.until(PATIENCE, () -> process().isEmpty())) {
            throw new ClusterException("%s, whose process id is in %s, does not end".formatted(name, pidFile()));
        }
        Files.deleteIfExists(pidFile());
    }
}
