package dev.quern.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads Quern's tables with Iceberg's generic reader, which shares no code with Quern's scans. */
class IndependentReaderTest {
    @TempDir
    Path warehouse;

    @ParameterizedTest
    @ValueSource(strings = {"", " PARTITION BY (part) SORT BY (v)"})
    void seesTheSameRowsAfterEveryKindOfChange(String layout) throws IOException {
        try (Client client = new Client(warehouse)) {
            client.run("CREATE TABLE t (id BIGINT PRIMARY KEY, v INT, part INT, note TEXT)" + layout);
            for (String change : List.of(
                    "INSERT INTO t SELECT i, i * i % 1009, i % 2, 'note ' || i % 7 FROM generate_series(1, 1500) s(i)",
                    "DELETE FROM t WHERE id % 10 = 0",
                    "UPDATE t SET v = NULL, part = 2 WHERE id % 13 = 0",
                    "INSERT INTO t SELECT i, 0, 0, 'new' FROM generate_series(1480, 1520) s(i) ON CONFLICT (id) DO UPDATE SET note = excluded.note",
                    "ALTER TABLE t ALTER COLUMN v TYPE BIGINT, ADD COLUMN added DATE",
                    "DELETE FROM t WHERE id < 700",
                    "ALTER TABLE t COMPACT",
                    "ALTER TABLE t ROLLBACK TO VERSION 4",
                    "DELETE FROM t WHERE id % 3 = 0",
                    "SET gc_retention = 0",
                    "VACUUM t",
                    "TRUNCATE t")) {
                client.run(change);
                Table table = new HadoopTables(new Configuration()).load(warehouse + "/public/t");
                assertThat(rows(table, IcebergGenerics.read(table)))
                        .as(change)
                        .isEqualTo(client.run("SELECT * FROM t ORDER BY id"));
                assertThat(rows(table, IcebergGenerics.read(table).where(Expressions.greaterThan("v", 1000))))
                        .as(change)
                        .isEqualTo(client.run("SELECT * FROM t WHERE v > 1000 ORDER BY id"));
            }
        }
    }

    private static List<String> rows(Table table, IcebergGenerics.ScanBuilder scan) throws IOException {
        List<Record> records = new ArrayList<>();
        try (CloseableIterable<Record> read = scan.build()) {
            read.forEach(records::add);
        }
        return records.stream()
                .sorted(Comparator.comparing(record -> record.get(0, Long.class)))
                .map(record -> table.schema().columns().stream()
                        .map(column -> Objects.toString(record.getField(column.name()), "NULL"))
                        .collect(Collectors.joining(",")))
                .toList();
    }
}
