package dev.quern.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.file.ByteRange;
import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.PageCheck;
import dev.quern.parquet.ParquetFile;
import dev.quern.table.ReadContext.CacheUse;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageIndexTest {
    private static final int ROWS = 50_000;
    private static final int ZONE_ROWS = 30_000;
    private static final Field RISING = new Field(1, "rising", DataType.BIGINT, true);
    private static final Field SCATTERED = new Field(2, "scattered", DataType.INTEGER, false);
    private static final Field NAME = new Field(3, "name", DataType.VARCHAR, false);
    private static final Field KIND = new Field(4, "kind", DataType.VARCHAR, true);
    private static final Field RATIO = new Field(5, "ratio", DataType.DOUBLE, false);
    private static final List<Field> FIELDS = List.of(RISING, SCATTERED, NAME, KIND, RATIO);

    private static final List<List<Value>> COLUMNS = List.of(
            Chunks.column(ROWS, row -> row >= 8192 && row <= 16_384 ? Value.NULL : Value.of(3L * row)),
            Chunks.column(ROWS, row -> Value.of(2L * (row * 7919L % 1_000_003))),
            Chunks.column(ROWS, row -> Value.of("n" + (100_000 + row))),
            Chunks.column(ROWS, row -> row % 11 == 0 ? Value.NULL : Value.of("k" + row / 10_000 + row % 7)),
            Chunks.column(ROWS, row -> Value.of(row == 40_000 ? Double.NaN : row / 2.0)));

    @TempDir
    Path folder;

    private final ChunkStore store = Chunks.store(1 << 26);

    private WrittenChunk write() {
        WriteTarget target = new WriteTarget(
                folder.toString(),
                "test",
                FIELDS,
                WriteTarget.MAX_CHUNK_BYTES,
                ZONE_ROWS,
                1,
                List.of(),
                1,
                List.of(2, 3, 5),
                "");
        return Chunks.write(target, Chunks.batch(FIELDS, COLUMNS)).get(0);
    }

    private IndexedZone zone(WrittenChunk chunk, int number, ReadContext context) {
        return (IndexedZone)
                Chunks.zones(Chunks.split(store, chunk), RISING, context).get(number);
    }

    private static ColumnBounds between(Value lower, Value upper, boolean nulls) {
        return new ColumnBounds(lower, upper, nulls, true);
    }

    @Test
    void eachPageHasItsOwnBounds() {
        try (ReadContext context = Chunks.context(store, CacheUse.OFF)) {
            WrittenChunk chunk = write();
            IndexedZone zone = zone(chunk, 0, context);

            assertThat(zone.pages(RISING, context).ends()).containsExactly(8192, 16_384, 24_576, 30_000);
            assertThat(zone.pages(RISING, context).bounds())
                    .containsExactly(
                            between(Value.of(0), Value.of(3 * 8191), false),
                            ColumnBounds.ALL_NULL,
                            between(Value.of(3 * 16_385), Value.of(3 * 24_575), true),
                            between(Value.of(3 * 24_576), Value.of(3 * 29_999), false));
            assertThat(zone.pages(NAME, context).at(8192))
                    .isEqualTo(between(Value.of("n108192"), Value.of("n116383"), false));
            assertThat(zone.pages(KIND, context).at(29_999)).isEqualTo(between(Value.of("k20"), Value.of("k26"), true));
            assertThat(zone.pages(RATIO, context).at(8192))
                    .isEqualTo(between(Value.of(4096.0), Value.of(8191.5), false));
            assertThat(zone(chunk, 1, context).pages(RATIO, context))
                    .as("beside a NaN")
                    .isNull();
        }
    }

    @Test
    void onlyThePagesOfTheNeededRowsAreFetched() {
        WrittenChunk chunk = write();
        Selection needed = Selection.of(new int[] {17_000, 17_006}, 2);
        for (Field field : FIELDS) {
            try (ReadContext context = Chunks.context(store, CacheUse.OFF)) {
                IndexedZone zone = zone(chunk, 0, context);
                List<Value> column = COLUMNS.get(field.id() - 1);

                assertThat(Chunks.read(zone, field, needed, context))
                        .containsExactly(column.get(17_000), column.get(17_006));
                assertThat(context.reads().bytesRead())
                        .as(field.name())
                        .isLessThan(zone.storedBytes(field) / 2)
                        .isEqualTo(zone.ranges(field, needed, context).stream()
                                .mapToLong(ByteRange::length)
                                .sum());
            }
        }
    }

    @Test
    void aDictionaryIsReadOnceForALookAndTheColumn() {
        try (ReadContext context = Chunks.context(store, CacheUse.OFF)) {
            IndexedZone zone = zone(write(), 0, context);

            assertThat(zone.dictionary(KIND, context).size()).isEqualTo(3 * 7 + 1);
            assertThat(context.reads().bytesRead()).isLessThan(300);
            assertThat(Chunks.read(zone, KIND, Selection.all(ZONE_ROWS), context))
                    .isEqualTo(COLUMNS.get(3).subList(0, ZONE_ROWS));
            assertThat(context.reads().bytesRead()).isEqualTo(zone.storedBytes(KIND));
            assertThat(zone.dictionary(NAME, context)).isNull();
        }
    }

    @Test
    void aBloomFilterHoldsEveryValueAndFewOthers() {
        try (ReadContext context = Chunks.context(store, CacheUse.OFF)) {
            IndexedZone zone = zone(write(), 0, context);

            for (Field field : List.of(SCATTERED, NAME, RATIO)) {
                assertThat(COLUMNS.get(field.id() - 1).subList(0, 3000))
                        .allMatch(value -> zone.mayHold(field, List.of(value), context));
            }
            assertThat(zone.mayHold(RATIO, List.of(Value.of(-0.0)), context)).isTrue();
            assertThat(zone.mayHold(
                            new Field(2, "scattered", DataType.BIGINT, false),
                            List.of(Value.of(1), Value.of(2 * 7919)),
                            context))
                    .isTrue();
            assertThat(IntStream.range(0, 1000)
                            .filter(i -> zone.mayHold(SCATTERED, List.of(Value.of(2L * i + 1)), context)))
                    .hasSizeLessThan(20);
        }
    }

    @Test
    void parquetJavaReadsTheIndexesAndFilters() throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(Path.of(write().location())))) {
            List<ColumnChunkMetaData> columns = reader.getRowGroups().get(1).getColumns();
            BloomFilter numbers = reader.readBloomFilter(columns.get(1));
            BloomFilter names = reader.readBloomFilter(columns.get(2));

            assertThat(reader.readOffsetIndex(columns.get(0)).getOffset(0))
                    .isEqualTo(columns.get(0).getFirstDataPageOffset());
            assertThat(reader.readOffsetIndex(columns.get(3)).getFirstRowIndex(2))
                    .isEqualTo(16_384);
            assertThat(reader.readColumnIndex(columns.get(0))
                            .getMinValues()
                            .get(1)
                            .getLong())
                    .isEqualTo(3 * 38_192);
            assertThat(numbers.findHash(numbers.hash((int) (2 * (30_001 * 7919L % 1_000_003)))))
                    .isTrue();
            assertThat(numbers.findHash(numbers.hash(1))).isFalse();
            assertThat(names.findHash(names.hash(Binary.fromString("n149999")))).isTrue();
            assertThat(reader.readBloomFilter(columns.get(0))).isNull();
        }
    }

    @Test
    void aChangedByteInAnIndexOrFilterIsFound() throws IOException {
        WrittenChunk chunk = write();
        Path file = Path.of(chunk.location());
        byte[] intact = Files.readAllBytes(file);
        ColumnChunkMetaData scattered;
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            scattered = reader.getRowGroups().get(0).getColumns().get(1);
        }
        byte[] emptied = intact.clone();
        Arrays.fill(
                emptied,
                (int) scattered.getBloomFilterOffset() + 32,
                (int) scattered.getBloomFilterOffset() + scattered.getBloomFilterLength(),
                (byte) 0);
        byte[] rebounded = intact.clone();
        rebounded[(int) scattered.getColumnIndexReference().getOffset() + 12] ^= 0x40;

        for (byte[] damaged : List.of(emptied, rebounded)) {
            Files.write(file, damaged);
            ChunkStore fresh = Chunks.store(1 << 24);
            try (ReadContext context = Chunks.context(fresh, CacheUse.OFF);
                    ParquetFile whole = new ParquetFile(fresh.io(), chunk.location(), ParquetFile.Origin.CHUNK)) {
                IndexedZone zone = (IndexedZone) Chunks.zones(Chunks.split(fresh, chunk), RISING, context)
                        .get(0);

                assertThatThrownBy(() -> {
                            zone.pages(SCATTERED, context);
                            zone.mayHold(SCATTERED, List.of(Value.of(2 * 7919)), context);
                        })
                        .hasMessageContainingAll(file + " is damaged", "checksum does not match");
                assertThatThrownBy(() -> PageCheck.verify(whole, intact.length, MemoryAccount.UNTRACKED))
                        .hasMessageContaining("checksum does not match");
            }
        }
    }
}
