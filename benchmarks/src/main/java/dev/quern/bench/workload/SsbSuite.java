package dev.quern.bench.workload;

import dev.quern.bench.race.Case;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbQuery;
import dev.quern.demo.SsbTable;
import dev.quern.table.TableSource;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The Star Schema Benchmark: five tables, joined by 13 queries. */
public final class SsbSuite {
    public static final Workload WORKLOAD = new Workload(
            "ssb",
            "Star Schema Benchmark",
            "",
            new Scale(10),
            SsbSuite::tables,
            scale -> Arrays.stream(SsbQuery.values())
                    .map(query -> new Query(query.label(), query::sql, query.orderedBy()))
                    .toList(),
            query -> false,
            List.of(Case.RESIDENT, Case.UNCACHED, Case.THREADS, Case.MEMORY, Case.SIZE),
            Map.of(
                    Case.RESIDENT, new Report.Target(2.0, 3.0, 1.0),
                    Case.UNCACHED, new Report.Target(1.2, 2.0, 0),
                    Case.THREADS, new Report.Target(1.7, 1.95, 0)));

    private SsbSuite() {}

    private static Map<String, TableSource> tables(Scale scale) {
        Map<String, TableSource> tables = new LinkedHashMap<>();
        for (SsbTable table : SsbTable.values()) {
            tables.put(table.tableName(), table.generate(scale));
        }
        return tables;
    }
}
