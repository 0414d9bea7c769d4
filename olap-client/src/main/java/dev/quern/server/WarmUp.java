package dev.quern.server;

import dev.quern.ask.Questions;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbModel;
import dev.quern.demo.SsbQuery;
import dev.quern.demo.SsbSchema;
import dev.quern.report.Drill;
import dev.quern.report.Filter;
import dev.quern.report.Limits;
import dev.quern.report.ReportRequest;
import dev.quern.report.Reports;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.session.ResultHandler;
import dev.quern.statement.LoadProgress;
import dev.quern.table.TableName;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Has the JVM load the parser, the planner and the operators before a client needs them, by querying a tiny star. */
final class WarmUp {
    private static final Scale SCALE = new Scale(0.001);
    private static final int MOST_ROUNDS = 40;

    /** No round begins after this. */
    private static final Duration TIME = Duration.ofSeconds(1);

    /** What the star's own queries lack, and dashboards have. */
    private static final List<String> OTHER_FORMS = List.of(
            "SELECT * FROM lineorder WHERE lo_shipmode LIKE 'A%' AND lo_tax IN (1, 2) ORDER BY lo_revenue DESC LIMIT 10",
            """
            WITH modes AS (
                SELECT lo_shipmode, count(DISTINCT lo_custkey) AS buyers, avg(lo_revenue) AS mean
                FROM lineorder LEFT JOIN part ON lo_partkey = p_partkey
                WHERE lo_quantity > (SELECT min(lo_quantity) FROM lineorder) GROUP BY 1)
            SELECT rank() OVER (ORDER BY buyers), CASE WHEN mean > 0 THEN round(mean, 2) END, date_trunc('month', now())
            FROM modes""");

    /** It is read, and its report run and drilled into, as in the console. */
    private static final String QUESTION = "profit by region in 1997 with totals";

    private WarmUp() {}

    /** Returns the number of queries that it ran. */
    static int run(Engine served) throws IOException {
        try (ScratchWarehouse scratch = new ScratchWarehouse(served, ScratchWarehouse.USUAL_PARENT);
                Connection connection = scratch.engine.connect()) {
            SsbSchema.prepare(scratch.engine.warehouse(), TableName.DEFAULT_SCHEMA, SCALE)
                    .forEach(load -> connection.load(load, LoadProgress.NONE));
            SsbModel.declare(connection, TableName.DEFAULT_SCHEMA);
            long start = System.nanoTime();
            int rounds = 0;
            do {
                round(connection, rounds++);
            } while (rounds < MOST_ROUNDS && System.nanoTime() - start < TIME.toNanos());
            return rounds * (SsbQuery.values().length + OTHER_FORMS.size() + 2);
        }
    }

    private static void round(Connection connection, int round) {
        // Serial and parallel plans differ.
        connection.execute("SET parallel_min_time_threshold = " + round % 2, ResultHandler.discarding());
        for (SsbQuery query : SsbQuery.values()) {
            connection.execute(query.sql(TableName.DEFAULT_SCHEMA, round), ResultHandler.discarding());
        }
        OTHER_FORMS.forEach(sql -> connection.execute(sql, ResultHandler.discarding()));
        ReportRequest request = Questions.read(connection, QUESTION, Optional.of(TableName.of("lineorder")))
                .request();
        Reports.run(connection, request);
        connection.consistently(() -> new Drill(
                        connection, connection.star(request.table()), request, ResultHandler.discarding(), Limits.USUAL)
                .into(List.of(new Drill.Step("c_region", Filter.Choice.of("ASIA"))), "c_nation"));
    }
}
