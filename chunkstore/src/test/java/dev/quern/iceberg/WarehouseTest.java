package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.FIELDS;
import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static dev.quern.iceberg.Warehouses.chunk;
import static dev.quern.iceberg.Warehouses.commit;
import static dev.quern.iceberg.Warehouses.contents;
import static dev.quern.iceberg.Warehouses.ids;
import static dev.quern.iceberg.Warehouses.open;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.StagedWrite;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.Warehouse;
import dev.quern.table.WrittenChunk;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarehouseTest {
    @TempDir
    Path temp;

    private Path root;
    private Warehouse warehouse;

    @BeforeEach
    void openWarehouse() {
        root = temp.resolve("my warehouse %41#?");
        warehouse = open(root);
    }

    @Test
    void readingWritesNothing() {
        assertThat(warehouse.schemas()).containsExactly("public");
        assertThat(warehouse.tables("PUBLIC")).isEmpty();
        assertThat(warehouse.findTable(SALES)).isEmpty();
        assertThat(root).doesNotExist();
    }

    @Test
    void namesMatchInAnyCaseAndKeepTheirSpelling() {
        warehouse.createSchema("Shop");
        commit(warehouse.create(new TableName("SHOP", "ÖlPreis"), FIELDS));

        Warehouse other = open(root);
        assertThat(other.schemas()).containsExactly("public", "Shop");
        assertThat(other.tables("shop")).containsExactly(new TableName("Shop", "ÖlPreis"));
        assertThat(other.table(new TableName("shop", "ölpreis")).name()).isEqualTo(new TableName("Shop", "ÖlPreis"));
        assertFails(ErrorCode.DUPLICATE_SCHEMA, "already exists", () -> other.createSchema("shop"));
        assertFails(ErrorCode.DUPLICATE_SCHEMA, "already exists", () -> other.createSchema("Public"));
        assertFails(
                ErrorCode.UNKNOWN_TABLE,
                "Closest match: \"ÖlPreis\"",
                () -> other.table(new TableName("shop", "olpreis")));
        assertFails(ErrorCode.UNKNOWN_SCHEMA, "Closest match: \"Shop\"", () -> other.table(new TableName("shp", "t")));
    }

    @Test
    void anyNameStaysInsideTheWarehouseOrIsRefused() throws IOException {
        List<String> names =
                List.of("..", "../../x", "a/b", "a~2fb", "a%2Fb", " ", "quern.name", "data", "表\0\n", "x".repeat(240));
        for (String name : names) {
            commit(warehouse.create(TableName.of(name), FIELDS), name.length());
        }

        assertThat(open(root).tables("public")).extracting(TableName::table).containsExactlyInAnyOrderElementsOf(names);
        assertThat(ids(open(root), TableName.of("data"))).containsExactly(4L);
        names.forEach(name -> warehouse.dropTable(TableName.of(name)));
        assertThat(contents(temp)).containsExactly("", root.getFileName().toString(), root.getFileName() + "/public");
        for (String name : List.of("", "x".repeat(241), "\ud800")) {
            assertFails(ErrorCode.INVALID_NAME, "1 to 240 bytes", () -> warehouse.create(TableName.of(name), FIELDS));
            assertThat(warehouse.findTable(TableName.of(name))).isEmpty();
        }
    }

    @Test
    void commandLineNamesMayBeQualifiedAndQuoted() {
        assertThat(TableName.parse("my-sales")).isEqualTo(TableName.of("my-sales"));
        assertThat(TableName.parse("shop.\"a.\"\"b\"\"\"")).isEqualTo(new TableName("shop", "a.\"b\""));
        for (String text : List.of("", "a.b.c", "a.", "\"a")) {
            assertFails(ErrorCode.INVALID_NAME, "SCHEMA.TABLE", () -> TableName.parse(text));
        }
    }

    @Test
    void aSchemaIsDroppedOnlyWhenEmpty() {
        TableName name = new TableName("shop", "t");
        warehouse.createSchema("shop");
        commit(warehouse.create(name, FIELDS));
        assertFails(ErrorCode.SCHEMA_NOT_EMPTY, "still holds table \"t\"", () -> warehouse.dropSchema("shop"));
        warehouse.dropTable(name);
        StagedWrite late = warehouse.create(name, FIELDS);

        warehouse.dropSchema("SHOP");

        assertFails(ErrorCode.UNKNOWN_SCHEMA, "was dropped", () -> commit(late, 1));
        assertThat(root).isEmptyDirectory();
        assertFails(ErrorCode.NOT_SUPPORTED, "cannot be dropped", () -> warehouse.dropSchema("public"));
    }

    @Test
    void foldersThatQuernDidNotMakeAreLeftAlone() throws IOException {
        Files.writeString(
                Files.createDirectories(root.resolve("public/sales/data")).resolve("mine.csv"), "a");
        Files.writeString(Files.createDirectories(root.resolve("photos")).resolve("cat.jpg"), "b");
        Files.writeString(root.resolve("notes"), "c");
        List<String> before = contents(root);

        assertThat(warehouse.schemas()).containsExactly("public");
        assertThat(warehouse.tables("public")).isEmpty();
        assertFails(ErrorCode.DUPLICATE_TABLE, "did not make", () -> warehouse.createOrReplace(SALES, FIELDS));
        assertFails(ErrorCode.UNKNOWN_TABLE, "no table", () -> warehouse.dropTable(SALES));
        assertFails(ErrorCode.DUPLICATE_SCHEMA, "did not make", () -> warehouse.createSchema("photos"));
        assertFails(ErrorCode.DUPLICATE_SCHEMA, "did not make", () -> warehouse.createSchema("notes"));
        assertFails(ErrorCode.UNKNOWN_SCHEMA, "no schema", () -> warehouse.dropSchema("photos"));
        assertThat(contents(root)).isEqualTo(before);
    }

    @Test
    void anAbandonedWriteLeavesNothing() throws IOException {
        commit(warehouse.create(SALES, FIELDS), 1);
        List<String> before = contents(root);

        for (StagedWrite write :
                List.of(warehouse.table(SALES).append(), warehouse.create(TableName.of("new"), FIELDS))) {
            chunk(write, 2);
            write.close();
        }

        assertThat(contents(root)).isEqualTo(before);
    }

    @Test
    void onlyReportedChunksReachTheTable() {
        try (StagedWrite write = warehouse.create(SALES, FIELDS)) {
            chunk(write, 1);
            write.commit(List.of(chunk(write, 2)));
        }

        assertThat(ids(warehouse, SALES)).containsExactly(2L);
        assertThat(root.resolve("public/sales/data").toFile().list()).hasSize(1);
    }

    @Test
    void replacingChangesRowsAndColumnsInOneVersion() {
        commit(warehouse.createOrReplace(SALES, FIELDS), 1, 2);
        commit(warehouse.table(SALES).overwrite(), 3);
        TableSnapshot before = warehouse.table(SALES).snapshot();

        commit(warehouse.createOrReplace(SALES, List.of(new Field(0, "day", DataType.DATE, false))), 4, 5);

        assertThat(warehouse.table(SALES).snapshot().fields())
                .containsExactly(new Field(2, "day", DataType.DATE, false));
        assertThat(ids(warehouse, SALES)).containsExactly(4L, 5L);
        assertThat(before.rowCount()).isEqualTo(1);
        assertThat(root.resolve("public/sales/metadata/version-hint.text")).hasContent("3");
        commit(warehouse.table(SALES).overwrite());
        assertThat(ids(warehouse, SALES)).isEmpty();
    }

    @Test
    void impossibleColumnsAreRefusedBeforeAnyWork() {
        Field id = FIELDS.get(0);
        assertFails(
                ErrorCode.DUPLICATE_COLUMN,
                "\"ID\"",
                () -> warehouse.create(SALES, List.of(id, new Field(0, "ID", DataType.DATE, true))));
        assertFails(
                ErrorCode.NOT_SUPPORTED,
                "INTERVAL",
                () -> warehouse.create(SALES, List.of(new Field(0, "i", DataType.INTERVAL, true))));
        assertFails(ErrorCode.NOT_SUPPORTED, "at least one", () -> warehouse.create(SALES, List.of()));
        assertThat(root).doesNotExist();
    }

    @Test
    void aNullInARequiredColumnIsNeverCommitted() {
        try (StagedWrite write = warehouse.create(SALES, List.of(new Field(0, "id", DataType.BIGINT, false)))) {
            WrittenChunk chunk = chunk(write, 1, List.of(new WrittenChunk.Column(1, 5, 1, 0, Value.NULL, Value.NULL)));
            assertFails(ErrorCode.NOT_NULL_VIOLATION, "\"id\"", () -> write.commit(List.of(chunk)));
        }
        assertThat(warehouse.findTable(SALES)).isEmpty();
    }

    @Test
    void aCopyAndAMoveNeverTouchTheOriginal() throws IOException {
        commit(warehouse.create(SALES, FIELDS), 1);
        Path copy = temp.resolve("copy");
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                Files.copy(path, copy.resolve(root.relativize(path)));
            }
        }
        List<String> original = contents(root);

        commit(open(copy).table(SALES).append(), 2);
        Warehouse moved = open(Files.move(copy, temp.resolve("moved")));
        commit(moved.table(SALES).append(), 3);
        assertThat(ids(moved, SALES)).containsExactly(1L, 2L, 3L);
        commit(moved.table(SALES).overwrite(), 4);
        assertThat(ids(moved, SALES)).containsExactly(4L);
        moved.dropTable(SALES);

        assertThat(copy).doesNotExist();
        assertThat(contents(root)).isEqualTo(original);
        assertThat(ids(open(root), SALES)).containsExactly(1L);
    }

    @Test
    void aNewerFormatIsRefusedUntouched() throws IOException {
        commit(warehouse.create(SALES, FIELDS), 1);
        Path file = root.resolve("public/sales/metadata/v1.metadata.json");
        Files.writeString(
                file,
                Files.readString(file).replace("\"quern.format-version\":\"1\"", "\"quern.format-version\":\"3\""));
        List<String> before = contents(root);

        assertFails(ErrorCode.NOT_SUPPORTED, "format version 3", () -> warehouse.table(SALES));
        assertFails(ErrorCode.NOT_SUPPORTED, "format version 3", () -> warehouse.createOrReplace(SALES, FIELDS));
        assertFails(ErrorCode.NOT_SUPPORTED, "format version 3", () -> warehouse.dropTable(SALES));
        assertThat(contents(root)).isEqualTo(before);
    }

    @Test
    void damagedMetadataIsNamedAndTheTableCanStillBeDropped() throws IOException {
        commit(warehouse.create(SALES, FIELDS), 1);
        Path metadata = root.resolve("public/sales/metadata");
        for (String name : metadata.toFile().list((folder, name) -> name.endsWith(".avro") || name.endsWith(".json"))) {
            byte[] whole = Files.readAllBytes(metadata.resolve(name));
            for (int cut : new int[] {1, 20, whole.length / 2, whole.length}) {
                Files.write(metadata.resolve(name), Arrays.copyOf(whole, whole.length - cut));
                assertFails(ErrorCode.DAMAGED_DATA, name, () -> ids(open(root), SALES));
            }
            Files.write(metadata.resolve(name), whole);
        }
        Files.delete(metadata.resolve("v1.metadata.json"));
        assertFails(ErrorCode.DAMAGED_DATA, "no metadata file", () -> warehouse.table(SALES));

        warehouse.dropTable(SALES);

        assertThat(warehouse.tables("public")).isEmpty();
    }
}
