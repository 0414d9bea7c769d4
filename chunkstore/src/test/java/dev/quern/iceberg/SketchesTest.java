package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.FIELDS;
import static dev.quern.iceberg.Warehouses.SALES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.Chunks;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableSnapshot;
import dev.quern.table.WrittenChunk;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.VectorBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SketchesTest {
    @TempDir
    Path root;

    private static List<WrittenChunk> write(StagedWrite write, long from, long to, List<LongFunction<Value>> columns) {
        List<List<Value>> values = columns.stream()
                .map(column -> LongStream.range(from, to).mapToObj(column).toList())
                .toList();
        return Chunks.write(write.target(1 << 18, 20_000), Chunks.batch(write.fields(), values));
    }

    private static void commitRange(StagedWrite write, long from, long to) {
        try (write) {
            write.commit(write(write, from, to, List.of(Value::of)));
        }
    }

    private Table table() {
        return Warehouses.open(root).table(SALES);
    }

    private OptionalLong estimate(int column) {
        TableSnapshot snapshot = table().snapshot();
        return snapshot.distinctValues(snapshot.fields().get(column));
    }

    private List<Path> sketchFiles() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().endsWith(".sketches")).toList();
        }
    }

    @Test
    void everyKindOfColumnIsCountedAcrossZonesChunksAndWriters() {
        List<DataType> types = List.of(
                DataType.BIGINT,
                DataType.BIGINT,
                DataType.VARCHAR,
                DataType.VARCHAR,
                DataType.DOUBLE,
                DataType.decimal(30, 0),
                DataType.BOOLEAN,
                DataType.INTEGER);
        List<LongFunction<Value>> columns = List.of(
                row -> Value.of(row << 32),
                row -> Value.of(row / 1000),
                row -> Value.of("customer " + row % 70_000),
                row -> row % 9 == 0 ? Value.NULL : Value.of("city " + row % 25),
                row -> Value.of((double) (row % 3000) / 8),
                row -> new Value.OfInt128(row % 11, 5),
                row -> Value.of(row % 2),
                row -> Value.NULL);
        List<Field> fields = IntStream.range(0, types.size())
                .mapToObj(i -> new Field(0, "c" + i, types.get(i), true))
                .toList();
        try (StagedWrite write = Warehouses.open(root).create(SALES, fields)) {
            List<WrittenChunk> chunks = new ArrayList<>(write(write, 0, 150_000, columns));
            chunks.addAll(write(write, 100_000, 200_000, columns));
            assertThat(chunks).hasSizeGreaterThan(2);
            write.commit(chunks);
        }

        long[] expected = {200_000, 200, 70_000, 25, 3000, 11, 2, 0};
        for (int i = 0; i < expected.length; i++) {
            assertThat(estimate(i).orElseThrow()).as("c%d", i).isCloseTo(expected[i], Percentage.withPercentage(8));
        }
    }

    @Test
    void racingAppendsAreAllCountedAndLeaveOneFile() throws IOException {
        commitRange(Warehouses.open(root).create(SALES, FIELDS), 0, 10);
        // All start from the first version, and some lose a race as well.
        List<StagedWrite> writes =
                Stream.generate(() -> table().append()).limit(6).toList();
        IntStream.range(0, 6).parallel().forEach(i -> commitRange(writes.get(i), 10L * i + 5, 10L * i + 20));

        assertThat(estimate(0)).hasValue(70);
        assertThat(sketchFiles()).hasSize(1);
    }

    @Test
    void replacingTheRowsStartsAgain() throws IOException {
        commitRange(Warehouses.open(root).create(SALES, FIELDS), 0, 50);
        commitRange(table().overwrite(), 100, 107);
        table().replicate(2, () -> {});
        commitRange(table().append(), 100, 108);
        assertThat(estimate(0)).hasValue(8);

        commitRange(table().overwrite(), 0, 0);
        assertThat(sketchFiles()).isEmpty();
        commitRange(table().append(), 0, 3);
        commitRange(table().append(), 0, 3);
        assertThat(estimate(0)).hasValue(3);

        Field old = table().snapshot().fields().get(0);
        commitRange(
                Warehouses.open(root).createOrReplace(SALES, List.of(new Field(0, "n", DataType.INTEGER, true))), 0, 4);
        assertThat(estimate(0)).hasValue(4);
        assertThat(table().snapshot().distinctValues(old)).isEmpty();
    }

    /** Stand-in chunks have no sketches, so their commits are those of a Quern that keeps none. */
    @Test
    void rowsThatWereNeverSketchedLeaveNoEstimateUntilTheyAreReplaced() throws IOException {
        Warehouses.commit(Warehouses.open(root).create(SALES, FIELDS), 1, 2);
        assertThat(root.resolve("public/sales/metadata/v1.metadata.json"))
                .content()
                .doesNotContain("sketches");
        commitRange(table().append(), 0, 5);
        assertThat(table().snapshot().rowCount()).isEqualTo(7);
        assertThat(estimate(0)).isEmpty();

        commitRange(table().overwrite(), 0, 5);
        assertThat(estimate(0)).hasValue(5);
        Warehouses.commit(table().append(), 9);
        assertThat(estimate(0)).isEmpty();
        commitRange(table().append(), 0, 5);
        assertThat(estimate(0)).isEmpty();
    }

    @Test
    void aDamagedFileStopsNeitherQueriesNorAppends() throws IOException {
        commitRange(Warehouses.open(root).create(SALES, FIELDS), 0, 50);
        Files.writeString(sketchFiles().get(0), "damaged");
        assertThat(estimate(0)).hasValue(50);

        commitRange(table().append(), 0, 5);
        assertThat(table().snapshot().rowCount()).isEqualTo(55);
        assertThat(estimate(0)).isEmpty();
    }

    /** If this fails, stored sketches would count each value twice: give their properties new names. */
    @Test
    void theHashOfTextThatStoredSketchesHoldStaysTheSame() {
        FlatVector text = VectorBuilder.vectorOf(PhysicalType.BYTES, List.of(Value.of("a long customer")));
        assertThat(new KeyHasher().hash(new FlatVector[] {text}, 1)[0]).isEqualTo(0x1EBC82B5E0E1471AL);
    }
}
