package dev.quern.bench.offload;

import dev.quern.bench.race.Case;
import dev.quern.bench.race.DuckDbProcess;
import dev.quern.bench.race.Machine;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.OpenData;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.bench.workload.TpchSuite;
import dev.quern.bench.workload.Workload;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What Smart Scan saves, how well the degree of parallelism is chosen, and what the account of it all costs. */
public final class OffloadSuite {
    public static final List<Case> CASES =
            List.of(Case.COUNTS, Case.SORTED, Case.LATE, Case.SMALL, Case.LARGE, Case.ACCOUNT);

    private static final Workload SSB = SsbSuite.WORKLOAD;
    private static final Workload TPCH = TpchSuite.WORKLOAD;
    private static final int LARGE_OVER_SMALL = 100;

    /** Below this, TPC-H has too few suppliers for its generator. */
    private static final double LEAST_SCALE = 0.002;

    private final Options options;
    private final Scale large;
    private final Scale small;
    private final Report report = new Report();

    /** Kept, so that {@code --rebuild} builds each only once. */
    private final Map<String, Dataset> datasets = new HashMap<>();

    private OffloadSuite(Options options) {
        this.options = options;
        this.large = options.scale(SSB.targetScale());
        this.small = shrunk(LARGE_OVER_SMALL);
    }

    public static String run(Options options) throws IOException, SQLException {
        OffloadSuite suite = new OffloadSuite(options);
        // Refuses a wrong name before any data is built.
        options.choose(
                Stream.concat(SSB.queries().stream(), TPCH.queries().stream()).toList());
        for (Case next : CASES) {
            if (options.wants(next)) {
                options.log("Case: " + next);
                suite.measure(next);
            }
        }
        return suite.heading() + suite.report.markdown() + "\n";
    }

    private void measure(Case which) throws IOException, SQLException {
        switch (which) {
            case COUNTS, LATE -> {
                try (OpenData data = new OpenData(dataset(SSB, large))) {
                    ScanSavings savings = new ScanSavings(data, options, report);
                    if (which == Case.COUNTS) {
                        savings.counts();
                    } else {
                        savings.lateMaterialization(large);
                    }
                }
            }
            case SORTED -> {
                try (OpenData data = new OpenData(
                        SSB.sortedDataset(large, SsbTable.LINEORDER.tableName(), "lo_orderdate", options))) {
                    new ScanSavings(data, options, report).sortedByDate(queries(SSB, large));
                }
            }
            case SMALL -> {
                choices(SSB, small, Choices.Rounds.OF_SMALL_TABLES);
                choices(TPCH, small, Choices.Rounds.OF_SMALL_TABLES);
            }
            case LARGE -> {
                choices(SSB, large, Choices.Rounds.OF_LARGE_TABLES);
                choices(TPCH, shrunk(2), Choices.Rounds.OF_LARGE_TABLES);
            }
            case ACCOUNT -> {
                List<Query> queries = queries(SSB, small);
                if (!queries.isEmpty()) {
                    AccountCost.measure(dataset(SSB, small), "SSB at scale " + small, queries, options, report);
                }
            }
            default -> throw new IllegalArgumentException(which + " belongs to another suite");
        }
    }

    private void choices(Workload workload, Scale scale, Choices.Rounds rounds) throws IOException, SQLException {
        List<Query> queries = queries(workload, scale);
        if (!queries.isEmpty()) {
            try (OpenData data = new OpenData(dataset(workload, scale))) {
                String title = (workload.equals(SSB) ? "SSB" : workload.title()) + " at scale " + scale;
                Choices.measure(data, title, queries, rounds, options, report);
            }
        }
    }

    private List<Query> queries(Workload workload, Scale scale) {
        return workload.queriesAt().apply(scale).stream().filter(options::wants).toList();
    }

    private Dataset dataset(Workload workload, Scale scale) throws IOException, SQLException {
        String name = workload.name() + scale;
        Dataset data = datasets.get(name);
        if (data == null) {
            data = workload.dataset(scale, options);
            datasets.put(name, data);
        }
        return data;
    }

    private Scale shrunk(int times) {
        return new Scale(Math.max(LEAST_SCALE, large.factor() / times));
    }

    private String heading() throws IOException, SQLException {
        return """
                ## Offload and automatic parallelism, scale %s

                %s; DuckDB %s through JDBC.
                The tables are the SSB's, with `column_cache=off`, unless a case says otherwise. Times run from the SQL text to
                the last row read, and are medians after a warm-up, with all taking turns. Every answer matched DuckDB's.%s%s

                """.formatted(
                        large,
                        Machine.describe(),
                        DuckDbProcess.version(),
                        options.wants(Case.SMALL) || options.wants(Case.LARGE) ? "\n" + Choices.METHOD : "",
                        large.equals(SSB.targetScale()) && !options.namesQueries()
                                ? ""
                                : "\nThe targets are set for all the queries at scale " + SSB.targetScale()
                                        + ", so these verdicts are only a guide.");
    }
}
