package dev.quern.bench.offload;

import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.OpenData;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbTable;
import dev.quern.operator.JobMetrics;
import dev.quern.operator.Metric;
import dev.quern.session.Connection;
import java.sql.SQLException;
import java.util.List;

/** The SSB's tables with one part of Smart Scan switched off, beside the same engine with all of them on. */
record ScanSavings(OpenData data, Options options, Report report) {
    private static final String UNCACHED = "column_cache = off";
    private static final int WARMUP = 3;
    private static final int RUNS = 5;

    /** A query of a few milliseconds takes this many rounds to be compiled. */
    private static final int WARMUP_OF_SHORT = 300;

    private static final int RUNS_OF_SHORT = 15;
    private static final double MOST_READ_FOR_A_MONTH = 0.03;
    private static final double RARE_SHARE = 1e-5;

    /** The SSB's query of one month, which it names in the date dimension. */
    private static final String ONE_MONTH = "Q1.2";

    void counts() throws SQLException {
        // The quantities are in no order, so that nothing can be skipped.
        Query filtered = new Query(
                "Filtered count",
                (schema, variant) -> "SELECT count(*) FROM %s.lineorder WHERE lo_quantity BETWEEN %d AND %d"
                        .formatted(schema, 1 + variant % 40, 10 + variant % 40),
                List.of());
        compare(filtered, "smart_scan", 15, WARMUP, RUNS);
        compare(overFacts("Plain count", "count(*)"), "smart_scan", 100, WARMUP, RUNS);
        compare(overFacts("Distinct count", "count(DISTINCT lo_custkey)"), "smart_scan", 4, WARMUP, RUNS);
    }

    /** Parts are drawn anew for each line, so the rows that pass are strewn over all pages. */
    void lateMaterialization(Scale scale) throws SQLException {
        long parts = SsbTable.PART.generate(scale).rowCount();
        long width = Math.max(1, Math.round(parts * RARE_SHARE));
        Query rare = new Query(
                Report.format("All columns of %.2g%% of the rows", 100.0 * width / parts),
                (schema, variant) -> {
                    long first = 1 + (parts / 2 + variant * width) % (parts - width + 1);
                    return "SELECT * FROM %s.lineorder WHERE lo_partkey BETWEEN %d AND %d"
                            .formatted(schema, first, first + width - 1);
                },
                List.of());
        compare(rare, "late_materialization", 2, WARMUP, RUNS);
    }

    /** For facts that are sorted by date in both engines. */
    void sortedByDate(List<Query> queries) throws SQLException {
        Query.Text text = SsbSuite.WORKLOAD.queries().stream()
                .filter(query -> query.isCalled(ONE_MONTH))
                .findFirst()
                .orElseThrow()
                .text();
        Query month = new Query("Sorted by date, one month (" + ONE_MONTH + ")", text, List.of());
        JobMetrics metrics = compare(month, "storage_index", 10, WARMUP_OF_SHORT, RUNS_OF_SHORT);
        long read = metrics.total(Metric.BYTES_READ);
        long eligible = metrics.total(Metric.BYTES_ELIGIBLE);
        report.limit(
                month.label() + ", bytes read",
                "the tables' stored bytes",
                Report.format(
                        "%.2f%% (%s of %s)",
                        100.0 * read / eligible, Report.megabytes(read), Report.megabytes(eligible)),
                Report.format("under %.0f%%", 100 * MOST_READ_FOR_A_MONTH),
                read < MOST_READ_FOR_A_MONTH * eligible);
        if (!queries.isEmpty()) {
            List<Times> times = options.race(queries, 2 * RUNS, RUNS).run(data.duckDb(), data.quern("Quern"));
            report.speed(
                    "Sorted by date, columns resident",
                    "DuckDB on its own format, sorted alike",
                    atLeast(2),
                    queries,
                    times.get(1),
                    times.get(0),
                    times);
        }
    }

    /** Returns the counts of a run with the setting on. */
    private JobMetrics compare(Query query, String setting, double mustReach, int warmup, int runs)
            throws SQLException {
        options.log(query.label());
        Watched on = new Watched("`" + setting + "=on`", data.connect(UNCACHED));
        Watched off = new Watched("`" + setting + "=off`", data.connect(UNCACHED, setting + " = off"));
        List<Times> times = options.race(List.of(query), warmup, runs)
                .quiet()
                .run(data.duckDb().remembering(), on.contender(), off.contender());
        double with = times.get(1).middle();
        double without = times.get(2).middle();
        report.ratio(
                query.label(),
                off.name,
                without / with,
                Report.format("%.1f ms against %.1f ms", with, without),
                atLeast(mustReach));
        report.table(
                query.label(),
                List.of("", "ms", "Skipped", "Read", "Returned by the scans", "Rows returned"),
                List.of(on.row(with), off.row(without)));
        return on.last;
    }

    private static Query overFacts(String label, String aggregate) {
        return new Query(
                label, (schema, variant) -> "SELECT " + aggregate + " FROM " + schema + ".lineorder", List.of());
    }

    private static Report.Target atLeast(double speedUp) {
        return new Report.Target(speedUp, speedUp, 0);
    }

    /** A connection, and the counts of its last query. */
    private static final class Watched {
        private final String name;
        private final Connection connection;
        private JobMetrics last = new JobMetrics();

        Watched(String name, Connection connection) {
            this.name = name;
            this.connection = connection;
        }

        Contender contender() {
            return new Contender(name, Dataset.QUERN, sql -> {
                Contender.Counted result = Contender.ask(connection, sql);
                last = result.metrics();
                return result.answer();
            });
        }

        List<String> row(double millis) {
            return List.of(
                    name,
                    Report.format("%.1f", millis),
                    Report.megabytes(last.total(Metric.BYTES_SKIPPED)),
                    Report.megabytes(last.total(Metric.BYTES_READ)),
                    Report.megabytes(last.total(Metric.BYTES_RETURNED)),
                    Report.format("%,d", last.total(Metric.ROWS_RETURNED)));
        }
    }
}
