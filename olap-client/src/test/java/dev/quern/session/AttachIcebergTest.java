package dev.quern.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.file.DurableFileIO;
import dev.quern.operator.Metric;
import dev.quern.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttachIcebergTest {
    private static final Schema SCHEMA = new Schema(
            Types.NestedField.optional(1, "id", Types.IntegerType.get()),
            Types.NestedField.optional(2, "name", Types.StringType.get()),
            Types.NestedField.optional(3, "region", Types.StringType.get()));
    private static final String IDS = "FIELD_IDS {id: 1, name: 2}";

    @TempDir
    Path home;

    private Path lake;
    private ForeignData duck;
    private TestConnection quern;
    private Table table;

    /** Names its metadata files as catalogs do. */
    private final class Catalog implements TableOperations {
        private final FileIO io = new DurableFileIO(Configuration::new);
        private TableMetadata current;
        private int version;

        Catalog(TableMetadata first) {
            current = write(first);
        }

        private TableMetadata write(TableMetadata metadata) {
            String file = metadataFileLocation("%05d-%s.metadata.json".formatted(version++, UUID.randomUUID()));
            TableMetadataParser.write(metadata, io.newOutputFile(file));
            return TableMetadataParser.read(io, file);
        }

        @Override
        public TableMetadata current() {
            return current;
        }

        @Override
        public TableMetadata refresh() {
            return current;
        }

        @Override
        public void commit(TableMetadata base, TableMetadata metadata) {
            current = write(metadata);
        }

        @Override
        public FileIO io() {
            return io;
        }

        @Override
        public String metadataFileLocation(String name) {
            return "file:" + lake + "/metadata/" + name;
        }

        @Override
        public LocationProvider locationProvider() {
            return LocationProviders.locationsFor(lake.toString(), Map.of());
        }
    }

    @BeforeEach
    void open() throws SQLException {
        lake = home.resolve("lake");
        duck = new ForeignData();
        quern = new TestConnection(home.resolve("warehouse"), Map.of());
    }

    @AfterEach
    void close() throws SQLException {
        quern.close();
        duck.close();
    }

    private void create(int formatVersion) {
        PartitionSpec byRegion =
                PartitionSpec.builderFor(SCHEMA).identity("region").build();
        Map<String, String> properties = Map.of(TableProperties.FORMAT_VERSION, Integer.toString(formatVersion));
        table = new BaseTable(
                new Catalog(TableMetadata.newTableMetadata(SCHEMA, byRegion, "file://" + lake, properties)), "t");
    }

    private DataFile append(String region, String oneRow, String... options) throws IOException, SQLException {
        Path file = duck.write(
                lake.resolve("data/region=%s/%s.parquet".formatted(region, UUID.randomUUID())), oneRow, options);
        DataFile added = DataFiles.builder(table.spec())
                .withPath("file:" + file)
                .withPartitionPath("region=" + region)
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(1)
                .build();
        table.newAppend().appendFile(added).commit();
        return added;
    }

    /** The files have no metrics, so only their partitions can rule them out. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bucket|id|id = 34",
                "bucket|id|id IN (SELECT 34::BIGINT UNION ALL SELECT 9000000000)",
                "bucket|name|name = 'n34'",
                "bucket|at|at = '2034-12-31 23:59:59'",
                "truncate|id|id > 30",
                "truncate|name|name LIKE 'n3%'",
                "year|at|extract(year FROM at) = 2034",
                "month|at|at >= '2034-12-31 23:59:59'",
                "day|at|at::DATE = '2034-12-31'",
                "hour|at|at > '2034-12-31 23:30'"
            })
    void partitionsOfEveryTransformPrune(String transform, String column, String condition) throws Exception {
        Schema schema = new Schema(
                Types.NestedField.optional(1, "id", Types.IntegerType.get()),
                Types.NestedField.optional(2, "name", Types.StringType.get()),
                Types.NestedField.optional(3, "at", Types.TimestampType.withoutZone()));
        PartitionSpec.Builder by = PartitionSpec.builderFor(schema);
        PartitionSpec spec = (switch (transform) {
                    case "bucket" -> by.bucket(column, 1000);
                    case "truncate" -> by.truncate(column, 2);
                    case "year" -> by.year(column);
                    case "month" -> by.month(column);
                    case "day" -> by.day(column);
                    default -> by.hour(column);
                })
                .build();
        table = new BaseTable(
                new Catalog(TableMetadata.newTableMetadata(schema, spec, "file://" + lake, Map.of())), "t");
        for (int id : List.of(12, 34)) {
            String at = "20%d-12-31T23:59:59".formatted(id);
            Path file = duck.write(
                    lake.resolve("data/" + id + ".parquet"),
                    "SELECT %d AS id, 'n%d' AS name, TIMESTAMP '%s' AS \"at\"".formatted(id, id, at),
                    "FIELD_IDS {id: 1, name: 2, \"at\": 3}");
            GenericRecord row = GenericRecord.create(schema);
            row.set(0, id);
            row.set(1, "n" + id);
            PartitionKey key = new PartitionKey(spec, schema);
            row.set(2, DateTimeUtil.isoTimestampToMicros(at));
            key.partition(row);
            table.newAppend()
                    .appendFile(DataFiles.builder(spec)
                            .withPath("file:" + file)
                            .withPartition(key)
                            .withFileSizeInBytes(Files.size(file))
                            .withRecordCount(1)
                            .build())
                    .commit();
        }
        attach(lake);

        TestConnection.Result result = quern.run("SELECT id FROM t WHERE " + condition);

        assertThat(result.rows()).containsExactly(List.of("34"));
        assertThat(result.metrics().total(Metric.CHUNKS_SKIPPED)).isEqualTo(1);
    }

    private void attach(Path path) {
        quern.connection().attach(TableName.of("t"), path.toString());
    }

    private List<String> rows(String sql) {
        return quern.run(sql).rows().stream().map(row -> String.join("|", row)).toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void itFollowsTheCurrentSnapshot(int formatVersion) throws Exception {
        create(formatVersion);
        attach(lake);
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");

        DataFile first = append("north", "SELECT 1 AS id, 'a' AS name", IDS);
        append("south", "SELECT 2 AS id, 'b' AS name", IDS);
        assertThat(rows("SELECT * FROM t")).containsExactly("1|a|north", "2|b|south");
        assertThat(quern.run("SELECT * FROM t WHERE region = 'south'").metrics().total(Metric.CHUNKS_SKIPPED))
                .isOne();

        table.newDelete().deleteFile(first).commit();
        assertThat(rows("SELECT * FROM t")).containsExactly("2|b|south");
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "hadoop"})
    void columnsAreFoundByIdAfterTheSchemaChanged(String runner) throws Exception {
        create(3);
        append("north", "SELECT 1 AS id, 'old' AS name", IDS);
        table.updateSchema()
                .renameColumn("id", "key")
                .updateColumn("id", Types.LongType.get())
                .deleteColumn("name")
                .commit();
        table.updateSchema()
                .addColumn("name", Types.StringType.get())
                .addRequiredColumn("rank", Types.IntegerType.get(), Literal.of(9))
                .addColumn("place", Types.StructType.of(Types.NestedField.optional(1, "city", Types.StringType.get())))
                .commit();
        append(
                "south",
                "SELECT 5000000000 AS key, 'new' AS name, 3 AS rank, {'city': 'Rome'} AS place",
                "FIELD_IDS {key: 1, name: 4, rank: 5, place: {__duckdb_field_id: 6, city: 7}}");
        attach(lake);
        quern.run("SET runner = " + runner);

        assertThat(rows("SELECT key, region, name, rank, place_city FROM t ORDER BY 1"))
                .containsExactly("1|north|NULL|9|NULL", "5000000000|south|new|3|Rome");
    }

    @Test
    void filesWithoutIdsNeedANameMapping() throws Exception {
        create(2);
        append("north", "SELECT 'a' AS name, 1 AS id");
        attach(lake);
        assertThatThrownBy(() -> rows("SELECT * FROM t")).hasMessageContaining("has no field ids");

        table.updateProperties()
                .set(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(SCHEMA)))
                .commit();
        table.updateSchema().renameColumn("name", "label").commit();
        assertThat(rows("SELECT id, label FROM t")).containsExactly("1|a");
    }

    @Test
    void deletionVectorsAreApplied() throws Exception {
        create(3);
        append("north", "SELECT range::INT AS id, 'a' AS name FROM range(10)", IDS);
        append("south", "SELECT 100 AS id, 'b' AS name", IDS);
        DataFile north = SnapshotChanges.builderFor(table)
                .snapshot(table.snapshots().iterator().next())
                .build()
                .addedDataFiles()
                .iterator()
                .next();
        DVFileWriter writer = Deletes.writeDVs(
                EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(lake + "/data/ghosts.puffin")),
                file -> null);
        try (writer) {
            writer.delete(north.location(), 2, table.spec(), north.partition());
            writer.delete(north.location(), 9, table.spec(), north.partition());
        }
        table.newRowDelta().addDeletes(writer.result().deleteFiles().get(0)).commit();

        attach(Files.move(lake, home.resolve("moved")));

        assertThat(rows("SELECT count(*) FROM t")).containsExactly("9");
        assertThat(rows("SELECT sum(id), max(id) FROM t WHERE region = 'north'"))
                .containsExactly("34|8");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void otherDeleteFilesAreRefused(boolean byPosition) throws Exception {
        create(2);
        append("north", "SELECT 1 AS id, 'a' AS name", IDS);
        attach(lake);
        FileMetadata.Builder deletes = FileMetadata.deleteFileBuilder(table.spec())
                .withPath(lake + "/data/deletes.parquet")
                .withFormat(FileFormat.PARQUET)
                .withPartitionPath("region=north")
                .withFileSizeInBytes(10)
                .withRecordCount(1);
        table.newRowDelta()
                .addDeletes((byPosition ? deletes.ofPositionDeletes() : deletes.ofEqualityDeletes(1)).build())
                .commit();

        assertThatThrownBy(() -> rows("SELECT count(*) FROM t"))
                .hasMessageContaining("deletes.parquet is not a deletion vector");
        quern.run("DROP TABLE t");
        assertThatThrownBy(() -> attach(lake)).hasMessageContaining("applies no other delete files");
    }

    @Test
    void aMovedTableIsReadWhereItLiesAndAMetadataFilePinsItsVersion() throws Exception {
        create(2);
        append("north", "SELECT 1 AS id, 'a' AS name", IDS);
        String pinned = ((BaseTable) table).operations().current().metadataFileLocation();
        append("south", "SELECT 2 AS id, 'b' AS name", IDS);
        Path moved = Files.move(lake, home.resolve("moved"));

        attach(moved.resolve("metadata" + pinned.substring(pinned.lastIndexOf('/'))));
        assertThat(rows("SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void itDoesNotChooseBetweenRacingCommits() throws Exception {
        create(2);
        String first = ((BaseTable) table).operations().current().metadataFileLocation();
        Files.copy(Path.of(first.substring("file:".length())), lake.resolve("metadata/00000-rival.metadata.json"));

        assertThatThrownBy(() -> attach(lake)).hasMessageContaining("only the table's catalog knows");
    }

    @Test
    void aTableOfAnotherWarehouseIsPrunedByItsManifests() {
        try (TestConnection other = new TestConnection(lake, Map.of())) {
            other.runScript("""
                    CREATE TABLE s AS SELECT n, 'c' || n % 3 AS c, n % 2 = 0 AS b FROM generate_series(1, 20000) g(n);
                    INSERT INTO s VALUES (50000, NULL, NULL)""");
        }
        attach(lake.resolve("public/s"));

        assertThat(rows("SELECT c, count(b), max(n) FROM t GROUP BY 1 ORDER BY 1"))
                .containsExactly("c0|6666|19998", "c1|6667|19999", "c2|6667|20000", "NULL|0|50000");
        assertThat(quern.run("SELECT * FROM t WHERE n > 30000").metrics().total(Metric.CHUNKS_SKIPPED))
                .isOne();
    }
}
