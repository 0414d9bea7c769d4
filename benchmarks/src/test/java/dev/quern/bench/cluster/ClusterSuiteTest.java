package dev.quern.bench.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.bench.Bench;
import dev.quern.bench.TestOptions;
import dev.quern.bench.mapreduce.EmptyJob;
import dev.quern.bench.mapreduce.OrdinaryJob;
import dev.quern.bench.mapreduce.StarJoin;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.bench.race.Report;
import dev.quern.bench.race.Trial;
import dev.quern.bench.race.Trial.Figure;
import dev.quern.bench.workload.ClusterTables;
import dev.quern.bench.workload.Dataset;
import dev.quern.bench.workload.SsbSuite;
import dev.quern.demo.Scale;
import dev.quern.demo.SsbQuery;
import dev.quern.session.Engine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterSuiteTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @Test
    void theOrdinaryJobsAgreeWithDuckDb() throws IOException, SQLException {
        Dataset data = SsbSuite.WORKLOAD.dataset(new Scale(0.02), TestOptions.in(folder));
        try (Engine quern = data.openQuern();
                java.sql.Connection duckDb = data.openDuckDb(quern)) {
            Contender.Client oracle =
                    Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb).client();
            ClusterTables tables = new ClusterTables(quern, Dataset.QUERN);
            Path scratch = folder.resolve("scratch");
            for (StarJoin join : StarJoin.values()) {
                SsbQuery query = SsbQuery.valueOf(join.name());
                Answer expected = oracle.run(query.sql(Dataset.OWN_FORMAT, 0));
                try (Job job = localJob()) {
                    OrdinaryJob.Result result =
                            OrdinaryJob.run(job, join, tables::chunks, new org.apache.hadoop.fs.Path(scratch.toUri()));
                    assertThat(expected.rows()).as(join.label()).isNotEmpty();
                    assertThat(Answer.of(result.rows()).differenceFrom(expected, query.orderedBy()))
                            .as(join.label())
                            .isEmpty();
                    assertThat(count(job, TaskCounter.REDUCE_INPUT_RECORDS))
                            .as("the combiner leaves one record a group")
                            .isEqualTo(expected.rows().size());
                }
                assertThat(scratch).doesNotExist();
            }
        }
    }

    @Test
    void theEmptyJobHasItsShapeAndNoRecords() throws IOException {
        try (Job job = localJob()) {
            new EmptyJob(3, 2).run(job);
            assertThat(count(job, TaskCounter.SHUFFLED_MAPS)).isEqualTo(3 * 2);
            assertThat(count(job, TaskCounter.MAP_INPUT_RECORDS)).isZero();
        }
    }

    @Test
    void withoutAClusterTheSuiteIsRefusedByNameAndOtherwiseSkipped() {
        assertThat(bench().execute("cluster")).isEqualTo(2);
        assertThat(bench().execute("--cases=overhead")).isZero();
        assertThat(log.toString(StandardCharsets.UTF_8))
                .contains("Skipping the cluster suite", "scripts/cluster start");
        assertThat(out.size()).isZero();
    }

    @Test
    void aCaseOfAnotherSuiteIsRefused() {
        assertThat(bench().execute("ssb", "--cases=index")).isEqualTo(2);
    }

    @Test
    void theIndexNeedsNoClusterAndStaysSmall() {
        assertThat(bench().execute("cluster", "--cases=index")).isZero();
        assertThat(out.toString(StandardCharsets.UTF_8))
                .contains("| Pruning, 100,000 chunks |", "| Split planning, 100,000 chunks |")
                .containsPattern("\\| [1-9][0-9,]{2,} bytes \\| at most 2,000 bytes \\|  \\| reached \\|");
    }

    @Test
    void oneQueryPastALimitMissesItsCase() {
        Map<Figure, Long> atTheLimits = new HashMap<>(Map.of(
                Figure.JOB_TIME, 12_000L,
                Figure.EMPTY_JOB_TIME, 8_000L,
                Figure.COLD_TIME, 2_000L,
                Figure.ORDINARY_JOB_TIME, 24_000L,
                Figure.MAP_TIME, 1_000L,
                Figure.ORDINARY_MAP_TIME, 5_000L,
                Figure.SHUFFLED_BYTES, 999L,
                Figure.CHUNKS_READ, 10L,
                Figure.CHUNKS_LOCAL, 9L,
                Figure.PEAK_TASK_BYTES, 2L << 30));
        Map<Figure, Long> comfortable = new HashMap<>(atTheLimits);
        comfortable.putAll(Map.of(Figure.JOB_TIME, 9_000L, Figure.MAP_TIME, 500L));
        assertThat(missed(comfortable, atTheLimits)).isEmpty();

        Map<Figure, Long> past = new HashMap<>(atTheLimits);
        Stream.of(Figure.JOB_TIME, Figure.MAP_TIME, Figure.SHUFFLED_BYTES, Figure.CHUNKS_READ, Figure.PEAK_TASK_BYTES)
                .forEach(figure -> past.merge(figure, 1L, Long::sum));
        assertThat(missed(comfortable, past)).hasSize(6);
    }

    @Test
    void aWrongAnswerStopsATrial() {
        Trial trial = new Trial(SsbSuite.WORKLOAD.queries().get(0), Answer.of(List.of(List.of("1"))), line -> {});
        assertThatThrownBy(() -> trial.check("a job", Answer.of(List.of(List.of("2")))))
                .hasMessage("WRONG ANSWER to Q1.1 from a job, against DuckDB: row 1 is [2] instead of [1]");
    }

    private static List<String> missed(Map<Figure, Long> first, Map<Figure, Long> second) {
        Report report = new Report();
        new ClusterVerdicts(List.of(trial(first), trial(second)), 1_000_000, report).add(which -> true);
        return report.markdown().lines().filter(line -> line.contains("missed")).toList();
    }

    private static Trial trial(Map<Figure, Long> figures) {
        Trial trial = new Trial(SsbSuite.WORKLOAD.queries().get(0), Answer.of(List.of()), line -> {});
        for (Figure figure : Figure.values()) {
            trial.add(figure, figures.getOrDefault(figure, 1L));
        }
        return trial;
    }

    private Bench bench() {
        return new Bench(
                folder,
                Map.of(),
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(log, true, StandardCharsets.UTF_8));
    }

    private Job localJob() throws IOException {
        Configuration configuration = new Configuration();
        configuration.set("hadoop.tmp.dir", folder.resolve("hadoop").toString());
        configuration.set(
                "mapreduce.jobtracker.staging.root.dir",
                folder.resolve("staging").toString());
        return Job.getInstance(configuration);
    }

    private static long count(Job job, TaskCounter counter) throws IOException {
        return job.getCounters().findCounter(counter).getValue();
    }
}
