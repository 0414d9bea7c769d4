package dev.quern.bench.server;

import dev.quern.bench.race.Case;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.DuckDbProcess;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.BuiltOnce;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.FileCopies;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.bench.workload.Workload;
import dev.quern.demo.Scale;
import dev.quern.session.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** {@code quern serve}, in a process of its own, on a copy of the SSB's tables. */
public final class ServerSuite {
    public static final List<Case> CASES =
            List.of(Case.JDBC, Case.STREAM, Case.CLIENTS, Case.FAIRNESS, Case.ONESHOT, Case.SOAK);

    private ServerSuite() {}

    public static String run(Options options) throws IOException, SQLException {
        Workload ssb = SsbSuite.WORKLOAD;
        Scale scale = options.scale(ssb.targetScale());
        List<Query> queries = options.choose(ssb.queriesAt().apply(scale));
        Dataset data = ssb.dataset(scale, options);
        Report report = new Report();
        Path scratch = Files.createTempDirectory(options.dataFolder(), "server-");
        try (Engine quern = data.openQuern();
                Connection duckDb = data.openDuckDb(quern)) {
            Path warehouse = scratch.resolve("warehouse");
            FileCopies.ofWarehouse(data.warehouse(), warehouse);
            Contender referee =
                    Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb).remembering();
            try (ServerProcess server = new ServerProcess(warehouse, options)) {
                for (Case next : CASES.stream().filter(options::wants).toList()) {
                    options.log("Case: " + next);
                    switch (next) {
                        case JDBC -> throughJdbc(options.race(queries, 10, 9), referee, quern, server, report);
                        case STREAM -> Streaming.measure(server, options, report);
                        case CLIENTS ->
                            new ManyClients(new Mix(queries, referee), options).measure(server, duckDb, report);
                        case FAIRNESS -> new Fairness(server, referee, options).measure(report);
                        case ONESHOT -> OneShot.measure(server, data, scratch, options, report);
                        case SOAK -> new Soak(server, new Mix(queries, referee), options).measure(report);
                        default -> throw new IllegalArgumentException(next + " belongs to another suite");
                    }
                }
            }
        } finally {
            BuiltOnce.delete(scratch);
        }
        boolean standard = scale.equals(ssb.targetScale())
                && queries.size() == ssb.queries().size()
                && options.soakSeconds(Soak.SECONDS) >= Soak.SECONDS;
        return """
                ## The server, on the Star Schema Benchmark at scale %s

                %s; DuckDB %s through JDBC.
                The server has its default settings, and shares the machine with its clients, which use pgJDBC over loopback.
                Every answer was checked.%s

                %s
                """.formatted(
                        scale,
                        Machine.describe(),
                        DuckDbProcess.version(),
                        standard
                                ? ""
                                : "\nThe targets are set for all queries at scale " + ssb.targetScale()
                                        + " and a soak of ten minutes, so these verdicts are only a guide.",
                        report.markdown());
    }

    private static void throughJdbc(Race race, Contender referee, Engine quern, ServerProcess server, Report report)
            throws SQLException {
        try (dev.quern.session.Connection inProcess = quern.connect();
                Connection client = server.connect()) {
            List<Times> times = race.run(
                    referee,
                    Contender.quern("In process", Dataset.QUERN, inProcess),
                    Contender.jdbc("Through pgJDBC", Dataset.QUERN, client));
            report.slowdown(
                    "SSB through pgJDBC",
                    "Quern in process",
                    times.get(2).geometricMean(),
                    times.get(1).geometricMean(),
                    1.05);
            report.times("SSB through pgJDBC", race.queries(), times.subList(1, 3));
        }
    }
}
