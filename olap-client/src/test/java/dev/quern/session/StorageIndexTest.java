package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.operator.JobMetrics;
import dev.quern.operator.Metric;
import dev.quern.operator.StageMetrics;
import dev.quern.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroupFactory;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same 200,000 rows in four zones, as a table and as another program's file. Only {@code id} is in order. */
class StorageIndexTest {
    private static final int ROWS = 200_000;
    private static final int ZONE_ROWS = 50_000;
    private static final List<Metric> REASONS = List.of(
            Metric.SKIPPED_BY_COUNT,
            Metric.SKIPPED_CHUNKS,
            Metric.SKIPPED_ZONES,
            Metric.SKIPPED_BY_JOIN,
            Metric.SKIPPED_BY_TOP,
            Metric.SKIPPED_BY_DICTIONARY,
            Metric.SKIPPED_BY_BLOOM,
            Metric.SKIPPED_PAGES);

    private static TestConnection quern;

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException {
        Path file = Files.createDirectory(folder.resolve("files")).resolve("rows.parquet");
        writeWithParquetJava(file);
        quern = new TestConnection(
                folder.resolve("warehouse"), Map.of("zone_rows", "" + ZONE_ROWS, "column_cache", "off"));
        quern.connection()
                .attach(new TableName("public", "attached"), file.getParent().toString());
        quern.runScript("""
                CREATE TABLE stored BLOOM FILTER (code) AS SELECT * FROM attached;
                CREATE TABLE haunted AS SELECT * FROM attached;
                DELETE FROM haunted WHERE id % 10 = 0;
                CREATE TABLE few (k BIGINT, name TEXT);
                INSERT INTO few VALUES (1, 'a'), (2, 'b'), (554330000, 'a'), (60000, 'c'), (60001, 'c')""");
    }

