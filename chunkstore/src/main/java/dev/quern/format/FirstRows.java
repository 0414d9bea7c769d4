package dev.quern.format;

import dev.quern.memory.MemoryAccount;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import dev.quern.vector.Bits;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the start of a source on the calling thread. */
public final class FirstRows {
    private FirstRows() {}

    /** At most so many rows, in vectors of their own. */
    public static Batch of(TableSource source, int limit, ReadContext context) {
        List<Field> fields = source.fields();
        List<VectorBuilder> columns = fields.stream()
                .map(field -> VectorBuilder.of(field.type().physical(), MemoryAccount.UNTRACKED))
                .toList();
        int rows = 0;
        for (Iterator<? extends Split> splits = source.splits().iterator(); rows < limit && splits.hasNext(); ) {
            try (ZoneStream zones = splits.next().open(fields, context)) {
                Zone zone;
                while (rows < limit && (zone = zones.next(context)) != null) {
                    Selection first = first(zone, limit - rows);
                    for (int column = 0; column < fields.size() && first.count() > 0; column++) {
                        StoredColumn stored = zone.column(fields.get(column), first, context);
                        columns.get(column).append(stored.take(first, new VectorScratch()));
                    }
                    rows += first.count();
                }
            }
        }
        return new Batch(columns.stream().<Vector>map(VectorBuilder::build).toList(), rows);
    }

    private static Selection first(Zone zone, int limit) {
        long[] deleted = zone.deleted();
        int[] rows = IntStream.range(0, zone.rowCount())
                .filter(row -> deleted == null || !Bits.get(deleted, row))
                .limit(limit)
                .toArray();
        return Selection.of(rows, rows.length);
    }
}
