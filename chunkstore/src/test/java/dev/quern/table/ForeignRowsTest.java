package dev.quern.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForeignRowsTest {
    private static final Field NUMBER = new Field(1, "n", DataType.BIGINT, true);
    private static final Field TEXT = new Field(2, "s", DataType.VARCHAR, true);

    @TempDir
    Path folder;

    private final ChunkStore store = Chunks.store(1 << 27);

    private Split part(Path file, int number, int count) throws IOException {
        ForeignPart part =
                new ForeignPart(Files.size(file), ForeignPart.UNLISTED, number, count, false, List.of(), List.of());
        return store.split(new ChunkHandle(file.toString(), 0, 0, part, null));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7})
    void thePartsOfAFileHoldEachRowOnce(int count) throws IOException, SQLException {
        Path file = folder.resolve("f");
        Chunks.duckdb("COPY (SELECT range AS n FROM range(10000)) TO '%s' (FORMAT parquet, ROW_GROUP_SIZE 2048)"
                .formatted(file));
        List<Split> parts = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            parts.add(part(file, number, count));
        }

        try (ReadContext context = Chunks.context(store, ReadContext.CacheUse.FILL)) {
            assertThat(Chunks.read(parts, NUMBER, context))
                    .isEqualTo(Chunks.column(10000, row -> Value.of((long) row)));
        }
    }

    @Test
    void zonesCanBeReadInAnyOrderWhereADictionaryGivesWayToPlainPages() throws IOException {
        int rows = 2 * Zone.DEFAULT_ROWS + 100;
        IntFunction<Value> numbers =
                row -> row % 7 == 0 ? Value.NULL : Value.of(row < Zone.DEFAULT_ROWS + 5000 ? row % 3L : row);
        IntFunction<Value> texts =
                row -> numbers.apply(row) instanceof Value.OfLong n ? Value.of("v" + n.value()) : Value.NULL;
        Path file = folder.resolve("f");
        MessageType schema =
                MessageTypeParser.parseMessageType("message m { optional int64 n; optional binary s (STRING); }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .withDictionaryPageSize(5000)
                .withPageRowCountLimit(7001)
                .build()) {
            for (int row = 0; row < rows; row++) {
                Group group = new SimpleGroup(schema);
                writer.write(
                        numbers.apply(row) instanceof Value.OfLong n
                                ? group.append("n", n.value()).append("s", "v" + n.value())
                                : group);
            }
        }

        try (ReadContext context = Chunks.context(store, ReadContext.CacheUse.OFF)) {
            List<Zone> zones = Chunks.zones(part(file, 0, 1), TEXT, context);
            assertThat(zones).hasSize(3);
            for (int number : new int[] {2, 0, 1, 2, 1}) {
                Zone zone = zones.get(number);
                int first = (int) zone.firstPosition();
                Selection all = Selection.all(zone.rowCount());
                assertThat(Chunks.read(zone, NUMBER, all, context))
                        .isEqualTo(Chunks.column(zone.rowCount(), row -> numbers.apply(first + row)));
                assertThat(Chunks.read(zone, TEXT, all, context))
                        .isEqualTo(Chunks.column(zone.rowCount(), row -> texts.apply(first + row)));
            }
        }
    }
}
