package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.FIELDS;
import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static dev.quern.iceberg.Warehouses.commit;
import static dev.quern.iceberg.Warehouses.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.ChunkSplit;
import dev.quern.table.HeldWarehouse;
import dev.quern.table.Moment;
import dev.quern.table.Reclaimed;
import dev.quern.table.SourceRecord;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableHistory;
import dev.quern.table.TableLayout;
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
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.TableMetadata;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final Duration WEEK = Duration.ofDays(7);

    @TempDir
    Path root;

    private Warehouse warehouse;

    @BeforeEach
    void create() {
        warehouse = Warehouses.open(root);
        commit(warehouse.create(SALES, FIELDS), 1);
    }

    @Test
    void aLongHistoryIsArchivedAndStaysInReach() throws IOException {
        // Version n holds the id n alone.
        for (int version = 2; version <= 100; version++) {
            if (version == 40) {
                history().rollBack(new Moment.OfVersion(3));
            } else {
                commit(table().overwrite(), version);
            }
        }
        List<TableHistory.Entry> entries = history().entries();
        assertThat(entries.stream().map(TableHistory.Entry::version))
                .isEqualTo(LongStream.rangeClosed(1, 100).boxed().toList());
        assertThat(table().version().metadata().snapshots()).hasSize(28);
        assertThat(table().version().metadata().properties()).containsEntry(Version.FORMAT_PROPERTY, "2");
        assertThat(files(".snapshots")).hasSize(2);
        for (int version : new int[] {1, 24, 25, 48, 49, 72, 73, 100}) {
            TableHistory.Entry entry = entries.get(version - 1);
            for (Moment moment : List.of(
                    new Moment.OfVersion(version),
                    new Moment.OfVersion(entry.snapshotId()),
                    new Moment.OfTime(entry.committed()))) {
                assertThat(idAt(moment)).isEqualTo(version);
            }
        }
        assertThat(idAt(new Moment.OfTime(entries.get(48).committed().minusNanos(1000))))
                .isEqualTo(48);

        // The cut falls inside an archive file, and an archived rollback keeps an expired version's chunk.
        try (HeldWarehouse reader = warehouse.hold()) {
            reader.history(reader.table(SALES)).snapshot(new Moment.OfVersion(30));
            Reclaimed freed = vacuum(Duration.ZERO);
            assertThat(freed.snapshots()).isEqualTo(29);
            assertThat(freed.heldBack()).isTrue();
        }
        age(root);
        assertThat(vacuum(WEEK).files()).isZero();
        assertThat(files(".parquet")).hasSize(71);
        assertThat(history().entries()).isEqualTo(entries.subList(29, 100));
        assertThat(idAt(new Moment.OfVersion(40))).isEqualTo(3);
        assertFails(ErrorCode.UNKNOWN_SNAPSHOT, "keeps versions 30 to 100", () -> idAt(new Moment.OfVersion(29)));

        assertThat(vacuum(Duration.ZERO).snapshots()).isEqualTo(70);
        assertThat(ids(warehouse, SALES)).containsExactly(100L);
        assertThat(files(".parquet")).hasSize(1);
        assertThat(files(".snapshots")).isEmpty();
        assertThat(files(".avro")).hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void aDamagedArchiveFailsTimeTravelAndVacuumUntilItExpiresButNoWrite() throws IOException {
        LongStream.rangeClosed(2, 71).forEach(id -> commit(table().append(), id));
        Path archive = files(".snapshots").get(0);
        byte[] bytes = Files.readAllBytes(archive);
        bytes[bytes.length / 2] ^= 1;
        Files.write(archive, bytes);

        commit(table().append(), 72);
        age(root);

        assertFails(ErrorCode.DAMAGED_DATA, archive.toString(), () -> idAt(new Moment.OfVersion(1)));
        assertFails(ErrorCode.DAMAGED_DATA, archive.toString(), () -> vacuum(WEEK));
        assertThat(ids(warehouse, SALES)).hasSize(72);

        assertThat(vacuum(Duration.ZERO).snapshots()).isEqualTo(71);
        assertThat(ids(warehouse, SALES)).hasSize(72);
    }

    @Test
    void aStatementKeepsItsSnapshotUntilItEnds() throws IOException {
        try (HeldWarehouse reader = Warehouses.open(root).hold()) {
            Table read = reader.table(SALES);
            commit(table().overwrite(), 2);
            age(root);

            assertThat(vacuum(Duration.ZERO)).isEqualTo(Reclaimed.HELD_BACK);
            assertThat(Path.of(read.snapshot().splits().get(0).handle().location()))
                    .exists();
        }
        assertThat(vacuum(Duration.ZERO).snapshots()).isEqualTo(1);
        assertThat(files(".parquet")).hasSize(1);
    }

    @Test
    void aStatementThatArrivesDuringAnExpiryKeepsItsFiles() throws IOException {
        commit(table().overwrite(), 2);
        age(root);
        try (HeldWarehouse reader = warehouse.hold()) {
            TableHistory past = reader.history(reader.table(SALES));
            AtomicBoolean arrived = new AtomicBoolean();
            Reclaimed freed = history().vacuum(Duration.ZERO, () -> {
                if (!arrived.getAndSet(true)) {
                    past.snapshot(new Moment.OfVersion(1));
                }
            });
            assertThat(freed).isEqualTo(new Reclaimed(1, 0, 0, true));
            assertThat(files(".parquet")).hasSize(2);
        }
        age(root);
        warehouse.reclaimLeftovers(() -> {});
        assertThat(files(".parquet")).hasSize(1);
    }

    @Test
    void aRollbackDuringAnExpiryKeepsItsFiles() {
        commit(table().overwrite(), 2);
        AtomicBoolean arrived = new AtomicBoolean();
        history().vacuum(Duration.ZERO, () -> {
            if (!arrived.getAndSet(true)) {
                history().rollBack(new Moment.OfVersion(1));
            }
        });
        assertThat(history().entries()).hasSize(2);
        assertThat(ids(warehouse, SALES)).containsExactly(1L);
    }

    @Test
    void aSnapshotsAgeCountsFromWhenItWasReplaced() throws InterruptedException {
        Thread.sleep(20);
        Instant between = Instant.now();
        Thread.sleep(200);
        commit(table().overwrite(), 2);

        table().reclaimIfDue(WEEK, () -> {});
        assertThat(vacuum(Duration.between(between, Instant.now())).snapshots()).isZero();
        table().reclaimIfDue(Duration.ZERO, () -> {});
        assertThat(history().entries()).hasSize(1);
    }

    @Test
    void aRollbackStopsWritesInFlightAndRestoresTheSources() throws IOException {
        record("a.csv", 2);
        record("b.csv", 3);
        StagedWrite inFlight = table().append();

        history().rollBack(new Moment.OfVersion(2));

        assertFails(ErrorCode.WRITE_CONFLICT, "was rolled back", () -> commit(inFlight, 9));
        assertThat(table().sources()).containsOnlyKeys("a.csv");
        history().rollBack(new Moment.OfVersion(1));
        assertThat(table().sources()).isEmpty();
        history().rollBack(new Moment.OfVersion(3));
        record("c.csv", 4);
        age(root);
        vacuum(Duration.ZERO);
        assertThat(table().sources()).containsOnlyKeys("a.csv", "b.csv", "c.csv");
        assertThat(files(".sources")).hasSize(1);
        assertThat(ids(warehouse, SALES)).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void leftoversGoOnlyWhenOldAndTheirWriterIsDead() throws IOException {
        Path data = root.resolve("public/sales/data");
        Path dead = Files.createDirectory(root.resolve(".write-" + UUID.randomUUID() + ".public.sales"));
        List<Path> leftovers = List.of(
                Files.writeString(dead.resolve("half.parquet"), "x"),
                Files.writeString(data.resolve("unnamed.parquet"), "x"),
                Files.writeString(root.resolve("public/sales/metadata/.v2-x.pending"), "x"),
                Files.writeString(
                        Files.createDirectory(root.resolve(".dropped-" + UUID.randomUUID()))
                                .resolve("old"),
                        "x"));
        Path foreign = Files.writeString(data.resolve("README"), "mine");
        assertThat(vacuum(Duration.ZERO).plus(warehouse.reclaimLeftovers(() -> {})))
                .isEqualTo(Reclaimed.NOTHING);

        try (StagedWrite live = table().append()) {
            WrittenChunk chunk = Warehouses.chunk(live, 2);
            Path written = Path.of(chunk.location());
            Path midCommit = Files.writeString(data.resolve("delta-other-" + written.getFileName()), "x");
            for (Path old :
                    List.of(data, dead, leftovers.get(2), leftovers.get(3).getParent(), written)) {
                age(old);
            }

            assertThat(warehouse.reclaimLeftovers(() -> {})).isEqualTo(new Reclaimed(0, 4, 4, false));
            assertThat(leftovers).noneMatch(Files::exists);
            assertThat(List.of(foreign, midCommit)).allMatch(Files::exists);

            age(root);
            assertThat(warehouse.reclaimLeftovers(() -> {})).isEqualTo(Reclaimed.NOTHING);
            live.commit(List.of(chunk));
        }
        assertThat(ids(warehouse, SALES)).containsExactly(1L, 2L);
    }

    @Test
    void aCopyIsVacuumedWithoutTouchingItsOriginal(@TempDir Path elsewhere) throws IOException {
        commit(table().overwrite(), 2);
        List<String> before = Warehouses.contents(root);
        Path copy = elsewhere.resolve("copy");
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                Files.copy(path, copy.resolve(root.relativize(path)));
            }
        }
        age(copy);
        warehouse = Warehouses.open(copy);

        history().rollBack(new Moment.OfVersion(1));
        assertThat(vacuum(Duration.ZERO).snapshots()).isEqualTo(2);

        assertThat(ids(warehouse, SALES)).containsExactly(1L);
        assertThat(Warehouses.contents(root)).isEqualTo(before);
    }

    @Test
    void nothingIsDeletedWhileAManifestThatStaysIsDamaged() throws IOException {
        commit(table().append(), 2);
        for (Path manifest : files("-m0.avro")) {
            Files.write(manifest, Arrays.copyOf(Files.readAllBytes(manifest), 100));
        }
        age(root);
        warehouse = Warehouses.open(root);
        List<String> before = Warehouses.contents(root);

        assertFails(ErrorCode.DAMAGED_DATA, "-m0.avro", () -> vacuum(Duration.ZERO));
        assertFails(ErrorCode.DAMAGED_DATA, "-m0.avro", () -> vacuum(WEEK));
        assertThat(Warehouses.contents(root)).isEqualTo(before);
    }

    @Test
    void aLostMetadataFileIsNotTakenForAnEarlierTable() throws IOException {
        commit(table().append(), 2);
        Path newest = files("v2.metadata.json").get(0);
        Files.delete(newest);

        assertFails(ErrorCode.DAMAGED_DATA, newest + " is missing", () -> ids(Warehouses.open(root), SALES));
        Files.delete(newest.resolveSibling("version-hint.text"));
        assertThat(ids(Warehouses.open(root), SALES)).containsExactly(1L);
    }

    @Test
    void aVersionThatHasLostAFileIsNotRestored() throws IOException {
        Path chunk = files(".parquet").get(0);
        commit(table().overwrite(), 2);
        Files.delete(chunk);

        assertFails(
                ErrorCode.DAMAGED_DATA, chunk + " is missing", () -> history().rollBack(new Moment.OfVersion(1)));
        assertThat(ids(warehouse, SALES)).containsExactly(2L);
    }

    @Test
    void aSnapshotThatRecordsNoLayoutLosesOnlyWhatNoLongerFits() {
        String json = SnapshotParser.toJson(table().version().metadata().currentSnapshot());
        Snapshot bare = SnapshotParser.fromJson(json.replace("\"quern.", "\"other."));
        commit(warehouse.createOrReplace(
                SALES,
                List.of(new Field(0, "day", DataType.DATE, true)),
                new TableLayout(
                        List.of(new TableLayout.SortColumn("day", false, false)),
                        List.of(new TableLayout.PartitionColumn("day", TableLayout.Transform.IDENTITY)),
                        List.of())));

        TableMetadata then = SnapshotState.view(table(), bare);

        assertThat(Schemas.fromIceberg(then.schema())).extracting(Field::name).containsExactly("id");
        assertThat(Layouts.of(then)).isEqualTo(TableLayout.NONE);
    }

    private IcebergTable table() {
        return (IcebergTable) warehouse.table(SALES);
    }

    private TableHistory history() {
        return warehouse.history(table());
    }

    private Reclaimed vacuum(Duration retention) {
        return history().vacuum(retention, () -> {});
    }

    private void record(String source, long id) {
        StagedWrite write = table().append();
        write.record(List.of(new SourceRecord(source, 1, 0, 0, 0, "")));
        commit(write, id);
    }

    /** Of the one chunk that the table had. */
    private long idAt(Moment moment) {
        TableSnapshot then = history().snapshot(moment);
        assertThat(then.splits()).hasSize(1);
        ChunkSplit chunk = then.splits().get(0);
        assertThat(Path.of(chunk.handle().location())).exists();
        return ((Value.OfLong) chunk.bounds(then.fields().get(0)).lower()).value();
    }

    private List<Path> files(String suffix) throws IOException {
        try (Stream<Path> paths = Files.walk(root.resolve("public"))) {
            return paths.filter(path -> path.toString().endsWith(suffix)).toList();
        }
    }

    private static void age(Path top) throws IOException {
        long old = Instant.now().minus(Duration.ofHours(2)).toEpochMilli();
        try (Stream<Path> paths = Files.walk(top)) {
            for (Path path : paths.toList()) {
                Files.setLastModifiedTime(path, FileTime.fromMillis(old));
            }
        }
    }
}
