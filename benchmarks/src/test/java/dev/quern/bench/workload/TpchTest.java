package dev.quern.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.bench.TestOptions;
import dev.quern.bench.data.Tpch;
import dev.quern.bench.race.Answer;
import dev.quern.bench.race.Contender;
import dev.quern.operator.Metric;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.statement.LoadProgress;
import dev.quern.statement.LoadRequest;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** TPC-H's queries, word for word as published. */
class TpchTest {
    /**
     * At this scale the client builds every broadcast and does any second grouping, which leaves one job to each plan. No
     * part meets Q17's filter, so its join prunes all of lineitem.
     */
    private static final int[] JOBS = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1};

    private static Map<String, TableSource> tables;

    @TempDir
    static Path folder;

    @BeforeAll
    static void generate() {
        tables = Tpch.tables(Tpch.ANSWERED_SCALE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "runner=local parallel_min_time_threshold=0",
                "parallel_min_time_threshold=1h",
                "zone_rows=1000 chunk_bytes=200kB batch_rows=37 parallel_degree_policy=manual parallel_degree=3",
                "column_cache=off storage_index=off join_filter=off late_materialization=off",
                "spill_bytes=1 broadcast_bytes=1 parallel_min_time_threshold=0",
                "runner=hadoop chunk_bytes=1MB"
            })
    void everyQueryGivesThePublishedAnswer(String configuration, @TempDir Path warehouse) {
        Map<String, String> settings = Stream.of(configuration.split(" ", -1))
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        SoftAssertions softly = new SoftAssertions();
        try (Engine engine = Engine.open(warehouse.toString(), settings);
                Connection connection = engine.connect()) {
            tables.forEach((name, rows) -> connection.load(
                    LoadRequest.ofSource(TableName.of(name), rows, LoadRequest.Mode.APPEND), LoadProgress.NONE));
            IntStream.rangeClosed(1, Tpch.QUERIES)
                    .forEach(query -> softly.assertThatCode(
                                    () -> check(connection, query, configuration.contains("runner=hadoop")))
                            .as("Q" + query)
                            .doesNotThrowAnyException());
        }
        softly.assertAll();
    }

    @ParameterizedTest
    @CsvSource({"8, 'BRAZIL', 'UNITED STATES'", "17, p_container = , p_container > "})
    void theQueriesWhosePublishedAnswerIsZeroOrNullAgreeWithDuckDbOnMoreRows(int query, String published, String wider)
            throws IOException, SQLException {
        String sql = Tpch.statements(query).get(0).replace(published, wider);
        Dataset data = Dataset.at(folder.resolve("tpch"), tables, Map.of(), TestOptions.in(folder));
        try (Engine engine = data.openQuern();
                Connection connection = engine.connect();
                java.sql.Connection duckDb = data.openDuckDb(engine)) {
            duckDb.setCatalog(Dataset.OWN_FORMAT);
            Answer expected = Contender.jdbc("DuckDB", Dataset.OWN_FORMAT, duckDb)
                    .client()
                    .run(sql);

            assertThat(expected.rows()).anyMatch(row -> Double.parseDouble(row.get(row.size() - 1)) > 0);
            assertThat(Contender.ask(connection, sql).answer().differenceFrom(expected, List.of(0)))
                    .isEmpty();
        }
    }

    @Test
    void anAnswerThatIsACentOutIsRefused() {
        assertThat(TpchAnswers.difference(6, Answer.of(List.of(List.of("1193053.2253")))))
                .isEmpty();
        assertThat(TpchAnswers.difference(6, Answer.of(List.of(List.of("1193053.2353")))))
                .isPresent();
    }

    private static void check(Connection connection, int query, boolean asJobs) {
        List<Contender.Counted> results = Tpch.statements(query).stream()
                .map(sql -> Contender.ask(connection, sql))
                .toList();
        Contender.Counted last = results.get(results.size() - 1);
        assertThat(TpchAnswers.difference(query, last.answer())).isEmpty();
        assertThat(last.metrics().total(Metric.JOBS)).as("jobs").isEqualTo(asJobs ? JOBS[query - 1] : 0);
    }
}
