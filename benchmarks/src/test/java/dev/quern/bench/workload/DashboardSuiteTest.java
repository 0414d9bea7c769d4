package dev.quern.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.bench.Bench;
import dev.quern.bench.data.ShopQuery;
import dev.quern.bench.data.Template;
import dev.quern.bench.data.WebLog;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DashboardSuiteTest {
    @Test
    void thereAre200DifferentQueriesWhoseTextChangesEachRound() {
        List<Template> queries = ShopQuery.all();

        assertThat(queries.stream()
                        .map(query -> query.text().replaceAll("\\{\\w+}|'[^']*'|\\d+", "?"))
                        .distinct())
                .hasSize(200);
        assertThat(queries).allSatisfy(query -> {
            for (int round = 1; round < 10; round++) {
                assertThat(query.sql("s", round)).isNotEqualTo(query.sql("s", round - 1));
            }
        });
    }

    @Test
    void theLastOrderByIsChecked() {
        assertThat(WebLog.queries())
                .filteredOn(query -> query.text().endsWith("ORDER BY 4 DESC, 1, 2, 3 LIMIT {n}"))
                .singleElement()
                .extracting(Template::orderedBy)
                .isEqualTo(List.of(3, 0, 1, 2));
        assertThat(ShopQuery.all())
                .filteredOn(query -> query.text().matches(".*ORDER BY [^()]*"))
                .allMatch(query -> !query.orderedBy().isEmpty());
    }

    @Test
    void everyAnswerAgreesWithDuckDbAndTheReportListsTheWorstTen(@TempDir Path folder) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream printer = new PrintStream(out, true, StandardCharsets.UTF_8);

        int status = new Bench(folder, Map.of(), printer, printer).execute("dashboard", "--runs=1", "--warmup=0");

        String report = out.toString(StandardCharsets.UTF_8);
        assertThat(status).as(report).isZero();
        assertThat(report)
                .contains("| Columns resident, in total |", "| Geometric mean |", "| Total |")
                .doesNotContain("only a guide");
        assertThat(report.lines().filter(line -> line.matches("\\| [a-z]+\\.\\d+ .*")))
                .hasSize(10);
    }
}
