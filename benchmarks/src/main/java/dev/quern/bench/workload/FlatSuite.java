package dev.quern.bench.workload;

import dev.quern.bench.data.WebLog;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.demo.Scale;
import java.util.List;
import java.util.Map;

/** One wide, skewed table with long text, in the manner of ClickBench. */
public final class FlatSuite {
    public static final Workload WORKLOAD = new Workload(
            "flat",
            "Web log",
            "Scale 1 is 20 million rows of 30 columns.",
            new Scale(1),
            WebLog::tables,
            scale -> Query.all(WebLog.queries()),
            query -> false,
            List.of(Case.RESIDENT),
            Map.of(Case.RESIDENT, Report.Target.GENERAL));

    private FlatSuite() {}
}
