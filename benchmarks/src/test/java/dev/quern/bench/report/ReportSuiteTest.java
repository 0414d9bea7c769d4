package dev.quern.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.bench.Bench;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Times;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportSuiteTest {
    @Test
    void everyReportAndQuestionAgreesWithDuckDb(@TempDir Path folder) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream printer = new PrintStream(out, true, StandardCharsets.UTF_8);
        int status = new Bench(folder, Map.of(), printer, printer)
                .execute("report", "--scale=0.01", "--cases=reports,questions", "--runs=1", "--warmup=0");
        String report = out.toString(StandardCharsets.UTF_8);
        assertThat(status).as(report).isZero();
        assertThat(report)
                .contains("| Reports |", "| Questions |", "| million.top |", "| ask.million.name |", "only a guide");
    }

    @Test
    void oneSlowQueryMissesTheLimitWhateverTheMean() {
        List<Query> queries = List.of(
                new Query("a", (schema, variant) -> "", List.of()), new Query("b", (schema, variant) -> "", List.of()));
        Report report = new Report();
        report.slowdowns(
                "Reports",
                "SQL",
                queries,
                new Times("Report", new double[] {5, 14}),
                new Times("SQL", new double[] {10, 10}),
                1.3);
        assertThat(report.markdown())
                .contains("worst 1.40x; 1 of 2 over the limit", "**missed**", "| b | 10.0 | 14.0 | 1.40x |");
    }
}
