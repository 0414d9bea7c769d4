package dev.quern.bench.changes;

import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Race;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.type.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Upserts of recent facts from a Parquet file, in each of Quern's three ways, beside DuckDB's MERGE and beside the same
 * upserts into only the newest tenth of the table. Each file corrects the newest orders that none has corrected yet, and
 * a tenth of its rows are new.
 */
final class Upserts {
    private static final int ROWS = 100_000;
    private static final int SHRINK = 10;
    private static final Report.Target BESIDE_DUCKDB = new Report.Target(1.0, 1.0, 0);

    /** What counts as a cost that does not follow the size of the table, when that is ten times as large. */
    private static final double MOST_GROWTH = 1.5;

    private static final List<String> COLUMNS =
            Copies.FIELDS.stream().map(Field::name).toList();

    private final Copies copies;
    private final Race race;
    private final DuckDbCopy duckDb;
    private final long lastOrder;
    private final long firstRecentOrder;
    private final long rows;

    private enum Way {
        MERGE("MERGE"),
        ON_CONFLICT("INSERT ... ON CONFLICT"),
        LOAD("load --upsert");

        private final String title;

        Way(String title) {
            this.title = title;
        }
    }

    /** Returns the number of rows upserted. */
    private interface Upsert {
        long run(Path file) throws SQLException;
    }

    private record Entrant(Times times, Upsert upsert) {}

    Upserts(Copies copies, Race race) throws IOException, SQLException {
        this.copies = copies;
        this.race = race;
        duckDb = copies.duckDb();
        lastOrder = duckDb.number("SELECT max(lo_orderkey) FROM lineorder");
        firstRecentOrder = lastOrder - lastOrder / SHRINK;
        long recent = duckDb.number("SELECT count(*) FROM lineorder WHERE lo_orderkey >= " + firstRecentOrder);
        rows = Math.min(ROWS, recent / (race.warmup() + race.runs()));
    }

    void measure(Report report) throws IOException, SQLException {
        Entrant peer = entrant("DuckDB, MERGE", file -> duckDb.change(merge(file)));
        List<Entrant> entrants = new ArrayList<>(List.of(peer));
        List<QuernCopy> wholes = new ArrayList<>();
        List<QuernCopy> tenths = new ArrayList<>();
        String newestTenth = Dataset.literal(copies.newFile("recent.parquet"));
        duckDb.change("COPY (FROM lineorder WHERE lo_orderkey >= " + firstRecentOrder + ") TO " + newestTenth);
        for (Way way : Way.values()) {
            QuernCopy whole = copies.quern("Quern, " + way.title);
            QuernCopy tenth = withOnly(newestTenth, copies.quern(whole.name() + ", a tenth of the table"));
            wholes.add(whole);
            tenths.add(tenth);
            entrants.add(entrant(whole.name(), file -> upsert(whole, way, file)));
            entrants.add(entrant(tenth.name(), file -> upsert(tenth, way, file)));
        }
        takeTurns(entrants);
        Answer all = QuernCopy.totals(duckDb, 0);
        wholes.forEach(whole -> whole.checkTotals(all));
        Answer recent = QuernCopy.totals(duckDb, firstRecentOrder);
        tenths.forEach(tenth -> tenth.checkTotals(recent));
        report(entrants.stream().map(Entrant::times).toList(), report);
    }

    private Entrant entrant(String name, Upsert upsert) {
        return new Entrant(new Times(name, new double[race.runs()]), upsert);
    }

    private static QuernCopy withOnly(String file, QuernCopy copy) {
        copy.change("DROP TABLE lineorder");
        copy.change("CREATE TABLE lineorder AS SELECT * FROM " + file);
        copy.change("ALTER TABLE lineorder ADD PRIMARY KEY (" + Copies.KEY + ")");
        return copy;
    }

