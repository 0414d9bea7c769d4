package dev.quern.bench.server;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.race.ColdProcess;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Programs;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.duckdb.DuckDBDriver;

/** A small query as a whole process: {@code quern sql} with and without a server, and a Java program on DuckDB. */
public final class OneShot {
    private OneShot() {}

    static void measure(ServerProcess server, Dataset data, Path scratch, Options options, Report report)
            throws IOException, SQLException {
        String classPath = peerClassPath(scratch);
        Contender duckDb = process("DuckDB", "main", sql -> peer(classPath, data, sql));
        List<Times> times = options.race(List.of(Fairness.TINY), 3, 11)
                .run(duckDb, quern("With a server", server, "require"), quern("Without", server, "off"));
        String peer = "a Java program on DuckDB's driver";
        double theirs = times.get(0).total();
        report.slowdown(
                "One-shot `quern sql`, with a server", peer, times.get(1).total(), theirs, 0.5);
        report.slowdown("One-shot `quern sql`, without", peer, times.get(2).total(), theirs, 2.5);
    }

    public static ProcessBuilder peer(String classPath, Dataset data, String sql) {
        return new ProcessBuilder(
                        Programs.ofJdk("java"),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        classPath,
                        DuckDbQuery.class.getName(),
                        data.ownFile().toString(),
                        sql)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    private static Contender quern(String name, ServerProcess server, String useOfServer) {
        return process(name, Dataset.QUERN, sql -> {
            ProcessBuilder command = server.command("sql", "--format=csv", sql);
            command.environment().put("QUERN_SERVER", useOfServer);
            return command;
        });
    }

    private static Contender process(String name, String schema, Function<String, ProcessBuilder> command) {
        return new Contender(name, schema, sql -> {
            try {
                return ColdProcess.csvOf(command.apply(sql));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    /** Its one class and the driver, so that the peer does not pay for opening Quern's libraries. */
    public static String peerClassPath(Path scratch) throws IOException {
        String name = DuckDbQuery.class.getName().replace('.', '/') + ".class";
        Path folder = scratch.resolve("peer");
        Files.createDirectories(requireNonNull(folder.resolve(name).getParent()));
        try (InputStream code = requireNonNull(DuckDbQuery.class.getResourceAsStream("/" + name))) {
            Files.copy(code, folder.resolve(name));
        }
        String driver = DuckDBDriver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();
        return folder + File.pathSeparator + Path.of(URI.create(driver));
    }
}
