package dev.quern.iceberg;

import static dev.quern.iceberg.ChangedTable.FIELDS;
import static dev.quern.iceberg.ChangedTable.NULL;
import static dev.quern.iceberg.ChangedTable.commit;
import static dev.quern.iceberg.ChangedTable.write;
import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quern.table.ChunkSplit;
import dev.quern.table.Ghosts;
import dev.quern.table.Moment;
import dev.quern.table.StagedWrite;
import dev.quern.table.TableLayout;
import dev.quern.table.TableSnapshot;
import dev.quern.table.WrittenChunk;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeletesTest {
    @TempDir
    Path home;

    private Path root;
    private ChangedTable sales;

    @BeforeEach
    void createOneChunk() {
        root = home.resolve("warehouse");
        sales = new ChangedTable(root);
        commit(sales.warehouse.create(SALES, FIELDS), 0, 1, 2, 3, 4, 5, 6);
    }

    private List<Long> reopened() {
        return new ChangedTable(root).live();
    }

    @Test
    void laterDeletesJoinAChunksVectorAndEarlierSnapshotsStayAsTheyWere() {
        commit(sales.deleting(0, 2, 3), 20);
        TableSnapshot first = sales.table().snapshot();
        commit(sales.deleting(0, 6));

        assertThat(sales.live()).isEqualTo(reopened()).containsExactly(0L, 1L, 4L, 5L, 20L);
        assertThat(sales.live(first)).containsExactly(0L, 1L, 4L, 5L, 6L, 20L);
        assertThat(sales.table().snapshot().rowCount()).isEqualTo(8);
    }

    @Test
    void aProcessTakesItsOwnCommitForWhatOthersReadAndSeesTheirsAfterIt() {
        commit(sales.deleting(0, 2), 20);
        Version first = ((IcebergTable) sales.table()).version();
        commit(sales.deleting(0, 3));

        Version own = ((IcebergTable) sales.table()).version();
        Version read = ((IcebergTable) new ChangedTable(root).table()).version();

        assertThat(own.metadata().snapshots())
                .as("not parsed again")
                .element(1)
                .isSameAs(first.metadata().currentSnapshot());
        assertThat(own.status()).isEqualTo(read.status());
        assertThat(own.metadata().metadataFileLocation())
                .isEqualTo(read.metadata().metadataFileLocation());
        assertThat(own.metadata().lastUpdatedMillis()).isEqualTo(read.metadata().lastUpdatedMillis());
        assertThat(own.metadata().previousFiles()).isEqualTo(read.metadata().previousFiles());
        assertThat(own.metadata().snapshotLog()).isEqualTo(read.metadata().snapshotLog());
        assertThat(own.metadata().properties()).isEqualTo(read.metadata().properties());

        commit(sales.deleting(0, 4));
        commit(new ChangedTable(root).deleting(0, 5));

        assertThat(sales.live()).containsExactly(0L, 1L, 6L, 20L);
    }

    @Test
    void aChangeOfATableWhoseManifestsAreLostLeavesNoScratchFolder() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path manifest :
                    files.filter(file -> file.toString().endsWith(".avro")).toList()) {
                Files.delete(manifest);
            }
        }
        try (StagedWrite change = new ChangedTable(root).table().change()) {
            assertFails(ErrorCode.DAMAGED_DATA, ".avro", () -> write(change, 20));
        }
        assertThat(root).isDirectoryNotContaining("glob:**/.write-*");
    }

    @Test
    void smallAppendsAndAllChangesAreDeltaChunks() {
        commit(sales.table().append(), 10, 11);
        commit(sales.table().append(), 12, 13, 14);
        commit(sales.table().change(), 15, 16, 17);
        commit(sales.deleting(sales.table().append(), 0, 0), 18, 19, 20);

        assertThat(sales.chunks()).extracting(ChunkSplit::isDelta).containsExactly(false, true, false, true, true);
    }

    @Test
    void onlyAStableChunkGoesWithItsLastRow() {
        commit(sales.deleting(0, 0, 1, 2), 10);
        commit(sales.deleting(sales.deleting(0, 3, 4, 5, 6), 1, 0));

        assertThat(reopened()).isEmpty();
        assertThat(sales.chunks()).extracting(ChunkSplit::ghostRows).containsExactly(1L);
    }

    @Test
    void aChangeOfNoRowsCommitsNothing() {
        long before = sales.table().snapshot().snapshotId();
        commit(sales.deleting(0));

        assertThat(sales.table().snapshot().snapshotId()).isEqualTo(before);
    }

    @Test
    void aWriteSeesItsOwnRowsAndDeletesBeforeOthersDo() {
        commit(sales.deleting(0, 0));
        try (StagedWrite write = sales.deleting(0, 4)) {
            List<WrittenChunk> added = write(write, 40, 41);

            assertThat(sales.live(write.written(added))).containsExactly(40L, 41L);
            assertThat(sales.live(write.remaining(added).rows())).containsExactly(1L, 2L, 3L, 5L, 6L);
            assertThat(sales.live()).hasSize(6);
        }
    }

    @Test
    void aCompactionLeavesNoGhostsAndMustKeepEveryRow() {
        commit(sales.deleting(0, 0, 1, 2, 3), 10);
        assertThatThrownBy(() -> commit(sales.table().compaction(sales.chunks()), 4, 5, 6))
                .hasMessageContaining("has 3 rows, not 4");
        commit(sales.table().compaction(sales.chunks()), 4, 5, 6, 10);

        assertThat(reopened()).containsExactly(4L, 5L, 6L, 10L);
        assertThat(sales.table().snapshot().rowCount()).isEqualTo(4);
        assertThat(sales.chunks()).extracting(ChunkSplit::isDelta).containsExactly(false);
    }

    @Test
    void manyChangesKeepFewManifestsAndOneVectorAChunk() throws IOException {
        for (int round = 0; round < 40; round++) {
            commit(sales.deleting(round, 0), 100 + round);
        }

        assertThat(reopened()).containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 139L);
        org.apache.iceberg.Table stock = new HadoopTables(new Configuration()).load(root + "/public/sales");
        assertThat(stock.currentSnapshot().allManifests(stock.io())).hasSizeLessThan(32);
        try (CloseableIterable<FileScanTask> tasks = stock.newScan().planFiles()) {
            assertThat(tasks).filteredOn(task -> task.deletes().size() == 1).hasSize(40);
        }
    }

    @Test
    void aMovedWarehouseKeepsAndGainsDeletes() throws IOException {
        commit(sales.deleting(0, 1), 10);
        root = Files.move(root, home.resolve("moved"));
        sales = new ChangedTable(root);
        commit(sales.deleting(0, 2));
        assertThat(reopened()).containsExactly(0L, 3L, 4L, 5L, 6L, 10L);

        commit(sales.deleting(0, 0, 3, 4, 5, 6));
        assertThat(reopened()).containsExactly(10L);
    }

    @Test
    void everyDamagedByteOfAVectorIsFound() throws IOException {
        commit(sales.deleting(0, 1, 5));
        Ghosts.Stored vector = (Ghosts.Stored) sales.chunks().get(0).handle().ghosts();
        Path file = Path.of(vector.location());
        byte[] whole = Files.readAllBytes(file);
        for (int at = (int) vector.offset(); at < vector.offset() + vector.bytes(); at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 0x40;
            for (byte[] bytes : List.of(flipped, Arrays.copyOf(whole, at))) {
                Files.write(file, bytes);
                assertFails(
                        ErrorCode.DAMAGED_DATA,
                        file.toString(),
                        () -> Warehouses.store().ghosts().positions(vector));
            }
        }
        Files.delete(file);
        assertFails(ErrorCode.DAMAGED_DATA, file.toString(), this::reopened);
    }

    @Test
    void aCommitWhoseChunkHasGoneChangesNothing() throws IOException {
        try (StagedWrite write = sales.deleting(0, 1)) {
            List<WrittenChunk> added = write(write, 10);
            Files.delete(Path.of(added.get(0).location()));

            assertFails(ErrorCode.IO_ERROR, "is missing", () -> write.commit(added));
        }
        assertThat(reopened()).hasSize(7);
    }

    private StagedWrite requiringAmount() {
        List<Field> fields = sales.table().snapshot().fields();
        Field amount = new Field(fields.get(1).id(), "amount", DataType.INTEGER, false);
        return sales.table().alter(List.of(fields.get(0), amount), TableLayout.NONE);
    }

    @Test
    void aColumnWhoseNullsAreAllGhostsCanBecomeNotNull() {
        commit(sales.table().append(), 10, NULL);
        assertFails(ErrorCode.NOT_NULL_VIOLATION, "cannot be NOT NULL", this::requiringAmount);
        commit(sales.deleting(1, 1));
        String untouched = sales.chunks().get(0).handle().location();

        StagedWrite write = requiringAmount();
        assertThat(sales.live(write.oldRows(List.of()).orElseThrow().rows())).containsExactly(10L);
        commit(write, 10);

        assertThat(reopened()).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 10L);
        assertThat(sales.chunks().get(0).handle().location()).isEqualTo(untouched);
        assertThat(sales.table().snapshot().rowCount()).isEqualTo(8);
    }

    @Test
    void aRewriteLeavesOutGhostsAndTheWritesOwnDeletes() {
        commit(sales.deleting(0, 0, 1));
        List<Field> wider = List.of(FIELDS.get(0), new Field(0, "amount", DataType.decimal(15, 2), true));
        StagedWrite write = sales.deleting(sales.table().widen(wider), 0, 2, 3);

        assertThat(sales.live(write.oldRows(List.of()).orElseThrow().rows())).containsExactly(4L, 5L, 6L);
        assertThatThrownBy(() -> sales.deleting(write, 0, 4)).isInstanceOf(IllegalStateException.class);
        commit(write, 4, 5, 6);
        assertThat(reopened()).containsExactly(4L, 5L, 6L);
    }

    @Test
    void deletesFollowAPartitionColumnThatIsWidenedBesideThem() {
        sales.warehouse.dropTable(SALES);
        commit(sales.warehouse.create(SALES, FIELDS, TableLayout.parse("", "id")), 1, 1, 1, 2, 2, 3, 3);
        commit(sales.deleting(sales.deleting(sales.deleting(0, 0), 1, 0), 2, 0));
        List<Field> wider = List.of(new Field(0, "id", DataType.BIGINT, true), FIELDS.get(1));

        commit(sales.deleting(sales.deleting(sales.table().widen(wider), 0, 1), 1, 1), 1);
        assertThat(reopened()).containsExactly(1L, 3L, 1L);
        assertThat(sales.chunks().get(2).partition())
                .isEqualTo(sales.chunks().get(0).partition())
                .isNotEqualTo(sales.chunks().get(1).partition());

        commit(sales.table().replacePartitions(wider), 1);
        assertThat(reopened()).containsExactly(3L, 1L);
    }

    @Test
    void estimatesOutliveDeletesAndARollbackAndForgetGhostsWhenAllIsCompacted() {
        long first = sales.table().snapshot().snapshotId();
        commit(sales.deleting(0, 0));
        sales.warehouse.history(sales.table()).rollBack(new Moment.OfVersion(first));
        commit(sales.deleting(0, 0, 1), 10, 10);
        Field id = sales.table().snapshot().fields().get(0);
        assertThat(sales.table().snapshot().distinctValues(id)).hasValue(8);

        commit(sales.table().compaction(sales.chunks()), 2, 3, 4, 5, 6, 10, 10);
        assertThat(sales.table().snapshot().distinctValues(id)).hasValue(6);
    }
}