    private static void writeWithParquetJava(Path file) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(
                "message m { required int64 id; required int64 code; optional binary kind (STRING); required int32 digit; required binary note (STRING); }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withRowGroupRowCountLimit(ZONE_ROWS)
                .withPageRowCountLimit(5000)
                .withBloomFilterEnabled("code", true)
                .withBloomFilterNDV("code", ZONE_ROWS)
                .build()) {
            for (long id = 0; id < ROWS; id++) {
                Group row = new SimpleGroupFactory(schema)
                        .newGroup()
                        .append("id", id)
                        .append("code", code(id));
                if (id % 7 != 0) {
                    row.append("kind", id == 120_002 ? "m" : id % 2 == 0 ? "a" : "z");
                }
                writer.write(row.append("digit", (int) (id % 10)).append("note", "note " + id * 2654435761L));
            }
        }
    }

    private static long code(long id) {
        return id * 7919 % 200_003 * 10_000;
    }

    @AfterAll
    static void close() {
        quern.close();
    }

    @BeforeEach
    void resetSettings() {
        quern.run("RESET ALL");
    }

    /** The answer must be the same without the storage index, which must then skip nothing. */
    private JobMetrics answers(String sql, String... expected) {
        quern.run("SET storage_index = off");
        TestConnection.Result plain = quern.run(sql);
        quern.run("SET storage_index = on");
        TestConnection.Result indexed = quern.run(sql);

        assertThat(plain.rows()).containsExactly(List.of(expected));
        assertThat(indexed.rows()).isEqualTo(plain.rows());
        assertThat(plain.metrics().total(Metric.BYTES_SKIPPED)).isZero();
        assertAddsUp(plain.metrics());
        assertAddsUp(indexed.metrics());
        return indexed.metrics();
    }

    /** Footers and indexes are a little of each table, and are neither skipped nor counted as read. */
    private static void assertAddsUp(JobMetrics metrics) {
        long eligible = metrics.total(Metric.BYTES_ELIGIBLE);
        assertThat(REASONS.stream().mapToLong(metrics::total).sum()).isEqualTo(metrics.total(Metric.BYTES_SKIPPED));
        assertThat(Stream.of(
                                Metric.BYTES_SKIPPED,
                                Metric.BYTES_OTHER_COLUMNS,
                                Metric.BYTES_NOT_FETCHED,
                                Metric.BYTES_READ,
                                Metric.BYTES_CACHED)
                        .mapToLong(metrics::total)
                        .sum())
                .isBetween(eligible * 9 / 10, eligible);
    }

    @ParameterizedTest
    @CsvSource({"stored, local", "attached, local", "stored, hadoop", "attached, hadoop"})
    void pagesDictionariesAndBloomFiltersSkip(String table, String runner) {
        quern.run("SET runner = " + runner);

        JobMetrics pages = answers(
                "SELECT count(*), sum(digit) FROM %s WHERE id BETWEEN 60000 AND 60099".formatted(table), "100", "450");
        assertThat(pages.total(Metric.ZONES_READ)).isEqualTo(1);
        assertThat(pages.total(Metric.SKIPPED_PAGES)).isGreaterThan(pages.total(Metric.SKIPPED_ZONES) / 5);

        JobMetrics dictionary =
                answers("SELECT min(id), count(*) FROM %s WHERE kind LIKE '%%m%%'".formatted(table), "120002", "1");
        assertThat(dictionary.total(Metric.ZONES_READ)).isEqualTo(1);
        assertThat(dictionary.total(Metric.SKIPPED_BY_DICTIONARY))
                .isGreaterThan(dictionary.total(Metric.BYTES_ELIGIBLE) / 2);

        JobMetrics bloom = answers(
                "SELECT min(id), count(*) FROM %s WHERE code IN (%d, 555555555)".formatted(table, code(170_000)),
                "170000",
                "1");
        assertThat(bloom.total(Metric.ZONES_READ)).isEqualTo(1);
        assertThat(bloom.total(Metric.SKIPPED_BY_BLOOM)).isGreaterThan(bloom.total(Metric.BYTES_ELIGIBLE) / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stored", "attached"})
    void nullsAndScatteredPagesSurvive(String table) {
        answers("SELECT count(*) FROM %s WHERE coalesce(kind, 'q') = 'q'".formatted(table), "28572");
        answers(
                "SELECT count(*), max(note) FROM %s WHERE id IN (3, 40000) OR kind = 'm'".formatted(table),
                "3",
                "note 7963307283");
    }

    @Test
    void aFewJoinKeysAreLookedUpInBloomFilters() {
        JobMetrics metrics = answers("SELECT min(id) FROM stored JOIN few ON code = k WHERE name = 'a'", "7");

        assertThat(metrics.total(Metric.SKIPPED_BY_BLOOM)).isGreaterThan(metrics.total(Metric.BYTES_ELIGIBLE) / 2);
    }

    @Test
    void aChunkWithNoZoneLeftCountsAsSkipped() {
        JobMetrics metrics = answers("SELECT count(*) FROM stored WHERE kind = 'b'", "0");

        assertThat(List.of(metrics.total(Metric.CHUNKS), metrics.total(Metric.CHUNKS_SKIPPED)))
                .containsExactly(1L, 1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stored", "attached"})
    void otherColumnsAreFetchedOnlyWhereRowsSurvive(String table) {
        String sql = "SELECT note FROM %s WHERE id %% 50000 = 17 AND digit = 7".formatted(table);
        JobMetrics late = quern.run(sql).metrics();
        quern.run("SET late_materialization = off");
        JobMetrics early = quern.run(sql).metrics();

        assertThat(List.of(late.total(Metric.ZONES_LATE), early.total(Metric.ZONES_LATE)))
                .containsExactly(4L, 0L);
        assertThat(List.of(late.total(Metric.ROWS_RETURNED), early.total(Metric.ROWS_RETURNED)))
                .containsOnly(4L);
        assertThat(late.total(Metric.BYTES_UNCOMPRESSED)).isLessThan(early.total(Metric.BYTES_UNCOMPRESSED) / 2);
        assertThat(late.total(Metric.BYTES_READ)).isLessThan(early.total(Metric.BYTES_READ));
        assertThat(early.total(Metric.BYTES_NOT_FETCHED)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "hadoop"})
    void aCountComesFromTheIndexLessTheDeletes(String runner) {
        quern.run("SET runner = " + runner);
        JobMetrics metrics = answers("SELECT count(*), count(1) + 1 FROM haunted", "180000", "180001");

        assertThat(metrics.total(Metric.SKIPPED_BY_COUNT)).isEqualTo(metrics.total(Metric.BYTES_ELIGIBLE));
        assertThat(metrics.total(Metric.ZONES_READ) + metrics.total(Metric.JOBS))
                .isZero();
        answers("SELECT count(*), count(kind) FROM stored", "200000", "171428");
    }

    @ParameterizedTest
    @CsvSource({"on, 50000, 45000", "off, 200000, 180000"})
    void onlyLiveRowsCountAsJoinFiltered(String storageIndex, long scanned, long live) {
        quern.run("SET storage_index = " + storageIndex);
        TestConnection.Result result = quern.run("SELECT count(*) FROM haunted JOIN few ON id = k WHERE name = 'c'");
        StageMetrics fact = result.metrics().stages().stream()
                .max(Comparator.comparingLong(stage -> stage.get(Metric.ROWS_SCANNED)))
                .orElseThrow();

        assertThat(result.rows()).containsExactly(List.of("1"));
        assertThat(Stream.of(Metric.ROWS_SCANNED, Metric.ROWS_LIVE, Metric.ROWS_JOIN_FILTERED, Metric.ROWS_RETURNED)
                        .map(fact::get))
                .containsExactly(scanned, live, live - 1, 1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT * FROM haunted LIMIT 1", "SELECT note FROM haunted ORDER BY code LIMIT 10"})
    void rowsPastALimitAreNotPutDownToFilters(String sql) {
        JobMetrics metrics = quern.run(sql).metrics();

        assertThat(metrics.total(Metric.REMOVED_BY_FILTERS)).isZero();
        assertThat(metrics.total(Metric.REMOVED_BY_LIMIT))
                .isPositive()
                .isEqualTo(metrics.total(Metric.ROWS_LIVE) - metrics.total(Metric.ROWS_RETURNED));
    }

    @Test
    void nothingIsEligibleWithoutSmartScan() {
        quern.run("SET smart_scan = off");
        JobMetrics metrics =
                quern.run("SELECT count(*) FROM stored WHERE id < 5").metrics();

        assertThat(metrics.total(Metric.BYTES_ELIGIBLE) + metrics.total(Metric.BYTES_SKIPPED))
                .isZero();
        assertThat(metrics.total(Metric.ROWS_RETURNED)).isEqualTo(ROWS);
    }
}
