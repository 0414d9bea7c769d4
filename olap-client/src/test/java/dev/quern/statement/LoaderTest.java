package dev.quern.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.iceberg.IcebergWarehouse;
import dev.quern.local.LocalRunner;
import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.statement.LoadRequest.Mode;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads on several threads into small chunks, which DuckDB then reads. */
class LoaderTest {
    private static final TableName SALES = TableName.of("Sales");

    @TempDir
    Path folder;

    private final ChunkStore store = new ChunkStore(new MemoryBudget(1 << 28), Configuration::new);
    private final Cancellation cancellation = new Cancellation(Duration.ZERO);
    private Warehouse warehouse;

    @BeforeEach
    void openWarehouse() {
        warehouse = IcebergWarehouse.open(folder.resolve("warehouse").toString(), store, attachment -> null);
    }

    @Test
    void aLargeFileKeepsItsOrderAcrossChunksAndReportsProgress() throws Exception {
        Path file = csv("id,name\n"
                + IntStream.range(0, 100_000)
                        .mapToObj(id -> id + ",\"n\n" + id * 7919 % 99_991 + "\"\n")
                        .collect(Collectors.joining()));
        Map<LoadProgress.Phase, Long> done = new LinkedHashMap<>();

        LoadResult result = load(file, Mode.APPEND, (phase, amount, total) -> {
            assertThat(amount).isBetween(done.getOrDefault(phase, 0L), total);
            done.put(phase, amount);
        });

        assertThat(result.created()).isTrue();
        assertThat(result.chunks()).isGreaterThan(2);
        assertThat(done.keySet()).containsExactly(LoadProgress.Phase.INFERRING, LoadProgress.Phase.WRITING);
        assertThat(done).containsEntry(LoadProgress.Phase.WRITING, 100_000L);
        assertThat(stored("id || name"))
                .isEqualTo(IntStream.range(0, 100_000)
                        .mapToObj(id -> id + "n\n" + id * 7919 % 99_991)
                        .toList());
    }

    @Test
    void csvAndParquetAppendByNameAndReplaceTakesNewColumns() throws Exception {
        Path parquet = folder.resolve("more.parquet");
        duckdb("COPY (SELECT 7::BIGINT AS PRICE, 3::BIGINT AS id) TO '" + parquet + "'");
        load(csv("id,price\n1,2.50\n"), Mode.APPEND, LoadProgress.NONE);

        LoadResult partial = load(csv("ID\n2\n"), Mode.APPEND, LoadProgress.NONE);
        load(parquet, Mode.APPEND, LoadProgress.NONE);

        assertThat(partial.created()).isFalse();
        assertThat(partial.notices()).singleElement().asString().contains("no column \"price\"");
        assertThat(stored("concat(id, ':', price)")).containsExactly("1:2.50", "2:", "3:7.00");
        load(csv("day\n2024-02-29\n"), Mode.REPLACE, LoadProgress.NONE);
        assertThat(stored("day + 1")).containsExactly("2024-03-01");
    }

    @Test
    void aFailedLoadLeavesTheWarehouseAsItWas() throws Exception {
        load(csv("id\n1\n"), Mode.APPEND, LoadProgress.NONE);
        List<Path> before = files();
        String many = "id\n"
                + IntStream.range(0, 200_000)
                        .mapToObj(id -> id * 7919 % 1_000_003 + "\n")
                        .collect(Collectors.joining());

        assertThatThrownBy(() -> load(csv(many + "2x\n"), Mode.APPEND, LoadProgress.NONE))
                .hasMessageContaining("line 200002, column \"id\": \"2x\"");
        assertThatThrownBy(() -> load(csv(many), Mode.REPLACE, (phase, done, total) -> {
                    if (phase == LoadProgress.Phase.WRITING && done > 100_000) {
                        cancellation.cancel();
                    }
                }))
                .hasMessageContaining("cancelled");

        assertThat(files()).isEqualTo(before);
        assertThat(stored("id")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource({"APPEND, 1.25 2.00", "REPLACE, 2"})
    void aLoadCarriesOnWhenAnotherCreatesItsTableFirst(Mode mode, String expected) throws Exception {
        Path rival = Files.writeString(folder.resolve("rival.csv"), "price\n1.25\n");

        LoadResult result = load(csv("price\n2\n"), mode, (phase, done, total) -> {
            if (phase == LoadProgress.Phase.WRITING
                    && warehouse.findTable(SALES).isEmpty()) {
                load(rival, Mode.APPEND, LoadProgress.NONE);
            }
        });

        assertThat(result.created()).isFalse();
        assertThat(stored("price")).containsExactly(expected.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({"2.5, 3, 1.0 3.0 2.5", "2, 3.25, 1.00 3.25 2.00", "2.5, 3.25, 1.00 3.25 2.50"})
    void appendsThatWidenAtOnceLoseNoRow(String mine, String other, String expected) throws Exception {
        load(csv("price\n1\n"), Mode.APPEND, LoadProgress.NONE);
        Path rival = Files.writeString(folder.resolve("rival.csv"), "price\n" + other + "\n");

        load(csv("price\n" + mine + "\n"), Mode.APPEND, (phase, done, total) -> {
            if (phase == LoadProgress.Phase.WRITING
                    && warehouse.table(SALES).snapshot().rowCount() == 1) {
                load(rival, Mode.APPEND, LoadProgress.NONE);
            }
        });

        assertThat(stored("price")).containsExactly(expected.split(" ", -1));
    }

    @Test
    void aHeaderAloneMakesAnEmptyTable() throws IOException {
        LoadResult result = load(csv("a,b\n"), Mode.APPEND, LoadProgress.NONE);

        assertThat(result.rows()).isZero();
        assertThat(warehouse.table(SALES).snapshot().fields())
                .extracting(Field::name)
                .containsExactly("a", "b");
    }

    private LoadResult load(Path file, Mode mode, LoadProgress progress) {
        try (MemoryAccount memory = store.budget().openAccount(1 << 28)) {
            Execution execution = new Execution(
                    FixedRuns.dispatcher(store, new LocalRunner(store)),
                    FixedRuns.OPTIONS,
                    100_000,
                    5000,
                    Duration.ofDays(7),
                    memory,
                    cancellation,
                    new JobMetrics());
            return new Loader(warehouse, store, execution)
                    .load(LoadRequest.ofFiles(SALES, List.of(file.toString()), mode), progress);
        }
    }

    private Path csv(String text) throws IOException {
        return Files.writeString(folder.resolve("in.csv"), text);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> paths = Files.walk(folder.resolve("warehouse"))) {
            return paths.sorted().toList();
        }
    }

    private List<String> stored(String expression) throws SQLException {
        String chunks = warehouse.table(SALES).snapshot().splits().stream()
                .map(chunk -> "'" + chunk.handle().location() + "'")
                .collect(Collectors.joining(","));
        return duckdb("SELECT %s FROM read_parquet([%s])".formatted(expression, chunks));
    }

    private static List<String> duckdb(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
        }
        return values;
    }
}
