package dev.quern.iceberg;

import static dev.quern.iceberg.Warehouses.SALES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.table.ChunkSplit;
import dev.quern.table.ChunkStore;
import dev.quern.table.Chunks;
import dev.quern.table.DeletedRows;
import dev.quern.table.ReadContext;
import dev.quern.table.StagedWrite;
import dev.quern.table.Table;
import dev.quern.table.TableSnapshot;
import dev.quern.table.Warehouse;
import dev.quern.table.WriteTarget;
import dev.quern.table.WrittenChunk;
import dev.quern.table.Zone;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Bits;
import dev.quern.vector.Selection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The table "sales" with real chunks, in zones of three rows. Every column of a row holds the row's value, or NULL. */
final class ChangedTable {
    static final List<Field> FIELDS =
            List.of(new Field(0, "id", DataType.INTEGER, true), new Field(0, "amount", DataType.INTEGER, true));

    /** Stands for a NULL. */
    static final long NULL = -1;

    final Warehouse warehouse;
    private final ChunkStore store = Warehouses.store();

    ChangedTable(Path root) {
        warehouse = IcebergWarehouse.open(root.toString(), store, attachment -> null);
    }

    Table table() {
        return warehouse.table(SALES);
    }

    List<ChunkSplit> chunks() {
        return table().snapshot().splits();
    }

    static List<WrittenChunk> write(StagedWrite write, long... values) {
        List<Value> column =
                Chunks.column(values.length, row -> values[row] == NULL ? Value.NULL : Value.of(values[row]));
        return values.length == 0
                ? List.of()
                : Chunks.write(
                        write.target(WriteTarget.MAX_CHUNK_BYTES, 3),
                        Chunks.batch(
                                write.fields(),
                                Collections.nCopies(write.fields().size(), column)));
    }

    static void commit(StagedWrite write, long... values) {
        try (write) {
            write.commit(write(write, values));
        }
    }

    /** Has the write delete these positions of one of the present chunks. */
    StagedWrite deleting(StagedWrite write, int chunk, long... positions) {
        DeletedRows rows = new DeletedRows();
        Arrays.stream(positions)
                .forEach(position -> rows.add(chunks().get(chunk).handle().location(), position));
        write.delete(DeletedRows.of(rows.toPlain()));
        return write;
    }

    StagedWrite deleting(int chunk, long... positions) {
        return deleting(table().change(), chunk, positions);
    }

    List<Long> live() {
        return live(table().snapshot());
    }

    /** The first column, read as a task would: from the handles alone. */
    List<Long> live(TableSnapshot snapshot) {
        Field field = snapshot.fields().get(0);
        List<Long> live = new ArrayList<>();
        try (ReadContext context = Chunks.context(store, ReadContext.CacheUse.FILL)) {
            for (ChunkSplit chunk : snapshot.splits()) {
                for (Zone zone : Chunks.zones(store.split(chunk.handle()), field, context)) {
                    List<Value> values = Chunks.read(zone, field, Selection.all(zone.rowCount()), context);
                    long[] deleted = zone.deleted();
                    for (int row = 0; row < values.size(); row++) {
                        if (deleted == null || !Bits.get(deleted, row)) {
                            live.add(values.get(row) instanceof Value.OfLong number ? number.value() : NULL);
                        }
                    }
                }
            }
        }
        assertThat(snapshot.liveRows()).isEqualTo(live.size());
        return live;
    }
}
