package dev.quern.bench.workload;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The case that asks what a small heap costs: the same queries with all the memory and with 1 GB, taking turns. */
final class Constrained {
    private static final long MOST_BYTES = 1_500_000_000;
    private static final int MOST_SLOWDOWN = 3;
    private static final String TITLE = "1 GB heap";

    private Constrained() {}

    static void measure(Race race, Contender oracle, Contender resident, Path warehouse, Report report)
            throws IOException, SQLException {
        try (SmallHeap child = new SmallHeap(warehouse)) {
            List<Times> times = race.run(oracle, resident, new Contender(TITLE, Dataset.QUERN, child));
            child.peakBytes()
                    .ifPresentOrElse(
                            bytes -> report.size(
                                    TITLE + ", process memory",
                                    "",
                                    bytes,
                                    "VmHWM, the peak of resident memory",
                                    MOST_BYTES),
                            () -> race.log().accept("This system does not tell a process's peak memory."));
            compare(race.queries(), times.get(1), times.get(2), report);
        }
    }

    static void compare(List<Query> queries, Times resident, Times small, Report report) {
        List<List<String>> rows = new ArrayList<>();
        double[] slowdowns = resident.speedUpOver(small).values();
        int worst = 0;
        for (int query = 0; query < queries.size(); query++) {
            rows.add(row(queries.get(query).label(), resident.values()[query], small.values()[query]));
            worst = slowdowns[query] > slowdowns[worst] ? query : worst;
        }
        rows.add(row("Geometric mean", resident.geometricMean(), small.geometricMean()));
        rows.add(row("Total", resident.total(), small.total()));
        verdict("in total", resident.total(), small.total(), report);
        verdict("geometric mean", resident.geometricMean(), small.geometricMean(), report);
        verdict(
                "worst query (" + queries.get(worst).label() + ")",
                resident.values()[worst],
                small.values()[worst],
                report);
        report.table(
                TITLE + ", in a child JVM whose times include sending the answer",
                List.of("Query", "Resident, ms", TITLE + ", ms", "Slowdown"),
                rows);
    }

    private static void verdict(String what, double resident, double small, Report report) {
        report.limit(
                TITLE + ", " + what,
                "Quern with its columns resident",
                Report.format("%.2fx the time (%.0f ms against %.0f ms)", small / resident, small, resident),
                "at most " + MOST_SLOWDOWN + "x",
                small <= MOST_SLOWDOWN * resident);
    }

    private static List<String> row(String label, double resident, double small) {
        return List.of(
                label,
                Report.format("%.1f", resident),
                Report.format("%.1f", small),
                Report.format("%.2fx", small / resident));
    }
}