    private void takeTurns(List<Entrant> entrants) throws IOException, SQLException {
        List<Path> files = new ArrayList<>();
        for (int round = 0; round < race.warmup() + race.runs(); round++) {
            files.add(writeFile(round));
        }
        for (int round = 0; round < files.size(); round++) {
            for (int turn = 0; turn < entrants.size(); turn++) {
                Entrant entrant = entrants.get((turn + round) % entrants.size());
                long start = System.nanoTime();
                long upserted = entrant.upsert().run(files.get(round));
                double millis = (System.nanoTime() - start) / 1e6;
                Answer.expect(entrant.times().name(), "rows upserted", upserted, rows);
                race.log()
                        .accept(Report.format(
                                "  %d: %s: %.1f ms", round + 1, entrant.times().name(), millis));
                if (round >= race.warmup()) {
                    entrant.times().values()[round - race.warmup()] = millis;
                }
            }
        }
    }

    /** New orders are copies of old ones, mirrored in the last key, so each round's come after those before. */
    private Path writeFile(int round) throws IOException, SQLException {
        Path file = copies.newFile("upsert.parquet");
        long added = rows / 10;
        long corrected = rows - added;
        String newest = "FROM lineorder WHERE lo_orderkey >= " + firstRecentOrder
                + " ORDER BY lo_orderkey DESC, lo_linenumber LIMIT %d OFFSET %d";
        duckDb.change("""
                COPY (
                  SELECT * REPLACE (lo_quantity %% 50 + 1 AS lo_quantity, lo_revenue + 100 AS lo_revenue) FROM (%s)
                  UNION ALL
                  SELECT * REPLACE (%d - lo_orderkey AS lo_orderkey) FROM (%s)
                  ORDER BY %s
                ) TO %s""".formatted(
                        newest.formatted(corrected, round * corrected),
                        2 * lastOrder + 1,
                        newest.formatted(added, round * added),
                        Copies.KEY,
                        Dataset.literal(file)));
        return file;
    }

    private static long upsert(QuernCopy copy, Way way, Path file) {
        return switch (way) {
            case MERGE -> copy.change(merge(file));
            case ON_CONFLICT ->
                copy.change("INSERT INTO lineorder SELECT * FROM %s ON CONFLICT (%s) DO UPDATE SET %s"
                        .formatted(Dataset.literal(file), Copies.KEY, assignments("excluded")));
            case LOAD ->
                copy.connection()
                        .load(
                                LoadRequest.ofFiles(
                                        TableName.of(Copies.FACTS), List.of(file.toString()), LoadRequest.Mode.UPSERT),
                                LoadProgress.NONE)
                        .rows();
        };
    }

    private static String merge(Path file) {
        return """
                MERGE INTO lineorder AS t USING (SELECT * FROM %s) AS s
                ON t.lo_orderkey = s.lo_orderkey AND t.lo_linenumber = s.lo_linenumber
                WHEN MATCHED THEN UPDATE SET %s
                WHEN NOT MATCHED THEN INSERT VALUES (%s)""".formatted(
                        Dataset.literal(file),
                        assignments("s"),
                        COLUMNS.stream().map(column -> "s." + column).collect(Collectors.joining(", ")));
    }

    /** Of every column after the two of the key. */
    private static String assignments(String source) {
        return COLUMNS.stream()
                .skip(2)
                .map(column -> column + " = " + source + "." + column)
                .collect(Collectors.joining(", "));
    }

    /** DuckDB's times come first, and then those of each way: into the whole table, and into the tenth. */
    private void report(List<Times> times, Report report) {
        double peer = times.get(0).middle();
        Iterator<Times> ours = times.listIterator(1);
        for (Way way : Way.values()) {
            double whole = ours.next().middle();
            double tenth = ours.next().middle();
            String title = Report.format("%,d recent rows by `%s`", rows, way.title);
            report.ratio(
                    title,
                    "DuckDB's MERGE",
                    peer / whole,
                    Report.format("%.1f ms against %.1f ms", whole, peer),
                    BESIDE_DUCKDB);
            report.slowdown(title, "a table of a tenth the size", whole, tenth, MOST_GROWTH);
        }
        report.spread("Each upsert, with any compaction or checkpoint that it sets off", times);
    }
}
