package dev.quern.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.table.ReadContext.CacheUse;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Codes;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChunkReadTest {
    private static final Field NUMBER = new Field(1, "number", DataType.BIGINT, true);
    private static final Field TEXT = new Field(2, "text", DataType.VARCHAR, true);

    @TempDir
    Path folder;

    private final ChunkStore store = Chunks.store(1 << 24);

    private List<StoredColumn> columns(WrittenChunk chunk, Field field, CacheUse use) {
        try (ReadContext context = Chunks.context(store, use)) {
            return Chunks.zones(Chunks.split(store, chunk), field, context).stream()
                    .map(zone -> zone.column(field, Selection.all(zone.rowCount()), context))
                    .toList();
        }
    }

    private StoredColumn column(CacheUse use, IntFunction<Value> value) {
        return columns(Chunks.write(folder, NUMBER, 20_000, Chunks.column(20_000, value)), NUMBER, use)
                .get(0);
    }

    @Test
    void offsetsAreAsNarrowAsTheBoundsAllow() {
        assertThat(column(CacheUse.OFF, row -> Value.of(row / 100 - 7)))
                .isInstanceOfSatisfying(StoredColumn.Offsets.class, offsets -> {
                    assertThat(offsets.offsets()).isInstanceOf(Codes.Of8.class);
                    assertThat(offsets.base()).isEqualTo(-7);
                    assertThat(offsets.maxOffset()).isEqualTo(199);
                });
        assertThat(((StoredColumn.Offsets) column(CacheUse.OFF, row -> Value.of(Long.MAX_VALUE - row))).offsets())
                .isInstanceOf(Codes.Of16.class);
        assertThat(((StoredColumn.Offsets) column(CacheUse.OFF, row -> Value.of(row * 100_000L))).offsets())
                .isInstanceOf(Codes.Of32.class);
        assertThat(column(CacheUse.OFF, row -> Value.of(row * 200_000L))).isInstanceOf(StoredColumn.Plain.class);
    }

    @Test
    void residentCodesBecomeOffsetsUnlessThoseAreWider() {
        assertThat(column(CacheUse.OFF, row -> Value.of(row % 11 * 20L))).isInstanceOf(StoredColumn.Coded.class);
        assertThat(column(CacheUse.FILL, row -> Value.of(row % 11 * 20L))).isInstanceOf(StoredColumn.Offsets.class);
        assertThat(column(CacheUse.FILL, row -> Value.of(row % 11 * 30L))).isInstanceOf(StoredColumn.Coded.class);
    }

    @Test
    void zonesWithTheSameValuesShareOneDictionary() {
        List<Value> values = Chunks.column(300, row -> Value.of((row < 200 ? "a" : "b") + row % 7));
        List<FlatVector> dictionaries = columns(Chunks.write(folder, TEXT, 100, values), TEXT, CacheUse.OFF).stream()
                .map(column -> ((StoredColumn.Coded) column).dictionary())
                .toList();
        assertThat(dictionaries.get(1)).isSameAs(dictionaries.get(0));
        assertThat(dictionaries.get(1).value(0)).isEqualTo(Value.of("a0"));
        assertThat(dictionaries.get(2).value(0)).isEqualTo(Value.of("b0"));
    }

    @Test
    void fieldsResolveByIdAndMayHaveBeenWidened() {
        List<Value> values = Chunks.column(100, row -> Value.of(-row));
        List<WrittenChunk> integers =
                List.of(Chunks.write(folder, new Field(1, "old", DataType.INTEGER, false), 50, values));
        assertThat(Chunks.read(integers, NUMBER)).isEqualTo(values);
        assertThat(Chunks.read(integers, new Field(9, "old", DataType.DATE, true)))
                .hasSize(100)
                .containsOnly(Value.NULL);
        assertThatThrownBy(() -> Chunks.read(integers, new Field(1, "old", DataType.DATE, true)))
                .hasMessageContaining("holds INTEGER, not DATE");

        List<Value> halves = List.of(Value.of(0.5), Value.of(-1.5));
        WrittenChunk reals = Chunks.write(folder, new Field(1, "x", DataType.REAL, true), 9, halves);
        assertThat(Chunks.read(List.of(reals), new Field(1, "x", DataType.DOUBLE, true)))
                .isEqualTo(halves);

        Field wide = new Field(1, "x", DataType.decimal(30, 2), true);
        WrittenChunk decimals = Chunks.write(folder, new Field(1, "x", DataType.decimal(5, 2), true), 100, values);
        assertThat(Chunks.read(List.of(decimals), wide))
                .isEqualTo(Chunks.column(100, row -> Value.OfInt128.of(BigInteger.valueOf(-row))));
        try (ReadContext context = Chunks.context(store, CacheUse.OFF)) {
            assertThat(Chunks.zones(Chunks.split(store, decimals), wide, context)
                            .get(0)
                            .bounds(wide))
                    .isEqualTo(new ColumnBounds(new Value.OfInt128(-1, -99), new Value.OfInt128(0, 0), false, true));
        }
    }

    @Test
    void aResidentScanOpensNoFile() throws IOException {
        List<Value> values = Chunks.column(1000, row -> Value.of(row * 7L));
        WrittenChunk chunk = Chunks.write(folder, NUMBER, 300, values);
        List<Split> splits = List.of(Chunks.split(store, chunk));
        long stored = chunk.columns().get(0).storedBytes();
        try (ReadContext context = Chunks.context(store, CacheUse.FILL)) {
            Chunks.read(splits, NUMBER, context);
            assertThat(List.of(context.reads().bytesRead(), context.reads().bytesCached()))
                    .containsExactly(stored, 0L);
        }
        Files.delete(Path.of(chunk.location()));
        try (ReadContext context = Chunks.context(store, CacheUse.READ)) {
            assertThat(Chunks.read(splits, NUMBER, context)).isEqualTo(values);
            assertThat(List.of(context.reads().bytesRead(), context.reads().bytesCached()))
                    .containsExactly(0L, stored);
        }
        assertThatThrownBy(() -> columns(chunk, NUMBER, CacheUse.OFF))
                .hasMessageContaining(chunk.location() + " is missing");
    }

    @Test
    void noChangedByteOrTruncationGivesAWrongValue() throws IOException {
        List<Field> fields = List.of(NUMBER, TEXT, new Field(3, "steps", DataType.INTEGER, false));
        List<List<Value>> columns = List.of(
                Chunks.column(20, row -> row == 4 ? Value.NULL : Value.of((long) row * row)),
                Chunks.column(20, row -> Value.of("t" + row % 3)),
                Chunks.column(20, row -> Value.of(row * 1000L)));
        List<WrittenChunk> chunks = Chunks.write(Chunks.target(folder, fields, 20), Chunks.batch(fields, columns));
        Path file = Path.of(chunks.get(0).location());
        byte[] intact = Files.readAllBytes(file);
        int refused = 0;
        for (int position = 0; position < intact.length; position++) {
            for (int bit : new int[] {0x02, 0x10, 0x80}) {
                byte[] changed = intact.clone();
                changed[position] = (byte) (changed[position] ^ bit);
                Files.write(file, changed);
                try {
                    assertThat(fields.stream()
                                    .map(field -> Chunks.read(chunks, field))
                                    .toList())
                            .isEqualTo(columns);
                } catch (QuernException e) {
                    assertThat(e.code()).as("byte %d", position).isEqualTo(ErrorCode.DAMAGED_DATA);
                    assertThat(e).hasMessageContaining(file.toString());
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(intact.length * 3 * 9 / 10);
        for (int length : new int[] {0, 4, intact.length / 2, intact.length - 1}) {
            Files.write(file, Arrays.copyOf(intact, length));
            assertThatThrownBy(() -> Chunks.read(chunks, NUMBER)).hasMessageContaining(file + " is damaged");
        }
    }
}
