package dev.quern.iceberg;

import static dev.quern.iceberg.ChangedTable.FIELDS;
import static dev.quern.iceberg.ChangedTable.commit;
import static dev.quern.iceberg.Warehouses.SALES;
import static dev.quern.iceberg.Warehouses.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.StagedWrite;
import dev.quern.table.TableLayout;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test stages a write, lets another commit first, and then commits it. */
class ConflictsTest {
    @TempDir
    Path root;

    private ChangedTable sales;

    @BeforeEach
    void createOneChunk() {
        sales = new ChangedTable(root);
        commit(sales.warehouse.create(SALES, FIELDS), 0, 1, 2, 3);
    }

    private void assertConflicts(String reason, StagedWrite write, long... values) {
        List<Long> before = sales.live();
        assertFails(ErrorCode.WRITE_CONFLICT, reason, () -> commit(write, values));
        assertThat(new ChangedTable(root).live()).isEqualTo(before);
    }

    private StagedWrite keyed(String... columns) {
        StagedWrite write = sales.table().alter(sales.table().snapshot().fields(), TableLayout.NONE);
        write.setPrimaryKey(List.of(columns));
        return write;
    }

    @Test
    void deletesOfOtherRowsMergeAndThoseOfTheSameRowConflict() {
        StagedWrite other = sales.deleting(0, 1);
        StagedWrite same = sales.deleting(0, 2, 3);
        commit(sales.deleting(0, 2));

        commit(other, 10);
        assertConflicts("rows changed by others", same, 20);
        assertThat(sales.live()).containsExactly(0L, 3L, 10L);
    }

    @Test
    void aChangeNeedsNoneOfTheSnapshotsThatCameBetween() {
        StagedWrite late = sales.deleting(0, 1);
        for (int i = 0; i < 60; i++) {
            commit(sales.table().append(), 100);
        }
        commit(late);

        assertThat(sales.live()).hasSize(63).doesNotContain(1L);
    }

    @Test
    void aDeleteOfAMovedRowConflicts() {
        StagedWrite late = sales.deleting(0, 1);
        commit(sales.table().compaction(sales.chunks()), 0, 1, 2, 3);

        assertConflicts("moved or removed", late);
    }

    @Test
    void aCompactionFollowsAnAppendButNeverRevivesARow() {
        StagedWrite stale = sales.table().compaction(sales.chunks());
        commit(sales.deleting(0, 1));
        assertConflicts("chunks changed by others", stale, 0, 1, 2, 3);

        StagedWrite first = sales.table().compaction(sales.chunks());
        StagedWrite second = sales.table().compaction(sales.chunks());
        commit(sales.table().append(), 10);
        commit(first, 0, 2, 3);
        assertConflicts("chunks changed by others", second, 0, 2, 3);
        assertThat(sales.live()).containsExactly(10L, 0L, 2L, 3L);
    }

    @Test
    void aChangeDoesNotFollowAReplacement() {
        StagedWrite late = sales.table().change();
        commit(sales.table().overwrite());

        assertConflicts("rows replaced", late, 10);
    }

    @Test
    void withAKeyOnlyAppendsWhoseBoundsAreApartMayRace() {
        commit(keyed("amount", "id"));
        StagedWrite apart = sales.table().append();
        StagedWrite overlapping = sales.table().append();
        commit(sales.table().append(), 10, 20);

        commit(apart, 21);
        assertConflicts("same keys", overlapping, 20);
        assertThat(new ChangedTable(root).table().primaryKey()).containsExactly("amount", "id");
    }

    @Test
    void aWriteThatKeepsItsKeysRacesWithAnyOther() {
        commit(keyed("id"));
        StagedWrite update = sales.deleting(0, 0, 3);
        update.keepKeys();
        StagedWrite insert = sales.table().append();
        StagedWrite between = sales.deleting(0, 1);
        between.keepKeys();
        commit(between, 1);

        commit(insert, -5, 10);
        commit(update, 0, 3);

        assertThat(sales.live()).containsExactlyInAnyOrder(-5L, 0L, 1L, 2L, 3L, 10L);
    }

    @Test
    void aNewKeyAndAWriteThatDidNotKnowOfItConflictEitherWay() {
        StagedWrite key = keyed("id");
        assertThat(key.keyCheck()).isEqualTo(StagedWrite.KeyCheck.ALL_ROWS);
        commit(sales.table().append(), 10);
        assertConflicts("written to by others", key);

        StagedWrite unchecked = sales.table().append();
        commit(keyed("id"));
        assertConflicts("other columns", unchecked, 10);
    }

    @Test
    void aKeyOutlivesAReplacementWithOtherColumns() {
        commit(keyed("id"));
        Field other = new Field(0, "other", DataType.BIGINT, true);
        commit(sales.warehouse.createOrReplace(SALES, List.of(other, FIELDS.get(0))), 7);

        assertThat(sales.table().primaryKey()).containsExactly("id");
        assertThat(sales.table().snapshot().fields())
                .extracting(Field::nullable)
                .containsExactly(true, false);
        assertFails(
                ErrorCode.UNKNOWN_COLUMN,
                "\"id\"",
                () -> commit(sales.warehouse.createOrReplace(SALES, List.of(other)), 7));
    }
}
