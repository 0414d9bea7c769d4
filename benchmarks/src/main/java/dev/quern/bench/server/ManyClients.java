package dev.quern.bench.server;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBConnection;

/** The throughput of many connections, each of which runs every query once, starting with another. */
record ManyClients(Mix mix, Options options) {
    private static final int CLIENTS = 32;

    /** The seconds that all took together, and the milliseconds of each query. */
    private record Run(double seconds, Times latencies) {}

    void measure(ServerProcess server, Connection duckDb, Report report) throws SQLException {
        List<Connection> open = new ArrayList<>();
        try {
            List<Contender> ours = new ArrayList<>();
            List<Contender> theirs = new ArrayList<>();
            for (int i = 0; i < CLIENTS; i++) {
                open.add(server.connect());
                ours.add(Contender.jdbc("Quern", Dataset.QUERN, open.get(open.size() - 1)));
                open.add(duckDb.unwrap(DuckDBConnection.class).duplicate());
                theirs.add(Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, open.get(open.size() - 1)));
            }
            race(ours, theirs, report);
        } finally {
            for (Connection connection : open) {
                connection.close();
            }
        }
    }

    private void race(List<Contender> ours, List<Contender> theirs, Report report) {
        // DuckDB is warm from giving the answers.
        for (int round = 0; round < options.warmup(1); round++) {
            run(ours, round);
        }
        List<Run> ourRuns = new ArrayList<>();
        List<Run> theirRuns = new ArrayList<>();
        for (int round = 0; round < options.runs(3); round++) {
            options.log("  run " + (round + 1));
            ourRuns.add(run(ours, round));
            theirRuns.add(run(theirs, round));
        }
        report.ratio(
                CLIENTS + " clients, throughput",
                "DuckDB with " + CLIENTS + " connections",
                perSecond(ourRuns) / perSecond(theirRuns),
                Report.format("%.1f queries a second against %.1f", perSecond(ourRuns), perSecond(theirRuns)),
                new Report.Target(2.0, 2.0, 0));
        report.spread(
                CLIENTS + " clients: the time of a query in the last run",
                List.of(ourRuns.get(ourRuns.size() - 1).latencies, theirRuns.get(theirRuns.size() - 1).latencies));
    }

    private double perSecond(List<Run> runs) {
        return CLIENTS
                * mix.size()
                / Times.median(runs.stream().mapToDouble(Run::seconds).toArray());
    }

    private Run run(List<Contender> clients, int round) {
        double[] millis = new double[CLIENTS * mix.size()];
        long start = System.nanoTime();
        try (Crowd crowd = new Crowd()) {
            crowd.add(CLIENTS, client -> {
                for (int query = 0; query < mix.size(); query++) {
                    millis[client * mix.size() + query] = mix.run(5 * client + query + round, clients.get(client));
                }
            });
        }
        return new Run(
                (System.nanoTime() - start) / 1e9, new Times(clients.get(0).name(), millis));
    }
}
