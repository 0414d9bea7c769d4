package dev.quern.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.bench.Bench;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The suites tpch, groupby and flat, at a small scale. */
class GeneralSuitesTest {
    @TempDir
    static Path folder;

    @ParameterizedTest
    @CsvSource({"tpch, 0.01, Q22", "groupby, 0.01, sum-avg.text.1m", "flat, 0.002, text.regexp"})
    void everyAnswerAgreesWithDuckDb(String suite, String scale, String lastQuery) {
        assertThat(report(suite, "--scale=" + scale, "--cases=resident", "--runs=2", "--warmup=0"))
                .contains("| " + lastQuery + " |", "| 1.2x, and every query 0.5x | 2.0x |");
    }

    @Test
    void everyFamilyOfFunctionsAgreesWithDuckDb() {
        assertThat(report("retail", "--scale=0.005", "--cases=functions", "--runs=1", "--warmup=0"))
                .contains("| regex.replace |", "| formats.parse |");
    }

    @Test
    void theRetailStarAgreesWithDuckDb() {
        assertThat(report("retail", "--scale=0.005", "--cases=star", "--runs=1", "--warmup=0"))
                .contains("| many.totals |", "| 2.0x, and every query 1.0x |");
    }

    @Test
    void loadsAndChangesOfTheRetailTablesAgreeWithDuckDb() {
        assertThat(report("retail", "--scale=0.005", "--cases=loads", "--runs=1", "--warmup=0"))
                .contains("| profiles.json |", "| merge |", "| compact |");
    }

    @Test
    void theLargestGroupingRunsInAChildWithASmallHeap() {
        assertThat(report("groupby", "--scale=0.01", "--cases=constrained", "--runs=1", "--warmup=0"))
                .contains("| 1 GB heap, in total |", "| sum.six-columns.10m |")
                .doesNotContain("sum.text.100");
    }

    @Test
    void oneSlowQueryMissesOnlyItsOwnVerdict() {
        Report report = new Report();

        Constrained.compare(
                TpchSuite.WORKLOAD.queries().subList(0, 2),
                new Times("", new double[] {100, 10}),
                new Times("", new double[] {100, 31}),
                report);

        assertThat(report.markdown().lines().filter(line -> line.contains("missed")))
                .singleElement()
                .asString()
                .contains("(Q2)", "3.10x");
    }

    @Test
    void everyQueryChangesBetweenRuns() {
        assertThat(Stream.of(TpchSuite.WORKLOAD, GroupBySuite.WORKLOAD, FlatSuite.WORKLOAD)
                        .flatMap(workload -> workload.queries().stream()))
                .hasSize(22 + 12 + 24)
                .allSatisfy(query -> assertThat(IntStream.range(0, 10)
                                .mapToObj(round -> query.text().sql("s", round))
                                .distinct())
                        .as(query.label())
                        .hasSizeGreaterThan(2));
    }

    private static String report(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream printer = new PrintStream(out, true, StandardCharsets.UTF_8);
        int status = new Bench(folder, Map.of(), printer, printer).execute(arguments);
        String report = out.toString(StandardCharsets.UTF_8);
        assertThat(status).as(report).isZero();
        return report;
    }
}
