package dev.quern.catalog;

import dev.quern.attach.AttachedTable;
import dev.quern.catalog.SystemTable.Column;
import dev.quern.table.Table;
import dev.quern.table.TableHistory;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code sys.snapshots}: the log of the commits that each stored table still keeps. */
final class SnapshotRows {
    static final SystemTable TABLE = new SystemTable(
            "snapshots",
            List.of(
                    new Column("table_name", DataType.VARCHAR),
                    new Column("version", DataType.BIGINT),
                    new Column("snapshot_id", DataType.BIGINT),
                    new Column("parent_id", DataType.BIGINT),
                    new Column("committed_at", DataType.TIMESTAMPTZ),
                    new Column("replaced_at", DataType.TIMESTAMPTZ),
                    new Column("operation", DataType.VARCHAR),
                    new Column("added_rows", DataType.BIGINT),
                    new Column("deleted_rows", DataType.BIGINT),
                    new Column("live_rows", DataType.BIGINT),
                    new Column("ghost_rows", DataType.BIGINT),
                    new Column("chunks", DataType.BIGINT),
                    new Column("bytes", DataType.BIGINT),
                    new Column("restored_version", DataType.BIGINT)),
            SnapshotRows::gather);

    private SnapshotRows() {}

    private static void gather(Catalog catalog, Consumer<List<Value>> rows) {
        for (Table table : catalog.tables()) {
            if (table instanceof AttachedTable) {
                continue;
            }
            Value name = Value.of(table.name().toString());
            for (TableHistory.Entry entry : catalog.history(table).entries()) {
                rows.accept(List.of(
                        name,
                        Value.of(entry.version()),
                        Value.of(entry.snapshotId()),
                        number(entry.parentId()),
                        time(entry.committed()),
                        time(entry.replaced()),
                        Value.of(entry.operation()),
                        Value.of(entry.addedRows()),
                        Value.of(entry.deletedRows()),
                        number(entry.liveRows()),
                        number(entry.ghostRows()),
                        number(entry.chunks()),
                        number(entry.bytes()),
                        number(entry.restoredVersion())));
            }
        }
    }

    private static Value number(@Nullable Long number) {
        return number == null ? Value.NULL : Value.of(number.longValue());
    }

    private static Value time(@Nullable Instant time) {
        return time == null ? Value.NULL : Value.of(ChronoUnit.MICROS.between(Instant.EPOCH, time));
    }
}
