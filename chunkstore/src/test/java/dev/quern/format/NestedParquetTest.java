package dev.quern.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.Chunks;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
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

class NestedParquetTest {
    @TempDir
    Path folder;

    @Test
    void structsListsAndMapsReadAsDuckDbFlattensThem() throws SQLException {
        Path nested = folder.resolve("nested.parquet");
        Path flat = folder.resolve("flat.parquet");
        Chunks.duckdb("""
                COPY (SELECT
                  CASE WHEN i %% 5 > 0 THEN {'id': nullif(i, 7), 'at': CASE WHEN i %% 3 > 0 THEN {'city': 'c' || i %% 9} END} END s,
                  CASE WHEN i %% 7 > 0 THEN [CASE WHEN j <> 2 THEN range(j) END FOR j IN range(i %% 5)] END lists,
                  CASE WHEN i %% 4 > 0 THEN map([1, i + 2], [{'d': DATE '2024-01-31', 't': ['é"' || i, NULL], 'b': true}, NULL]) END maps
                FROM range(20000) t(i)) TO '%s'""".formatted(nested));
        Chunks.duckdb(
                "COPY (SELECT s.id s_id, s.\"at\".city s_at_city, to_json(lists)::VARCHAR lists, to_json(maps)::VARCHAR maps FROM '%s') TO '%s'"
                        .formatted(nested, flat));

        assertThat(new FormatLoads(folder).table(nested))
                .hasSize(20_001)
                .isEqualTo(new FormatLoads(folder).table(flat));
    }

    @Test
    void olderFormsOfListsAreReadAcrossPages() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("""
                message rows {
                  repeated int32 bare;
                  optional group two (LIST) { repeated binary array (STRING); }
                  required group tuples (LIST) { repeated group tuples_tuple { required int64 n (DECIMAL(10,2)); } }
                  required group keys (MAP) { repeated group key_value { required double key; } }
                }""");
        for (WriterVersion version : WriterVersion.values()) {
            Path file = folder.resolve(version + ".parquet");
            List<String> expected = new ArrayList<>(List.of("bare VARCHAR|two VARCHAR|tuples VARCHAR|keys VARCHAR"));
            try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                    .withConf(new PlainParquetConfiguration())
                    .withType(schema)
                    .withWriterVersion(version)
                    .withPageSize(500)
                    .withDictionaryPageSize(500)
                    .build()) {
                for (int row = 0; row < 2000; row++) {
                    Group group = new SimpleGroup(schema);
                    List<Integer> bare = IntStream.range(0, row == 1000 ? 3000 : row % 3)
                            .boxed()
                            .toList();
                    bare.forEach(value -> group.add("bare", value));
                    group.addGroup("two").append("array", "x").append("array", "r" + row);
                    group.addGroup("tuples").addGroup("tuples_tuple").append("n", 150L);
                    group.addGroup("keys").addGroup("key_value").append("key", Double.NaN);
                    writer.write(group);
                    expected.add("%s|[\"x\",\"r%d\"]|[{\"n\":1.50}]|[\"NaN\"]"
                            .formatted(bare.toString().replace(" ", ""), row));
                }
            }
            assertThat(new FormatLoads(folder).table(file)).isEqualTo(expected);
        }
    }
}
