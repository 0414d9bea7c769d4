package dev.quern.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.bench.Bench;
import dev.quern.bench.TestOptions;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Query;
import dev.quern.demo.Scale;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SsbSuiteTest {
    /** Enough for several zones of facts. */
    private static final Scale SCALE = new Scale(0.05);

    private static final PrintStream SILENCE =
            new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);

    @TempDir
    static Path folder;

    private static Engine quern;
    private static java.sql.Connection duckDb;

    @BeforeAll
    static void buildData() throws IOException, SQLException {
        Dataset data = SsbSuite.WORKLOAD.dataset(SCALE, TestOptions.in(folder));
        quern = data.openQuern();
        duckDb = data.openDuckDb(quern);
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
        quern.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "hadoop"})
    void theQueriesAgreeWithDuckDb(String runner) throws SQLException {
        try (Connection connection = quern.connect()) {
            Contender.Client ours =
                    Contender.quern(runner, Dataset.QUERN, connection).client();
            ours.run("SET runner = " + runner);
            for (Query query : SsbSuite.WORKLOAD.queries()) {
                // At this scale the narrowest queries often select nothing, which would prove little.
                int variant = 0;
                while (duckDb(query.text().sql(Dataset.OWN_FORMAT, variant))
                        .rows()
                        .isEmpty()) {
                    assertThat(++variant).as(query.label()).isLessThan(500);
                }
                Answer expected = duckDb(query.text().sql(Dataset.OWN_FORMAT, variant));

                assertThat(ours.run(query.text().sql(Dataset.QUERN, variant))
                                .differenceFrom(expected, query.orderedBy()))
                        .as(query.label())
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lineorder | min(lo_quantity) = 1 AND max(lo_quantity) = 50 AND max(lo_discount) = 10 AND max(lo_tax) = 8
            lineorder | min(lo_orderdate) = 19920101 AND max(lo_orderdate) = 19980802 AND max(lo_linenumber) = 7
            lineorder | count(DISTINCT (lo_orderkey, lo_custkey, lo_orderdate, lo_ordtotalprice)) = 75000
            lineorder | count(DISTINCT lo_custkey) = 1500 AND max(lo_partkey) = 10000 AND max(lo_suppkey) = 100
            lineorder | bool_and(lo_extendedprice = lo_quantity * (90000 + (lo_partkey // 10) % 20001 + 100 * (lo_partkey % 1000)))
            lineorder | bool_and(lo_revenue = lo_extendedprice * (100 - lo_discount) // 100)
            lineorder | abs(corr(lo_quantity, lo_discount)) < 0.01 AND abs(corr(lo_partkey, lo_suppkey)) < 0.01
            lineorder | list(lo_orderkey ORDER BY rowid) = list(lo_orderkey ORDER BY lo_orderkey)
            customer  | count(DISTINCT (c_nation, c_region)) = 25 AND bool_and(c_city[:9] = rpad(c_nation, 9, ' '))
            customer  | bool_and(c_region = 'AMERICA') FILTER (c_nation = 'UNITED STATES')
            part      | count(DISTINCT p_brand1) > 990 AND bool_and(p_brand1[:7] = p_category AND p_category[:6] = p_mfgr)
            dates     | bool_or((d_datekey, d_yearmonth, d_weeknuminyear, d_dayofweek) = (19971231, 'Dec1997', 53, 'Wednesday'))
            """)
    void theDataIsAsTheBenchmarkDefinesIt(String table, String claim) throws SQLException {
        assertThat(duckDb("SELECT " + claim + " FROM own." + table).rows()).containsExactly(List.of("true"));
    }

    @Test
    void theReportHasEveryCaseAndOnlyTheChosenQueries() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Bench bench = new Bench(folder, Map.of(), new PrintStream(out, true, StandardCharsets.UTF_8), SILENCE);

        assertThat(bench.execute("ssb", "--scale=" + SCALE, "--queries=q2", "--runs=1", "--warmup=0"))
                .isZero();

        assertThat(out.toString(StandardCharsets.UTF_8))
                .contains(
                        "DuckDB v2.", "| Columns resident |", "| `column_cache=off` |", "| Two threads | one thread |")
                .contains("| Live memory", "| Size on disk |", "| Q2.3 |", "| Geometric mean |", "only a guide")
                .doesNotContain("Q1.1");
    }

    private static Answer duckDb(String sql) throws SQLException {
        return Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb).client().run(sql);
    }
}
