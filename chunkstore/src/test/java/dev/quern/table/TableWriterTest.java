package dev.quern.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableWriterTest {
    private static final Field ID = new Field(1, "id", DataType.BIGINT, false);
    private static final Field BLOB = new Field(2, "blob", DataType.BYTEA, true);

    @TempDir
    Path folder;

    private static Value noise(int seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return new Value.OfBytes(bytes);
    }

    private WriteTarget target(List<Field> fields, long maxChunkBytes, int zoneRows) {
        return Chunks.target(folder, fields, maxChunkBytes, zoneRows);
    }

    @Test
    void chunksKeepRowOrderAndStayWithinTheirLimit() throws IOException {
        List<Field> fields = List.of(ID, BLOB);
        List<List<Value>> columns =
                List.of(Chunks.column(2000, Value::of), Chunks.column(2000, row -> noise(row, row % 200)));
        for (int zoneRows : new int[] {7, 1500}) {
            List<WrittenChunk> chunks = Chunks.write(target(fields, 20_000, zoneRows), Chunks.batch(fields, columns));
            for (WrittenChunk chunk : chunks) {
                assertThat(Files.size(Path.of(chunk.location())))
                        .isEqualTo(chunk.bytes())
                        .isLessThanOrEqualTo(20_000);
            }
            assertThat(chunks).hasSizeBetween(10, 25);
            assertThat(fields.stream().map(field -> Chunks.read(chunks, field))).isEqualTo(columns);
        }
    }

    @Test
    void aLimitBelowAnyFooterGivesEachZoneAChunk() {
        Batch batch = Batch.of(8, LongVector.of(1, 2, 3, 4, 5, 6, 7, 8));
        assertThat(Chunks.write(target(List.of(ID), 1, 3), batch))
                .extracting(WrittenChunk::rowCount)
                .containsExactly(3L, 3L, 2L);
    }

    @Test
    void constantAndDictionaryVectorsAreSplitAcrossZones() {
        FlatVector entries = VectorBuilder.vectorOf(PhysicalType.BYTES, List.of(Value.of("x"), Value.NULL));
        Batch batch = Batch.of(
                5,
                ConstantVector.of(PhysicalType.LONG, Value.of(9), 5),
                new DictionaryVector(new int[] {0, 1, 1, 0, 1}, entries, 5));
        List<WrittenChunk> chunks = Chunks.write(Chunks.target(folder, List.of(ID, BLOB), 3), batch);
        assertThat(Chunks.read(chunks, ID)).isEqualTo(Collections.nCopies(5, Value.of(9)));
        assertThat(Chunks.read(chunks, BLOB))
                .containsExactly(Value.of("x"), Value.NULL, Value.NULL, Value.of("x"), Value.NULL);
        assertThat(chunks.get(0).zoneOffsets()).hasSize(2).startsWith(4L);
    }

    @Test
    void aRefusedRowLeavesNoFiles() {
        Batch tooBig =
                Chunks.batch(List.of(BLOB), List.of(Chunks.column(50, row -> noise(row, row == 40 ? 9000 : 900))));
        assertThatThrownBy(() -> Chunks.write(target(List.of(BLOB), 8000, 3), tooBig))
                .isInstanceOf(QuernException.class)
                .hasMessageContaining("a chunk holds at most 8000");

        try (TableWriter writer =
                new TableWriter(Chunks.store(0), target(List.of(ID), 1, 2), MemoryAccount.UNTRACKED, 2)) {
            writer.append(Batch.of(7, LongVector.of(1, 2, 3, 4, 5, 6, 7)));
            assertThatThrownBy(() -> writer.append(Batch.of(1, ConstantVector.of(PhysicalType.LONG, Value.NULL, 1))))
                    .hasMessageContaining("\"id\" is NOT NULL");
        }
        assertThatThrownBy(() ->
                        Chunks.write(folder, new Field(1, "n", DataType.INTEGER, true), 9, List.of(Value.of(1L << 31))))
                .hasMessageContaining("2147483648 is out of range for column \"n\"");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void nanIsCountedAndHidesNoRowFromOtherReaders() throws SQLException {
        Field x = new Field(1, "x", DataType.DOUBLE, true);
        List<Value> values =
                List.of(Value.of(7.0), Value.of(Double.NaN), Value.NULL, Value.of(Double.NaN), Value.of(2.0));
        WrittenChunk chunk = Chunks.write(folder, x, 2, values);
        WrittenChunk.Column metrics = chunk.columns().get(0);
        assertThat(metrics)
                .isEqualTo(new WrittenChunk.Column(1, metrics.storedBytes(), 1, 2, Value.of(2.0), Value.of(7.0)));
        assertThat(Chunks.duckdb("'" + chunk.location() + "' WHERE x > 100", List.of(x))
                        .get(0))
                .hasSize(2);
    }

    @Test
    void truncatedBoundsStayOutsideTheValues() {
        Field text = new Field(1, "text", DataType.VARCHAR, true);
        for (String unit : List.of("a", "é", "\uD7FF", "\uFFFF", "😀")) {
            Value value = Value.of(unit.repeat(500));
            WrittenChunk.Column metrics =
                    Chunks.write(folder, text, 9, List.of(value)).columns().get(0);
            assertThat(Value.compare(metrics.lower(), value)).isNegative();
            assertThat(Value.compare(metrics.upper(), value)).isPositive();
            assertThat(((Value.OfBytes) metrics.upper()).text())
                    .hasSizeLessThan(100)
                    .doesNotContain("\uFFFD", "?");
        }
        Value highest = Value.of(Character.toString(Character.MAX_CODE_POINT).repeat(50));
        assertThat(Chunks.write(folder, text, 9, List.of(highest))
                        .columns()
                        .get(0)
                        .upper())
                .isEqualTo(Value.NULL);
    }

    @Test
    void wideRowsFitASmallAccountWhichIsThenEmpty() {
        List<Field> fields = IntStream.rangeClosed(1, 1000)
                .mapToObj(id -> new Field(id, "c" + id, DataType.BIGINT, true))
                .toList();
        LongVector values = LongVector.of(new Random(3).longs(3000).toArray());
        ChunkStore store = Chunks.store(16 << 20);
        List<WrittenChunk> chunks;
        try (TableWriter writer = new TableWriter(
                store,
                Chunks.target(folder, fields, Zone.DEFAULT_ROWS),
                store.budget().openAccount(Long.MAX_VALUE),
                2)) {
            writer.append(new Batch(Collections.nCopies(fields.size(), values), values.size()));
            assertThat(store.budget().reserved()).isPositive();
            chunks = writer.finish();
        }
        assertThat(store.budget().reserved()).isZero();
        assertThat(Chunks.read(chunks, fields.get(999))).isEqualTo(Chunks.column(values.size(), values::value));
    }
}
