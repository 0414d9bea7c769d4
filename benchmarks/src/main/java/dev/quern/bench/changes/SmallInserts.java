package dev.quern.bench.changes;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import dev.quern.demo.Scale;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Inserts and queries after many single-row inserts, beside those on tables that have had few or none. The two take turns,
 * because the real start of the run would have the excuse of a cold JVM.
 */
final class SmallInserts {
    private static final int INSERTS = 2_000;
    private static final int FEWEST_INSERTS = 20;
    private static final double MOST_SLOWDOWN = 2;

    /** How many of a table's inserts count as its start. */
    private static final int START = 20;

    /** How many more inserts may be spent on reaching the most delta chunks. */
    private static final int MOST_EXTRA = 500;

    private final Copies copies;
    private final Race race;
    private final int count;
    private final DuckDbCopy duckDb;
    private final QuernCopy aged;

    /** The VALUES of each insert. */
    private final List<String> rows = new ArrayList<>();

    private int inserted;

    /** Below scale 1, which is for trying things out, there are fewer inserts. */
    SmallInserts(Copies copies, Race race, Scale scale) throws IOException, SQLException {
        this.copies = copies;
        this.race = race;
        count = (int) Math.max(FEWEST_INSERTS, INSERTS * Math.min(1, scale.factor()));
        duckDb = copies.duckDb();
        aged = copies.quern("After the inserts");
        Answer newOrders = duckDb.ask("""
                SELECT * REPLACE ((SELECT max(lo_orderkey) FROM lineorder) + row_number() OVER () AS lo_orderkey)
                FROM (FROM lineorder LIMIT %d)""".formatted(count + MOST_EXTRA));
        for (List<@Nullable String> row : newOrders.rows()) {
            rows.add(IntStream.range(0, row.size())
                    .mapToObj(column -> Copies.FIELDS.get(column).type().isNumeric()
                            ? row.get(column)
                            : Dataset.literal(requireNonNull(row.get(column))))
                    .collect(Collectors.joining(", ", "(", ")")));
        }
    }

    void measure(Report report) throws IOException, SQLException {
        Times all = new Times(Report.format("All %,d", count), new double[count]);
        int compared = count / 10;
        Times first = new Times("The first " + START + " into fresh tables", new double[compared]);
        QuernCopy fresh = aged;
        for (int index = 0; index < count; index++) {
            all.values()[index] = insert(aged, inserted++);
            int turn = index - (count - compared);
            if (turn >= 0) {
                if (turn % START == 0) {
                    fresh = copies.quern("A fresh table");
                }
                first.values()[turn] = insert(fresh, turn % START);
            }
            if (inserted % compared == 0) {
                race.log()
                        .accept(Report.format(
                                "  %,d inserts: %.1f ms each",
                                inserted,
                                Times.median(Arrays.copyOfRange(all.values(), inserted - compared, inserted))));
            }
        }
        Times last = new Times("The last " + compared, Arrays.copyOfRange(all.values(), count - compared, count));
        String title = Report.format("After %,d inserts, the median ", count);
        report.slowdown(title + "insert", "a table's first inserts", last.middle(), first.middle(), MOST_SLOWDOWN);
        report.spread("Each insert, with any compaction that it sets off", List.of(first, last, all));

        long deltaChunks = insertUntilCompactionIsDue();
        duckDb.change("INSERT INTO lineorder VALUES " + String.join(", ", rows.subList(0, inserted)));
        aged.checkTotals(QuernCopy.totals(duckDb, 0));
        List<Times> times = race.runInGroups(
                2,
                copies.duckDb().contender(),
                copies.quern("Clean").contender(),
                duckDb.contender(),
                aged.contender());
        report.slowdown(
                title + "query",
                "a clean table",
                times.get(3).middle(),
                times.get(1).middle(),
                MOST_SLOWDOWN);
        report.times(
                Report.format("After %,d inserts, with %d delta chunks", inserted, deltaChunks),
                race.queries(),
                List.of(times.get(1), times.get(3)));
    }

    /** Returns the milliseconds that it took. */
    private double insert(QuernCopy table, int row) {
        long start = System.nanoTime();
        long added = table.change("INSERT INTO lineorder VALUES " + rows.get(row));
        double millis = (System.nanoTime() - start) / 1e6;
        Answer.expect(table.name(), "rows inserted", added, 1);
        return millis;
    }

    /**
     * A round number of inserts may end just after a compaction, which would flatter the queries. So this goes on through
     * the next one, and stops when there are as many delta chunks again as there were before it. Returns that number.
     */
    private long insertUntilCompactionIsDue() {
        long chunks = aged.figure("delta_chunks");
        long peak = Long.MAX_VALUE;
        while (chunks < peak && inserted < count + Math.min(MOST_EXTRA, count / 4)) {
            insert(aged, inserted++);
            long now = aged.figure("delta_chunks");
            if (now < chunks) {
                peak = chunks;
            }
            chunks = now;
        }
        return chunks;
    }
}
