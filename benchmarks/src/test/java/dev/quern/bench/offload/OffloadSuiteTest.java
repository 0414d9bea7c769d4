package dev.quern.bench.offload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.bench.Bench;
import dev.quern.bench.TestBench;
import dev.quern.bench.TestOptions;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Query;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Trial;
import dev.quern.bench.workload.ClusterTables;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.OpenData;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.demo.Scale;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OffloadSuiteTest {
    @TempDir
    static Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void theReportHasAVerdictOnEveryTarget() {
        // At this scale the large tables are the small ones.
        String cases = "--cases=counts,sorted,late,small,account";
        assertThat(bench().execute("offload", cases, "--scale=0.002", "--queries=q1.1,q6", "--runs=1", "--warmup=0"))
                .isZero();

        assertThat(out.toString(StandardCharsets.UTF_8))
                .containsPattern("\\| Filtered count \\| `smart_scan=off` \\|.*\\| 15.0x \\|")
                .containsPattern("\\| Plain count \\| `smart_scan=off` \\|.*\\| 100.0x \\|")
                .containsPattern("\\| Distinct count \\| `smart_scan=off` \\|.*\\| 4.0x \\|")
                .containsPattern("one month \\(Q1.2\\) \\| `storage_index=off` \\|.*\\| 10.0x \\|")
                .containsPattern("bytes read \\|.*\\| under 3% \\|")
                .containsPattern("\\| Sorted by date, columns resident \\|.*\\| 2.0x \\|")
                .containsPattern("of the rows \\| `late_materialization=off` \\|.*\\| 2.0x \\|")
                .contains("| SSB at scale 0.002, resident: the estimate |", "| Q1.1 |", "| Q6 |", "Hadoop, ms")
                .contains("| TPC-H at scale 0.002, uncached: the automatic choice |", "only a guide")
                .containsPattern("\\| Keeping the account.*\\| under 2% \\|");
    }

    @Test
    void bothEnginesHoldTheSortedFactsInOrderOfDate() throws IOException, SQLException {
        Dataset sorted =
                SsbSuite.WORKLOAD.sortedDataset(new Scale(0.002), "lineorder", "lo_orderdate", TestOptions.in(folder));
        try (OpenData data = new OpenData(sorted)) {
            for (Contender engine : List.of(data.duckDb(), data.quern("Quern"))) {
                Answer dates = engine.client().run("SELECT lo_orderdate FROM " + engine.schema() + ".lineorder");
                assertThat(dates.rows().stream().map(row -> row.get(0)).toList())
                        .as(engine.name())
                        .hasSizeGreaterThan(10_000)
                        .isSorted();
            }
        }
    }

    @Test
    void onAClusterTheTimedJobsAreOneOfTheFixedWays() throws IOException, SQLException {
        Query query = SsbSuite.WORKLOAD.queries().get(0);
        Report report = new Report();
        try (OpenData data = new OpenData(SsbSuite.WORKLOAD.dataset(new Scale(0.002), TestOptions.in(folder)))) {
            Trial trial =
                    new Trial(query, data.duckDb().client().run(query.text().sql(Dataset.OWN_FORMAT, 0)), line -> {});
            trial.add(Trial.Figure.JOB_TIME, 8_000);
            Choices.besideJobs(
                    new ClusterTables(data.engine(), Dataset.QUERN), List.of(trial), TestOptions.in(folder), report);
        }

        assertThat(report.markdown()).containsPattern("\\| Q1.1 \\|.*\\| 8000.0 \\|.*\\| local, \\d+ \\|");
    }

    @Test
    void aChoiceMayLoseFifteenPercentOrTwoMilliseconds() {
        assertThat(choice(1, 114, 200, 100).isWellChosen()).isTrue();
        assertThat(choice(1, 116, 200, 100).isWellChosen()).isFalse();
        assertThat(choice(1, 2.9, 1, 5).isWellChosen()).isTrue();
        assertThat(choice(1, 3.1, 1, 5).isWellChosen()).isFalse();
        assertThat(choice(1, 100, 200, 100).with("Hadoop", 50).isWellChosen()).isFalse();
    }

    @Test
    void nineEstimatesInTenMustBeWithinThreeTimesTheSerialTime() {
        List<Choice> choices = new ArrayList<>(Collections.nCopies(8, choice(11, 15, 30, 15)));
        choices.add(choice(89, 15, 30, 15));
        choices.add(choice(100, 15, 30, 15));
        assertThat(verdictOn(choices)).contains("9 of 10 within 3x (the worst, Q, is 3.3x too high)", "| reached |");

        choices.set(0, choice(6, 15, 30, 15));
        assertThat(verdictOn(choices)).contains("8 of 10 within 3x (the worst, Q, is 5.0x too low)", "**missed**");
    }

    @Test
    void theFixedDegreesDoubleUpToTheCores() {
        assertThat(Choices.degrees(1)).containsExactly(1);
        assertThat(Choices.degrees(4)).containsExactly(1, 2, 4);
        assertThat(Choices.degrees(6)).containsExactly(1, 2, 4, 6);
    }

    private static String verdictOn(List<Choice> choices) {
        Report report = new Report();
        Choice.judgeEstimates("", choices, report);
        return report.markdown();
    }

    private static Choice choice(double estimate, double automatic, double serial, double parallel) {
        return new Choice("Q", new Choice.Decision(estimate, 2, "local"), automatic, Map.of("Degree 1", serial))
                .with("Degree 2", parallel);
    }

    private Bench bench() {
        return TestBench.in(folder, out);
    }
}
