package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.memory.MemoryAccount;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableLayout;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableWriter;
import dev.quern.table.Warehouse;
import dev.quern.table.WriteTarget;
import dev.quern.table.WrittenChunk;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.LongVector;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LayoutTest {
    private static final Field PART = new Field(0, "part", DataType.INTEGER, true);
    private static final Field AMOUNT = new Field(0, "amount", DataType.INTEGER, true);
    private static final List<Field> FIELDS = List.of(PART, AMOUNT);

    @TempDir
    Path folder;

    private Warehouse warehouse;

    @BeforeEach
    void createThreePartitions() {
        warehouse = Warehouses.open(folder);
        StagedWrite write = warehouse.create(SALES, FIELDS, TableLayout.parse("amount desc", "PART"));
        write.markInferred(List.of("Amount"));
        commit(write, 1, 1, 2, 3);
    }

    private Table table() {
        return warehouse.table(SALES);
    }

    /** Every column of a row holds the row's value. */
    private static List<WrittenChunk> chunks(StagedWrite write, long... values) {
        WriteTarget target = write.target(WriteTarget.MAX_CHUNK_BYTES, 10);
        try (TableWriter writer = new TableWriter(Warehouses.store(), target, MemoryAccount.UNTRACKED, 1)) {
            writer.append(new Batch(Collections.nCopies(write.fields().size(), LongVector.of(values)), values.length));
            return writer.finish();
        }
    }

    private static void commit(StagedWrite write, long... values) {
        try (write) {
            write.commit(chunks(write, values));
        }
    }

    private static Field typed(Field field, DataType type) {
        return new Field(field.id(), field.name(), type, true);
    }

    /** The value of each chunk's first column, and its number of rows. */
    private List<String> stored() {
        TableSnapshot snapshot = Warehouses.open(folder).table(SALES).snapshot();
        return snapshot.splits().stream()
                .map(chunk ->
                        ((Value.OfLong) chunk.bounds(snapshot.fields().get(0)).lower()).value() + "x"
                                + chunk.rowCount())
                .toList();
    }

    @Test
    void listsAreReadAsTheyAreWritten() {
        TableLayout layout =
                TableLayout.parse(" a ,unit price desc nulls last, \"x,\"\"y\" NULLS FIRST", "Months( d ),\"e(f)\"");

        assertThat(layout.sortBy())
                .map(Object::toString)
                .containsExactly("a", "\"unit price\" DESC NULLS LAST", "\"x,\"\"y\" NULLS FIRST");
        assertThat(layout.partitionText()).isEqualTo("month(d), \"e(f)\"");
        assertThat(TableLayout.parse(" ", "")).isEqualTo(TableLayout.NONE);
        for (String bad : List.of("a,", ",a", "a,,b", "month(a", "\"a")) {
            assertFails(ErrorCode.INVALID_PARAMETER, bad, () -> TableLayout.parse("", bad));
        }
    }

    @Test
    void periodsAreIcebergsOnBothSidesOf1970() {
        for (String date : List.of("0001-01-01", "1969-12-01", "1970-01-01", "2024-03-01", "9999-12-31")) {
            for (long shift : new long[] {0, 1, Dates.MICROS_PER_SECOND, Dates.MICROS_PER_DAY - 1}) {
                long micros = LocalDate.parse(date).toEpochDay() * Dates.MICROS_PER_DAY + shift;
                for (String unit : List.of("year", "month", "day", "hour")) {
                    @SuppressWarnings("unchecked")
                    var theirs = (org.apache.iceberg.transforms.Transform<Long, Integer>) Transforms.fromString(unit);
                    assertThat(TableLayout.Transform.named(unit).period(DataType.TIMESTAMP, micros))
                            .isEqualTo(theirs.bind(Types.TimestampType.withoutZone())
                                    .apply(micros)
                                    .longValue());
                }
            }
        }
    }

    @Test
    void theLayoutIsIcebergsSpecAndSortOrder() {
        TableMetadata metadata = ((IcebergTable) table()).version().metadata();

        assertThat(metadata.spec().fields()).singleElement().hasToString("1000: part_identity_1000: identity(1)");
        assertThat(metadata.sortOrder().fields()).singleElement().hasToString("identity(2) DESC NULLS FIRST");
        assertThat(stored()).containsExactly("1x2", "2x1", "3x1");
    }

    @Test
    void onlyTheSuppliedPartitionsAreReplaced() {
        commit(replacePartitions(table()), 1, 4);
        commit(replacePartitions(table()));

        assertThat(stored()).containsExactly("2x1", "3x1", "1x1", "4x1");
    }

    @Test
    void replacingConflictsOnlyWithWritesToTheSamePartitions() {
        StagedWrite first = replacePartitions(table());
        StagedWrite same = replacePartitions(table());
        StagedWrite other = replacePartitions(table());
        StagedWrite fresh = replacePartitions(table());
        commit(first, 1);
        commit(table().append(), 9);

        assertFails(ErrorCode.WRITE_CONFLICT, "one of these partitions", () -> commit(same, 1, 1, 1));
        assertFails(ErrorCode.WRITE_CONFLICT, "one of these partitions", () -> commit(fresh, 9, 9));
        commit(other, 2, 2);
        assertThat(stored()).containsExactly("3x1", "1x1", "9x1", "2x2");
    }

    @Test
    void aPromotedPartitionColumnStillFindsItsOldPartitions() {
        commit(table().replacePartitions(List.of(typed(PART, DataType.BIGINT), AMOUNT)), 1);
        commit(replacePartitions(table()), 2, 2);

        assertThat(stored()).containsExactly("3x1", "1x1", "2x2");
    }

    @Test
    void promotionFollowsOtherWritesAndKeepsMarks() {
        StagedWrite write = table().widen(List.of(PART, typed(AMOUNT, DataType.BIGINT)));
        commit(table().append(), 4);

        assertThat(write.needsRewrite()).isFalse();
        commit(write, 5);
        assertThat(stored()).containsExactly("1x2", "2x1", "3x1", "4x1", "5x1");
        assertThat(table().snapshot().fields()).map(table()::isInferred).containsExactly(false, true);
    }

    @Test
    void aRewriteKeepsTheOtherPartitionsAndLosesToAnyOtherCommit() {
        try (StagedWrite write = table().replacePartitions(List.of(PART, typed(AMOUNT, DataType.decimal(12, 2))))) {
            List<WrittenChunk> added = chunks(write, 1);
            assertThat(write.oldRows(added).orElseThrow().rows().rowCount()).isEqualTo(2);
            List<WrittenChunk> all =
                    Stream.concat(chunks(write, 2, 3).stream(), added.stream()).toList();
            commit(table().append(), 4);

            assertFails(ErrorCode.WRITE_CONFLICT, "written to by others", () -> write.commit(all));
        }
        assertThat(stored()).containsExactly("1x2", "2x1", "3x1", "4x1");
    }

    @Test
    void anEmptyColumnChangesTypeInPlaceUnlessItIsFilledMeanwhile() {
        Field note = new Field(0, "note", DataType.INTEGER, true);
        commit(table().widen(List.of(PART, AMOUNT, note)));
        assertThat(table().snapshot().fields()).map(table()::isAllNull).containsExactly(false, false, true);
        StagedWrite write = table().widen(List.of(PART, AMOUNT, typed(note, DataType.DATE)));
        commit(table().append(), 4);

        assertThat(write.needsRewrite()).isFalse();
        assertFails(ErrorCode.WRITE_CONFLICT, "written to by others", () -> commit(write, 5));
    }

    @Test
    void sketchesFollowTheirColumns() {
        Field part = table().snapshot().fields().get(0);
        commit(table().alter(
                        List.of(new Field(0, "added", DataType.INTEGER, true), part), TableLayout.parse("", "part")));
        commit(table().append(), 4);

        TableSnapshot snapshot = table().snapshot();
        assertThat(snapshot.fields())
                .map(field -> snapshot.distinctValues(field).orElseThrow())
                .containsExactly(1L, 4L);
    }

    @Test
    void aReplacementKeepsTheLayoutByName() {
        commit(warehouse.createOrReplace(SALES, List.of(typed(PART, DataType.DATE), AMOUNT)), 7, 8);
        commit(replacePartitions(table()), 7, 7);

        assertThat(stored()).containsExactly("8x1", "7x2");
        assertFails(
                ErrorCode.UNKNOWN_COLUMN,
                "RESET SORT BY",
                () -> commit(warehouse.createOrReplace(SALES, List.of(PART))));
    }

    @Test
    void storedRowsAreNeverLeftInOtherPartitions() {
        try (StagedWrite write = table().append()) {
            assertFails(
                    ErrorCode.INVALID_PARAMETER,
                    "is partitioned by part",
                    () -> write.arrange(TableLayout.parse("", "amount")));
        }
        StagedWrite earlier = table().append();
        commit(warehouse.createOrReplace(SALES, FIELDS, TableLayout.parse("", "amount")), 5);

        assertFails(ErrorCode.WRITE_CONFLICT, "another layout", () -> commit(earlier, 6));
    }

    @Test
    void aTableWithoutPartitionsHasNoneToReplace() {
        TableName plain = TableName.of("plain");
        commit(warehouse.create(plain, FIELDS), 1);

        assertFails(
                ErrorCode.INVALID_PARAMETER,
                "no partitions",
                () -> commit(replacePartitions(warehouse.table(plain)), 1));
    }

    @Test
    void aWriterStopsAtItsLimitOfPartitions() {
        List<WriteTarget.PartitionKey> keys = List.of(new WriteTarget.PartitionKey(0, TableLayout.Transform.IDENTITY));
        WriteTarget target =
                new WriteTarget(folder.toString(), "few", List.of(PART), 1 << 20, 10, 1, keys, 2, List.of(), "");
        try (TableWriter writer = new TableWriter(Warehouses.store(), target, MemoryAccount.UNTRACKED, 1)) {
            writer.append(Batch.of(3, LongVector.of(1, 1, 2)));
            writer.append(Batch.of(1, LongVector.of(2)));

            assertFails(
                    ErrorCode.LIMIT_EXCEEDED,
                    "more than 2 partitions",
                    () -> writer.append(Batch.of(1, LongVector.of(3))));
        }
    }

    private static StagedWrite replacePartitions(Table table) {
        return table.replacePartitions(table.snapshot().fields());
    }
}
