package dev.quern.bench.server;

import dev.quern.bench.race.Programs;
import dev.quern.bench.workload.BuiltOnce;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL server in a temporary folder, on loopback, behind a random password. */
final class LocalPostgres implements AutoCloseable {
    /** PostgreSQL refuses to run as root. */
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private static final String UNPRIVILEGED = "nobody";

    private final Path programs;
    private final Path folder = Files.createTempDirectory("quern-postgres");
    private final String password = UUID.randomUUID().toString();
    private final int port;
    private final Thread onExit = new Thread(this::stop);

    /** The folder of its programs: on the PATH, or where Debian keeps the newest. */
    static Optional<Path> installed() {
        File[] versions = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.concat(
                        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                                .map(Path::of),
                        Arrays.stream(versions)
                                .sorted(Comparator.reverseOrder())
                                .map(version -> version.toPath().resolve("bin")))
                .filter(programs -> Files.isExecutable(programs.resolve("initdb")))
                .map(Path::toAbsolutePath)
                .findFirst();
    }

    LocalPostgres(Path programs) throws IOException {
        this.programs = programs;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Runtime.getRuntime().addShutdownHook(onExit);
        try {
            share(folder);
            share(Files.writeString(file("password"), password));
            run(
                    "initdb",
                    "-D",
                    "data",
                    "-U",
                    "bench",
                    "-A",
                    "scram-sha-256",
                    "--pwfile=password",
                    "-E",
                    "UTF8",
                    "--no-locale",
                    "--no-sync");
            // The table stays in its own buffers, as Quern's does in its cache.
            run(
                    "pg_ctl",
                    "start",
                    "-w",
                    "-D",
                    "data",
                    "-l",
                    "log",
                    "-o",
                    "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c shared_buffers=1GB -c fsync=off");
        } catch (IOException failure) {
            close();
            throw failure;
        }
    }

    /** A place that the server can reach. */
    Path file(String name) {
        return folder.resolve(name);
    }

    /** Lets the server's user read it. */
    void share(Path path) throws IOException {
        if (ROOT) {
            Files.setOwner(
                    path, path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
        }
    }

    Connection connect(String... properties) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres?" + String.join("&", properties), "bench", password);
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(ROOT ? List.of("runuser", "-u", UNPRIVILEGED, "--") : List.of());
        words.add(programs.resolve(program).toString());
        words.addAll(List.of(arguments));
        Programs.run(new ProcessBuilder(words).directory(folder.toFile()));
    }

    private void stop() {
        try {
            if (Files.exists(file("data/postmaster.pid"))) {
                run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate");
            }
            BuiltOnce.delete(folder);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onExit);
        stop();
    }
}
