package dev.quern.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The job that a command has submitted last, seen from outside: its processes and its logs. */
final class YarnJob {
    private final TestCluster cluster;
    private final Command client;
    /** What the ids of the job, its application and its attempts share. */
    private final String number;

    record Container(Blade blade, ProcessHandle jvm) {}

    YarnJob(TestCluster cluster, Command client) throws IOException, InterruptedException {
        this.cluster = cluster;
        this.client = client;
        if (!client.err().contains(": http")) {
            client.await("a job is submitted", () -> client.err().contains(": http"));
        }
        this.number = Pattern.compile("job_(\\d+_\\d+)")
                .matcher(client.err())
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .group(1);
    }

    Container master() throws IOException, InterruptedException {
        return container("MRAppMaster");
    }

    /** Waits for the JVM of an attempt, such as m_000000_0. */
    Container attempt(String attempt) throws IOException, InterruptedException {
        return container(number + "_" + attempt);
    }

    /** Sends each attempt its signal as soon as it runs, in whatever order they start. */
    void signalAtStart(Map<String, String> signals) throws IOException, InterruptedException {
        Set<String> awaited = new HashSet<>(signals.keySet());
        client.await(signals.keySet() + " run", () -> {
            for (String attempt : List.copyOf(awaited)) {
                for (Container container : running(number + "_" + attempt)) {
                    Command.signal(signals.get(attempt), container.jvm());
                    awaited.remove(attempt);
                }
            }
            return awaited.isEmpty();
        });
    }

    /** Those on which the master's log says that a map was started. */
    List<Blade> bladesOfMaps() throws IOException {
        List<String> hosts = Pattern.compile("_m_\\w+] using containerId: .* on NM: \\[([\\d.]+):")
                .matcher(logs())
                .results()
                .map(match -> match.group(1))
                .toList();
        return cluster.blades().stream()
                .filter(blade -> hosts.contains(blade.host()))
                .toList();
    }

    private Container container(String mark) throws IOException, InterruptedException {
        List<Container> found = new ArrayList<>();
        client.await(mark + " runs", () -> found.addAll(running(mark)));
        return found.get(0);
    }

    private List<Container> running(String mark) throws IOException {
        return cluster.blades().stream()
                .flatMap(blade -> blade.containers().stream()
                        .flatMap(shell -> Stream.concat(Stream.of(shell), shell.descendants()))
                        .filter(process -> process.info().command().orElse("").endsWith("/java"))
                        .filter(process -> process.info()
                                .commandLine()
                                .filter(line -> line.contains(number) && line.contains(mark))
                                .isPresent())
                        .map(process -> new Container(blade, process)))
                .toList();
    }

    /** Of the masters and the tasks. */
    String logs() throws IOException {
        StringBuilder logs = new StringBuilder();
        for (Blade blade : cluster.blades()) {
            File[] containers = blade.folder()
                    .resolve("containers/application_" + number)
                    .toFile()
                    .listFiles();
            for (File container : containers == null ? new File[0] : containers) {
                Path log = container.toPath().resolve("syslog");
                logs.append(Files.exists(log) ? Files.readString(log, StandardCharsets.ISO_8859_1) : "");
            }
        }
        return logs.toString();
    }

    /** The attempts that the masters' logs show to have finished their work. */
    List<String> finishedAttempts() throws IOException {
        return Pattern.compile("Task succeeded with attempt attempt_" + number + "_(\\w+)")
                .matcher(logs())
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** The ResourceManager's line about the application, once that has ended. */
    String summary() throws IOException, InterruptedException {
        Pattern summary = Pattern.compile("appId=application_" + number + ",.*");
        Path log = cluster.folder.resolve("logs/resourcemanager.log");
        Polling.until(
                Command.PATIENCE, () -> summary.matcher(Files.readString(log)).find());
        return summary.matcher(Files.readString(log))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }
}
