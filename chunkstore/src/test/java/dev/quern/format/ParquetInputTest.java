package dev.quern.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.memory.MemoryAccount;
import dev.quern.table.ChunkStore;
import dev.quern.table.Chunks;
import dev.quern.table.ReadContext;
import dev.quern.table.TableSource;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetInputTest {
    @TempDir
    Path folder;

    private final ChunkStore store = Chunks.store(4 << 20);
    private int pageBytes = 3000;

    private List<List<Value>> read(Path file) {
        return read(file, MemoryAccount.UNTRACKED);
    }

    private List<List<Value>> read(Path file, MemoryAccount memory) {
        TableSource source = ParquetInput.open(store, file.toString());
        return source.fields().stream()
                .map(field -> {
                    try (ReadContext context = new ReadContext(store, memory, ReadContext.CacheUse.OFF)) {
                        return Chunks.read(source.splits(), field, context);
                    }
                })
                .toList();
    }

    private Path fromDuckDb(String query, String options) throws SQLException {
        Path file = folder.resolve("duck.parquet");
        Chunks.duckdb("COPY (%s) TO '%s' (FORMAT parquet, %s)".formatted(query, file, options));
        return file;
    }

    private Path fromParquetJava(String columns, WriterVersion version, int rows, BiConsumer<Group, Integer> fill)
            throws IOException {
        Path file = folder.resolve(UUID.randomUUID() + ".parquet");
        MessageType schema = MessageTypeParser.parseMessageType("message rows {" + columns + "}");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .withWriterVersion(version)
                .withPageSize(pageBytes)
                .withDictionaryPageSize(5000)
                .build()) {
            for (int row = 0; row < rows; row++) {
                Group group = new SimpleGroup(schema);
                fill.accept(group, row);
                writer.write(group);
            }
        }
        return file;
    }

    private void assertReadAsByDuckDb(Path file) throws SQLException {
        List<Field> fields = ParquetInput.open(store, file.toString()).fields();
        List<List<Value>> expected = Chunks.duckdb("'" + file + "'", fields);
        // In so little memory, pages of over 32 KB are streamed.
        List<List<Value>> streamed = read(file, store.budget().openAccount(1 << 19));
        List<List<Value>> found = read(file);
        assertThat(streamed).isEqualTo(found);
        for (int i = 0; i < fields.size(); i++) {
            assertThat(found.get(i)).as(fields.get(i).name()).isEqualTo(expected.get(i));
        }
    }

    @Test
    void everyTypeIsReadInBothVersions() throws SQLException {
        String query = """
                SELECT i % 3 = 0 AS a, (i % 200 - 100)::TINYINT AS b, (i * 3)::USMALLINT AS c, (4294967295 - i)::UINTEGER AS d,
                    hash(i) AS e, (i / 8)::REAL AS f, i / 7 AS g, (-i / 100)::DECIMAL(6,2) AS h,
                    (i::HUGEINT * -100000000000000000000000)::DECIMAL(38,3) AS j, 'é' || i AS k, ('b' || i % 9)::BLOB AS l,
                    DATE '1969-01-01' + i::INTEGER AS m, TIME '01:00:00' + to_microseconds(i) AS n, epoch_ms(-i)::TIMESTAMP_MS AS o,
                    to_timestamp(i) AS p, md5(i::VARCHAR)::UUID AS q, i * 1000003 % 99991 - 500 AS r
                FROM (SELECT CASE WHEN range % 11 <> 5 THEN range END AS i FROM range(17000))""";
        for (String version : List.of("V1", "V2")) {
            Path file = fromDuckDb(query, "PARQUET_VERSION " + version);
            assertThat(ParquetInput.open(store, file.toString()).fields().stream()
                            .map(field -> field.type().toString()))
                    .containsExactly(
                            "BOOLEAN",
                            "INTEGER",
                            "INTEGER",
                            "BIGINT",
                            "DECIMAL(20,0)",
                            "REAL",
                            "DOUBLE",
                            "DECIMAL(6,2)",
                            "DECIMAL(38,3)",
                            "VARCHAR",
                            "BYTEA",
                            "DATE",
                            "TIME",
                            "TIMESTAMP",
                            "TIMESTAMPTZ",
                            "VARCHAR",
                            "BIGINT");
            assertReadAsByDuckDb(file);
        }
    }

    @Test
    void everyCodecIsRead() throws SQLException {
        for (String codec : List.of("uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4_raw")) {
            assertReadAsByDuckDb(fromDuckDb(
                    "SELECT range AS i, md5(range::VARCHAR) AS t FROM range(9000)",
                    "ROW_GROUP_SIZE 8192, CODEC " + codec));
        }
    }

    @Test
    void aDictionaryMayGiveWayToOtherPagesWithinAColumn() throws IOException, SQLException {
        String columns = "optional binary t (STRING); optional int32 n; required double x; optional boolean b;"
                + " optional binary d (DECIMAL(30,2)); required fixed_len_byte_array(5) f (DECIMAL(10,1));";
        for (WriterVersion version : WriterVersion.values()) {
            assertReadAsByDuckDb(fromParquetJava(columns, version, 10_000, (group, row) -> {
                int seed = row < 5000 ? row % 3 : row;
                byte[] digits = BigInteger.valueOf(-seed).pow(7).toByteArray();
                group.append("x", seed / 4.0)
                        .append("f", Binary.fromConstantByteArray(new byte[] {-1, -1, 0, 1, (byte) seed}));
                if (row % 13 != 0) {
                    group.append("t", "text " + seed)
                            .append("n", seed * 999_983)
                            .append("b", row % 5 == 0);
                    group.append("d", Binary.fromConstantByteArray(digits));
                }
            }));
        }
    }

    @Test
    void distantAndFineTimesBecomeTheNearestMicrosecond() throws IOException {
        long[] days = {
            LocalDate.of(1600, 1, 1).toEpochDay(), LocalDate.of(9999, 12, 31).toEpochDay()
        };
        Path file = fromParquetJava(
                "required int96 old; required int64 fine (TIMESTAMP(NANOS,false)); required int32 clock (TIME(MILLIS,false));",
                WriterVersion.PARQUET_1_0,
                2,
                (group, row) -> group.append("old", new NanoTime((int) days[row] + 2_440_588, 7000))
                        .append("fine", row == 0 ? -1499L : 1500L)
                        .append("clock", row));
        assertThat(read(file))
                .containsExactly(
                        Chunks.column(2, row -> Value.of(days[row] * 86_400_000_000L + 7)),
                        List.of(Value.of(-1), Value.of(2)),
                        List.of(Value.of(0), Value.of(1000)));
    }

    @Test
    void halfFloatsAreWidened() throws IOException {
        int[] halves = {0x3C00, 0xC100, 0x0001, 0x7BFF, 0xFC00, 0x7E00};
        Path file = fromParquetJava(
                "required fixed_len_byte_array(2) h (FLOAT16);",
                WriterVersion.PARQUET_1_0,
                halves.length,
                (group, row) -> group.append("h", Binary.fromConstantByteArray(new byte[] {
                    (byte) halves[row], (byte) (halves[row] >> 8)
                })));
        double[] expected = {1, -2.5, 0x1p-24, 65504, Double.NEGATIVE_INFINITY, Double.NaN};
        assertThat(read(file).get(0)).isEqualTo(Chunks.column(halves.length, row -> Value.of(expected[row])));
    }

    @Test
    void aRowGroupLargerThanTheBudgetStreams() throws IOException {
        Path file = fromParquetJava(
                "required binary t (STRING);",
                WriterVersion.PARQUET_1_0,
                12_000,
                (group, row) -> group.append("t", row + "x".repeat(1000)));
        TableSource source = ParquetInput.open(store, file.toString());
        assertThat(source.splits())
                .singleElement()
                .matches(split -> split.storedBytes() > 2 * store.budget().limit());
        MemoryAccount memory = store.budget().openAccount(Long.MAX_VALUE);
        try (ReadContext context = new ReadContext(store, memory, ReadContext.CacheUse.OFF)) {
            assertThat(Chunks.read(source.splits(), source.fields().get(0), context))
                    .isEqualTo(Chunks.column(12_000, row -> Value.of(row + "x".repeat(1000))));
            assertThat(context.reads().bytesRead())
                    .isEqualTo(source.splits().get(0).storedBytes());
        }
        assertThat(memory.held()).isZero();
    }

    @Test
    void aPageLargerThanTheBudgetStreamsAndIsStillChecked() throws IOException {
        pageBytes = 1 << 24;
        List<Value> texts = Chunks.column(6000, row -> row % 7 == 0 ? Value.NULL : Value.of(row + "x".repeat(1000)));
        Path file = fromParquetJava(
                "optional binary t (STRING);", WriterVersion.PARQUET_1_0, texts.size(), (group, row) -> {
                    if (texts.get(row) instanceof Value.OfBytes text) {
                        group.append("t", text.text());
                    }
                });
        assertThat(read(file, store.budget().openAccount(1 << 20)).get(0)).isEqualTo(texts);

        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2]++;
        Files.write(file, bytes);
        assertThatThrownBy(() -> read(file, store.budget().openAccount(1 << 20)))
                .hasMessageContaining("checksum does not match");
    }

    private void assertRefused(Path file, ErrorCode code, String reason) {
        assertThatThrownBy(() -> read(file))
                .isInstanceOfSatisfying(
                        QuernException.class, e -> assertThat(e.code()).isEqualTo(code))
                .hasMessageContaining(file.toString())
                .hasMessageContaining(reason);
    }

    @Test
    void badFilesAreRefusedByName() throws IOException, SQLException {
        assertRefused(fromDuckDb("SELECT INTERVAL 1 DAY AS span", "CODEC zstd"), ErrorCode.NOT_SUPPORTED, "INTERVAL");
        assertRefused(
                Files.writeString(folder.resolve("text"), "id,name\n1,not Parquet\n"),
                ErrorCode.BAD_INPUT_FILE,
                "PAR1");
        assertRefused(folder.resolve("absent"), ErrorCode.FILE_NOT_FOUND, "does not exist");
        Binary latin = Binary.fromConstantByteArray("café".getBytes(StandardCharsets.ISO_8859_1));
        assertRefused(
                fromParquetJava(
                        "required binary t (STRING);",
                        WriterVersion.PARQUET_1_0,
                        1,
                        (group, row) -> group.append("t", latin)),
                ErrorCode.BAD_INPUT_FILE,
                "column \"t\": a text is not UTF-8");
        assertRefused(
                fromParquetJava(
                        "required int32 d (DECIMAL(3,1));",
                        WriterVersion.PARQUET_1_0,
                        1,
                        (group, row) -> group.append("d", 1000)),
                ErrorCode.BAD_INPUT_FILE,
                "more digits than its type allows");
        assertRefused(
                fromParquetJava(
                        "required int32 d (DATE);",
                        WriterVersion.PARQUET_1_0,
                        1,
                        (group, row) -> group.append("d", Integer.MAX_VALUE)),
                ErrorCode.BAD_INPUT_FILE,
                "is infinite");
    }
}
