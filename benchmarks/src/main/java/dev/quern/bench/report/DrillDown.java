package dev.quern.bench.report;

import static java.util.stream.Collectors.joining;

import dev.quern.bench.race.Query;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The children of one row of a report on the demo's star, as the console asks for them and as a person would write the query.
 *
 * @param path the groupings down to the row, of which the report has the first
 * @param members the row's, for each variant
 * @param joins with the conditions for the row, in which {@code %1$s} is its first member
 */
record DrillDown(
        String label, List<String> path, IntFunction<List<String>> members, String into, String child, String joins) {
    private static final List<String> REGIONS = List.of("AFRICA", "AMERICA", "ASIA", "EUROPE", "MIDDLE EAST");
    private static final List<String> NATIONS = List.of("KENYA", "BRAZIL", "JAPAN", "FRANCE", "EGYPT");

    static final List<DrillDown> ALL = List.of(
            new DrillDown(
                    "nations",
                    List.of("c_region"),
                    n -> List.of(REGIONS.get(n % 5)),
                    "c_nation",
                    "c_nation",
                    "JOIN customer ON lo_custkey = c_custkey WHERE c_region = '%s'"),
            new DrillDown(
                    "cities",
                    List.of("s_region", "s_nation"),
                    n -> List.of(REGIONS.get(n % 5), NATIONS.get(n % 5)),
                    "s_city",
                    "s_city",
                    "JOIN supplier ON lo_suppkey = s_suppkey WHERE s_region = '%s' AND s_nation = '%s'"),
            new DrillDown(
                    "brands",
                    List.of("p_mfgr", "p_category"),
                    n -> List.of("MFGR#" + (1 + n % 5), "MFGR#" + (1 + n % 5) + (1 + n % 4)),
                    "p_brand1",
                    "p_brand1",
                    "JOIN part ON lo_partkey = p_partkey WHERE p_mfgr = '%s' AND p_category = '%s'"),
            new DrillDown(
                    "months",
                    List.of("d_year"),
                    n -> List.of(year(n)),
                    "d_yearmonthnum",
                    "d_yearmonthnum",
                    "JOIN dates ON lo_orderdate = d_datekey WHERE d_year = %s"),
            new DrillDown(
                    "days",
                    List.of("d_year", "d_yearmonthnum"),
                    n -> List.of(year(n), year(n) + "0" + (1 + n % 9)),
                    "d_datekey",
                    "d_datekey",
                    "JOIN dates ON lo_orderdate = d_datekey WHERE d_year = %s AND d_yearmonthnum = %s"),
            new DrillDown(
                    "quarters",
                    List.of("year(d_datekey)"),
                    n -> List.of(year(n)),
                    "quarter(d_datekey)",
                    "d_year || '-Q' || ((d_monthnuminyear + 2) / 3)",
                    "JOIN dates ON lo_orderdate = d_datekey WHERE d_year = %s"));

    private static String year(int variant) {
        return String.valueOf(1992 + variant % 6);
    }

    Query query() {
        return new Query(label, (schema, variant) -> sql(variant), List.of(0));
    }

    private String sql(int variant) {
        return "SELECT %s, sum(lo_revenue), count(*) FROM lineorder %s GROUP BY 1 ORDER BY 1"
                .formatted(child, joins.formatted(members.apply(variant).toArray()));
    }

    String json(int variant) {
        String steps = IntStream.range(0, path.size())
                .mapToObj(i -> "{\"field\": \"%s\", \"member\": \"%s\"}"
                        .formatted(path.get(i), members.apply(variant).get(i)))
                .collect(joining(", "));
        return """
                {"request": {"table": "lineorder", "measures": ["lo_revenue", "count(*)"], "by": ["%s"], "totals": true},
                 "path": [%s], "into": "%s"}""".formatted(path.get(0), steps, into);
    }
}
