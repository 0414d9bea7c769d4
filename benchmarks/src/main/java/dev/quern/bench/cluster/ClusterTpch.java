package dev.quern.bench.cluster;

import dev.quern.bench.data.Tpch;
import dev.quern.bench.data.TpchQuery;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.workload.ClusterTables;
import dev.quern.bench.workload.TpchAnswers;
import dev.quern.bench.workload.TpchSuite;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.Metric;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.type.Plural;
import java.util.List;
import java.util.Map;

/** TPC-H's published answers from YARN, and the jobs that each query takes: as planned, and with joins partitioned. */
final class ClusterTpch {
    static final List<Case> CASES = List.of(Case.ANSWERS, Case.PARTITIONED);

    private ClusterTpch() {}

    static void check(String warehouse, List<Query> queries, Options options, Report report) {
        try (Engine engine = Engine.open(warehouse, Map.of())) {
            String schema = ClusterTables.load(engine, TpchSuite.WORKLOAD, Tpch.ANSWERED_SCALE, options)
                    .schema();
            for (Case next : CASES.stream().filter(options::wants).toList()) {
                options.log("Case: " + next);
                try (Connection connection = engine.connect()) {
                    Contender.ask(connection, "SET runner = hadoop");
                    String title = "TPC-H at scale " + Tpch.ANSWERED_SCALE;
                    if (next == Case.PARTITIONED) {
                        Contender.ask(connection, "SET broadcast_bytes = 1");
                        title += ", `broadcast_bytes=1`";
                    }
                    List<List<String>> rows = queries.stream()
                            .map(query -> run(connection, schema, query.label(), options))
                            .toList();
                    report.limit(title, "the published answers", rows.size() + " right", "all right", true);
                    report.table(title, List.of("Query", "Jobs", "Maps", "Reducers", "Seconds"), rows);
                }
            }
        }
    }

    private static List<String> run(Connection connection, String schema, String label, Options options) {
        int number = Integer.parseInt(label.substring("Q".length()));
        String sql = TpchQuery.inSchema(schema, new TpchQuery(number, Tpch.ANSWERED_SCALE).published());
        long start = System.nanoTime();
        Contender.Counted result = Contender.ask(connection, sql);
        double seconds = (System.nanoTime() - start) / 1e9;
        TpchAnswers.difference(number, result.answer()).ifPresent(difference -> {
            throw new IllegalStateException(
                    "WRONG ANSWER to %s, against the published one: %s\n%s".formatted(label, difference, sql));
        });
        JobMetrics metrics = result.metrics();
        if (metrics.total(Metric.JOBS) > 0 && metrics.total(Metric.MAP_MILLIS) == 0) {
            throw new IllegalStateException(label + " has no map time from YARN: mapreduce.framework.name is not yarn");
        }
        options.log("  " + label + " is right, in " + Plural.count(metrics.total(Metric.JOBS), "job"));
        return List.of(
                label,
                Long.toString(metrics.total(Metric.JOBS)),
                Long.toString(metrics.total(Metric.MAP_TASKS)),
                Long.toString(metrics.total(Metric.REDUCE_TASKS)),
                Report.format("%.1f", seconds));
    }
}
