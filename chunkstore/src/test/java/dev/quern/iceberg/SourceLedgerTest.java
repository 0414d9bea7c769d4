package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.FIELDS;
import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static dev.quern.iceberg.Warehouses.commit;
import static dev.quern.iceberg.Warehouses.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.SourceRecord;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ExpireSnapshots.CleanupLevel;
import org.apache.iceberg.Snapshot;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("NullAway.Init")
class SourceLedgerTest {
    @TempDir
    Path folder;

    private Warehouse warehouse;

    @BeforeEach
    void loadFirstFile() {
        warehouse = Warehouses.open(folder);
        commit(recording(warehouse.create(SALES, FIELDS), "a"), 1);
    }

    @Test
    void ofTwoWritesOfOneFileOnlyTheFirstCommits() {
        StagedWrite slow = recording(table().append(), "b", "c");
        StagedWrite unrelated = recording(table().append(), "d");
        commit(recording(table().append(), "c"), 3);

        assertFails(ErrorCode.WRITE_CONFLICT, "has recorded of c", () -> commit(slow, 2, 3));
        commit(unrelated, 4);

        assertThat(ids(warehouse, SALES)).containsExactly(1L, 3L, 4L);
        assertThat(table().sources()).containsOnlyKeys("a", "c", "d");
    }

    @Test
    void aCommitWithNoRowsRecordsTheNextRevision() {
        SourceRecord touched = new SourceRecord("a", 2, 10, 21, 31, "digest");
        StagedWrite write = table().append();
        write.record(List.of(touched));
        commit(write);

        assertThat(Warehouses.open(folder).table(SALES).sources()).isEqualTo(Map.of("a", touched));
        assertThat(ids(warehouse, SALES)).containsExactly(1L);
    }

    @Test
    void theRecordOutlivesRewritesAndTheExpiryOfItsSnapshot() throws IOException {
        commit(table().append(), 2);
        commit(table().overwrite(), 1, 2);
        asAnotherEngine(SourceLedgerTest::expireAllButTheLast);

        assertThat(((IcebergTable) table()).version().metadata().snapshots()).hasSize(1);
        assertThat(table().sources()).containsOnlyKeys("a");
    }

    @Test
    void theRecordOutlivesTheCommitsOfAnotherEngine() throws IOException {
        asAnotherEngine(
                iceberg -> iceberg.rewriteManifests().clusterBy(file -> 0).commit());
        assertThat(table().sources()).containsOnlyKeys("a");

        asAnotherEngine(SourceLedgerTest::expireAllButTheLast);
        commit(recording(table().append(), "b"), 2);
        assertThat(table().sources()).containsOnlyKeys("a", "b");
    }

    @Test
    void theRecordFollowsARollback() throws IOException {
        long before = table().snapshot().snapshotId();
        commit(recording(table().append(), "b"), 2);
        asAnotherEngine(iceberg -> iceberg.manageSnapshots().rollbackTo(before).commit());

        assertThat(table().sources()).containsOnlyKeys("a");
        commit(recording(table().append(), "b"), 2);
        assertThat(ids(warehouse, SALES)).containsExactly(1L, 2L);
    }

    @Test
    void aRollbackToBeforeTheFirstSourceForgetsThemAll() throws IOException {
        warehouse.dropTable(SALES);
        commit(warehouse.create(SALES, FIELDS), 1);
        commit(table().append(), 2);
        long before = table().snapshot().snapshotId();
        commit(recording(table().append(), "a"), 3);
        asAnotherEngine(iceberg -> iceberg.manageSnapshots().rollbackTo(before).commit());
        asAnotherEngine(SourceLedgerTest::expireAllButTheLast);

        assertThat(table().sources()).isEmpty();
        commit(table().append(), 4);
        assertThat(table().sources()).isEmpty();
    }

    @Test
    void oneMoreFileWritesLittleHoweverManyAreRecorded() throws IOException {
        String[] names = IntStream.range(0, 100_000).mapToObj(n -> "file" + n).toArray(String[]::new);
        commit(recording(table().append(), names), 2);
        List<Path> before = segments();

        for (int n = 0; n < 5; n++) {
            commit(recording(table().append(), "late" + n), 3);
        }

        assertThat(table().sources()).hasSize(100_006);
        assertThat(segments().stream().filter(file -> !before.contains(file)))
                .hasSize(5)
                .allSatisfy(file -> assertThat(Files.size(file)).isLessThan(300));
    }

    @Test
    void aDamagedOrMissingRecordIsAnErrorAndNotAnEmptyRecord() throws IOException {
        Path segment = segments().get(0);
        byte[] bytes = Files.readAllBytes(segment);
        bytes[bytes.length / 2] ^= 1;
        Files.write(segment, bytes);
        assertFails(ErrorCode.DAMAGED_DATA, segment.toString(), () -> table().sources());

        Files.delete(segment);
        assertFails(ErrorCode.DAMAGED_DATA, segment.toString(), () -> table().sources());
    }

    private Table table() {
        return warehouse.table(SALES);
    }

    private static StagedWrite recording(StagedWrite write, String... names) {
        write.record(Stream.of(names)
                .map(name -> new SourceRecord(name, 1, 10, 20, 30, "digest"))
                .toList());
        return write;
    }

    private List<Path> segments() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("public/sales/metadata"))) {
            return files.filter(file -> file.toString().endsWith(".sources")).toList();
        }
    }

    private static void expireAllButTheLast(BaseTable iceberg) {
        for (Snapshot snapshot : iceberg.snapshots()) {
            if (snapshot.snapshotId() != iceberg.currentSnapshot().snapshotId()) {
                iceberg.expireSnapshots()
                        .expireSnapshotId(snapshot.snapshotId())
                        .cleanupLevel(CleanupLevel.NONE)
                        .commit();
            }
        }
    }

    /** Commits what Iceberg's own operations make of the table. */
    private void asAnotherEngine(Consumer<BaseTable> change) throws IOException {
        IcebergTable table = (IcebergTable) table();
        TableFileIO io = new TableFileIO(table.storage().chunks().io(), table.location());
        Draft draft = new Draft(table.version().metadata(), io);
        change.accept(new BaseTable(draft, "sales"));
        assertThat(table.log().publish(table.version(), draft, List.of(), folder.toString()))
                .isNotNull();
    }
}
