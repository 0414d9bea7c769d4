package dev.quern.bench.workload;

import dev.quern.bench.data.Tpch;
import dev.quern.bench.data.TpchQuery;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.demo.Scale;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** TPC-H: eight tables and 22 queries. */
public final class TpchSuite {
    public static final Workload WORKLOAD = new Workload(
            "tpch",
            "TPC-H",
            "The parameters are drawn from the specification's ranges, and Q15's view is a WITH query.",
            new Scale(5),
            Tpch::tables,
            scale -> IntStream.rangeClosed(1, Tpch.QUERIES)
                    .mapToObj(number -> new TpchQuery(number, scale))
                    .map(query -> new Query("Q" + query.number(), query::sql, query.orderedBy()))
                    .toList(),
            query -> true,
            List.of(Case.RESIDENT, Case.CONSTRAINED),
            Map.of(Case.RESIDENT, Report.Target.GENERAL));

    private TpchSuite() {}
}
