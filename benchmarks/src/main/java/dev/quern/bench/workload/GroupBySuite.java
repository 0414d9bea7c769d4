package dev.quern.bench.workload;

import dev.quern.bench.data.Groups;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.demo.Scale;
import java.util.List;
import java.util.Map;

/** Groupings of one table into 100 to 10 million groups, in the manner of the H2O.ai benchmark. */
public final class GroupBySuite {
    public static final Workload WORKLOAD = new Workload(
            "groupby",
            "Groupings",
            "Scale 1 is 10 million rows. A result of more than 100 rows is reduced to a checksum, by an outer aggregate that\n"
                    + "needs each key and measure, so as to time the engines and not the JDBC driver. Floats match to nine digits.",
            new Scale(1),
            Groups::tables,
            scale -> Query.all(Groups.queries()),
            query -> query.isCalled("sum.six-columns"),
            List.of(Case.RESIDENT, Case.CONSTRAINED),
            Map.of(Case.RESIDENT, Report.Target.GENERAL));

    private GroupBySuite() {}
}
