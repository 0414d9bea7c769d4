package dev.quern.bench.server;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import dev.quern.demo.SsbQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** How small queries fare while other clients keep the server full of long ones. */
record Fairness(ServerProcess server, Contender referee, Options options) {
    private static final int LONG_CLIENTS = 8;
    private static final int SAMPLES_A_RUN = 40;
    private static final double MOST = 5;

    static final Query TINY = new Query(
            "A query of one dimension",
            (schema, variant) -> "SELECT s_region, count(*) FROM %s.supplier WHERE s_suppkey > %d GROUP BY 1 ORDER BY 1"
                    .formatted(schema, variant),
            List.of(0));

    private static final Query STAR = new Query("Q1.2", SsbQuery.Q1_2::sql, List.of());

    private static final Query LONG = new Query(
            "A grouping into millions of groups",
            (schema, variant) -> """
                    SELECT lo_partkey, lo_tax, sum(lo_revenue) FROM %s.lineorder WHERE lo_quantity > %d
                    GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10""".formatted(schema, variant),
            List.of(2, 0, 1));

    /** @param pause before each query, in which the long ones take all cores again */
    private record Probe(String name, Mix mix, Duration pause) {}

    void measure(Report report) throws SQLException {
        Mix tiny = new Mix(List.of(TINY), referee);
        Mix longOnes = new Mix(List.of(LONG), referee);
        List<Probe> probes = List.of(
                new Probe(TINY.label() + ", back to back", tiny, Duration.ZERO),
                new Probe(TINY.label() + ", every 20 ms", tiny, Duration.ofMillis(20)),
                new Probe(STAR.label() + ", every 20 ms", new Mix(List.of(STAR), referee), Duration.ofMillis(20)));
        try (Connection connection = server.connect()) {
            Contender client = Contender.jdbc("Quern", Dataset.QUERN, connection);
            longOnes.run(0, client);
            double longMillis = longOnes.run(1, client);
            sample(probes, client, options.warmup(5));
            List<Times> idle = sample(probes, client, options.runs(5));
            List<Times> loaded;
            try (Crowd crowd = new Crowd()) {
                crowd.add(LONG_CLIENTS, number -> {
                    try (Connection own = server.connect()) {
                        for (int next = number; crowd.stays(); next++) {
                            longOnes.run(next, Contender.jdbc("Quern", Dataset.QUERN, own));
                        }
                    }
                });
                // Until the queue has filled.
                LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
                loaded = sample(probes, client, options.runs(5));
            }
            report(idle, loaded, longMillis, report);
        }
    }

    private static List<Times> sample(List<Probe> probes, Contender client, int runs) throws SQLException {
        List<Times> all = new ArrayList<>();
        for (Probe probe : probes) {
            double[] millis = new double[runs * SAMPLES_A_RUN];
            for (int i = 0; i < millis.length; i++) {
                LockSupport.parkNanos(probe.pause.toNanos());
                millis[i] = probe.mix.run(i, client);
            }
            all.add(new Times(probe.name, millis));
        }
        return all;
    }

    private static void report(List<Times> idle, List<Times> loaded, double longMillis, Report report) {
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < idle.size(); i++) {
            Times alone = idle.get(i);
            Times beside = loaded.get(i);
            report.slowdown(
                    alone.name() + ", 95th percentile beside long ones",
                    "its median on an idle server",
                    beside.percentile(0.95),
                    alone.middle(),
                    MOST);
            List<String> row = new ArrayList<>(List.of(alone.name()));
            for (double millis : new double[] {
                alone.middle(), alone.percentile(0.95), beside.middle(), beside.percentile(0.95), beside.most()
            }) {
                row.add(Report.format("%.2f", millis));
            }
            rows.add(row);
        }
        report.table(
                Report.format(
                        "Small queries beside %d clients whose query takes %.0f ms alone", LONG_CLIENTS, longMillis),
                List.of("", "Idle median, ms", "Idle 95th", "Loaded median", "Loaded 95th", "Loaded slowest"),
                rows);
    }
}
