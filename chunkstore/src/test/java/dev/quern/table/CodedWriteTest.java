package dev.quern.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that reach the writer as dictionary codes. */
class CodedWriteTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void theyAreStoredAsTheirValuesWouldBe(int seed) {
        Random random = new Random(seed);
        for (DataType type : List.of(DataType.BIGINT, DataType.VARCHAR, DataType.DOUBLE, DataType.BOOLEAN)) {
            Field field = new Field(1, "c", type, true);
            List<Value> expected = new ArrayList<>();
            List<WrittenChunk> chunks;
            try (TableWriter writer = new TableWriter(
                    Chunks.store(0), Chunks.target(folder, List.of(field), 9000), MemoryAccount.UNTRACKED, 2)) {
                for (int batch = 0; batch < 12; batch++) {
                    Vector rows = randomRows(random, type);
                    expected.addAll(Chunks.column(rows.size(), rows::value));
                    writer.append(Batch.of(rows.size(), rows));
                }
                chunks = writer.finish();
            }

            assertThat(Chunks.read(chunks, field)).as("%s, seed %d", type, seed).isEqualTo(expected);
            WrittenChunk.Column plain =
                    Chunks.write(folder, field, 9000, expected).columns().get(0);
            assertThat(chunks.get(0).columns().get(0))
                    .usingRecursiveComparison()
                    .ignoringFields("storedBytes")
                    .isEqualTo(plain);
        }
    }

    /** Entries repeat, may be NULL, and are not all used. Some batches are flat. */
    private static Vector randomRows(Random random, DataType type) {
        int size = 1 << random.nextInt(14);
        List<Value> entries = Chunks.column(
                size, entry -> random.nextInt(20) == 0 ? Value.NULL : value(type, random.nextInt(size) - 7));
        int[] codes =
                random.ints(1 + random.nextInt(4096), 0, Math.max(1, size - 3)).toArray();
        Vector coded = new DictionaryVector(codes, VectorBuilder.vectorOf(type.physical(), entries), codes.length);
        return random.nextInt(8) == 0 ? new VectorScratch().flatten(coded) : coded;
    }

    private static Value value(DataType type, long number) {
        return switch (type.kind()) {
            case VARCHAR -> Value.of("a long and common start " + number);
            case DOUBLE -> Value.of(number / 4.0);
            case BOOLEAN -> Value.of(number & 1);
            default -> Value.of(number * 3);
        };
    }
}
