package dev.quern.bench.workload;

import dev.quern.bench.data.Shop;
import dev.quern.bench.data.ShopQuery;
import dev.quern.bench.race.Case;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.demo.Scale;
import java.util.List;
import java.util.Map;

/** Many different small queries on a small star, where planning counts for as much as running. */
public final class DashboardSuite {
    public static final Workload WORKLOAD = new Workload(
            "dashboard",
            "Dashboard queries",
            "",
            new Scale(1),
            Shop::tables,
            scale -> Query.all(ShopQuery.all()),
            query -> false,
            List.of(Case.RESIDENT),
            Map.of(Case.RESIDENT, new Report.Target(0.5, 1.0, 0)));

    private DashboardSuite() {}
}
