package dev.quern.bench.changes;

import dev.quern.bench.race.Case;
import dev.quern.bench.race.DuckDbProcess;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.bench.workload.Workload;
import dev.quern.demo.Scale;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** The SSB's fact table with a primary key, as it is updated, upserted into and added to a row at a time. */
public final class ChangesSuite {
    public static final List<Case> CASES = List.of(Case.GHOSTS, Case.UPSERT, Case.INSERTS);

    private static final int WARMUP = 3;
    private static final int RUNS = 7;

    private ChangesSuite() {}

    public static String run(Options options) throws IOException, SQLException {
        Workload ssb = SsbSuite.WORKLOAD;
        Scale scale = options.scale(ssb.targetScale());
        Race race = options.race(options.choose(ssb.queries()), WARMUP, RUNS);
        Report report = new Report();
        try (Copies copies = new Copies(ssb.dataset(scale, options), options)) {
            for (Case next : CASES) {
                if (options.wants(next)) {
                    options.log("Case: " + next);
                    switch (next) {
                        case GHOSTS -> GhostRows.measure(copies, race, report);
                        case UPSERT -> new Upserts(copies, race).measure(report);
                        default -> new SmallInserts(copies, race, scale).measure(report);
                    }
                    copies.discard();
                }
            }
        }
        boolean standard = scale.equals(ssb.targetScale())
                && race.queries().size() == ssb.queries().size();
        return """
                ## Changing tables, scale %s

                %s; DuckDB %s through JDBC.
                Each case starts from copies of the SSB's tables. Quern enforces the key (%s); DuckDB has
                no key, which spares it an index. A time runs from the SQL text to the last row or the commit, and is the median
                of %d after %d to warm up, with all taking turns. Every answer, row count and changed table matched DuckDB's.%s

                %s
                """.formatted(
                        scale,
                        Machine.describe(),
                        DuckDbProcess.version(),
                        Copies.KEY,
                        race.runs(),
                        race.warmup(),
                        standard
                                ? ""
                                : "\nThe targets are set for all the queries at scale " + ssb.targetScale()
                                        + ", so these verdicts are only a guide.",
                        report.markdown());
    }
}
