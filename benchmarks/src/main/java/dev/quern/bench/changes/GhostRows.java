package dev.quern.bench.changes;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** The queries after a hundredth of the facts were updated at random, beside the same queries on a clean table. */
final class GhostRows {
    private static final double MOST_EXACT = 1.15;
    private static final double MOST_FAST = 1.05;

    /** The key, scrambled by squaring it modulo a prime, which both engines compute alike. */
    private static final String SCRAMBLED = "((lo_orderkey::BIGINT * 8 + lo_linenumber) * 48271 % 2147483647)";

    private static final String CHOSEN = SCRAMBLED + " * " + SCRAMBLED + " % 2147483647 % 100 = 0";

    /** It changes what every query filters on or sums. */
    private static final String UPDATE = """
            UPDATE lineorder
            SET lo_quantity = lo_quantity % 50 + 1, lo_discount = (lo_discount + 1) % 11, lo_revenue = lo_revenue + 100
            WHERE\s""" + CHOSEN;

    private GhostRows() {}

    static void measure(Copies copies, Race race, Report report) throws IOException, SQLException {
        DuckDbCopy before = copies.duckDb();
        DuckDbCopy after = copies.duckDb();
        long start = System.nanoTime();
        long updated = after.change(UPDATE);
        double theirMillis = (System.nanoTime() - start) / 1e6;
        after.change("CHECKPOINT");
        DuckDbCopy bothVersions = bothVersions(copies, after);

        QuernCopy exact = copies.quern("Exact");
        start = System.nanoTime();
        Answer.expect(exact.name(), "rows updated", exact.change(UPDATE), updated);
        double ourMillis = (System.nanoTime() - start) / 1e6;
        Answer.expect(exact.name(), "ghost rows", exact.figure("ghost_rows"), updated);
        exact.checkTotals(QuernCopy.totals(after, 0));
        QuernCopy fast = new QuernCopy("FastScan", exact.engine());
        fast.change("SET fastscan = on");

        // Each of Quern's turns follows one of DuckDB's, so that none finds the processor's caches warmer.
        List<Times> times = race.runInGroups(
                2,
                before.contender(),
                copies.quern("Clean").contender(),
                after.contender(),
                exact.contender(),
                bothVersions.contender(),
                fast.contender());
        double clean = times.get(1).geometricMean();
        report.slowdown("1% updated, exact", "a clean table", times.get(3).geometricMean(), clean, MOST_EXACT);
        report.slowdown("1% updated, FastScan", "a clean table", times.get(5).geometricMean(), clean, MOST_FAST);
        report.times(
                Report.format(
                        "After updating %,d rows, which took %,.0f ms from cold, and DuckDB %,.0f ms",
                        updated, ourMillis, theirMillis),
                race.queries(),
                List.of(times.get(1), times.get(3), times.get(5), times.get(2)));
    }

    /** The rows that FastScan must see: all the old ones, and the new versions. */
    private static DuckDbCopy bothVersions(Copies copies, DuckDbCopy after) throws IOException, SQLException {
        String versions = Dataset.literal(copies.newFile("versions.parquet"));
        after.change("COPY (FROM lineorder WHERE " + CHOSEN + ") TO " + versions);
        DuckDbCopy both = copies.duckDb();
        both.change("INSERT INTO lineorder FROM " + versions);
        both.change("CHECKPOINT");
        return both;
    }
}
