package dev.quern.bench.workload;

import static java.util.Objects.requireNonNull;

import dev.quern.bench.race.Case;
import dev.quern.bench.race.Options;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.demo.Scale;
import dev.quern.table.TableSource;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tables and queries that Quern and DuckDB can both run, and what to measure on them.
 *
 * @param name names the folder of its data
 * @param note what the report must say of its data and queries, if anything
 * @param constrained the queries that must also run in a small heap
 * @param targets for each case of speed
 */
public record Workload(
        String name,
        String title,
        String note,
        Scale targetScale,
        Function<Scale, Map<String, TableSource>> tables,
        Function<Scale, List<Query>> queriesAt,
        Predicate<Query> constrained,
        List<Case> cases,
        Map<Case, Report.Target> targets) {
    public Dataset dataset(Scale scale, Options options) throws IOException, SQLException {
        return Dataset.at(options.dataFolder().resolve(name + "-" + scale), tables.apply(scale), Map.of(), options);
    }

    /** The same rows, with one table sorted by a column. */
    public Dataset sortedDataset(Scale scale, String table, String column, Options options)
            throws IOException, SQLException {
        Path folder = options.dataFolder().resolve(name + "-by-" + column + "-" + scale);
        return Dataset.at(folder, tables.apply(scale), Map.of(table, column), options);
    }

    public List<Query> queries() {
        return queriesAt.apply(targetScale);
    }

    Report.Target target(Case which) {
        return requireNonNull(targets.get(which));
    }
}
