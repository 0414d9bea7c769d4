package dev.quern.table;

import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.PageCheck;
import dev.quern.parquet.ParquetFile;
import dev.quern.type.ColumnBounds;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Bits;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one chunk in full from its file, and holds its rows against what its footer and the master index say. */
public final class ChunkCheck {
    private final ChunkSplit chunk;
    private final ReadContext context;
    private final VectorScratch taken = new VectorScratch();
    private final VectorScratch flat = new VectorScratch();

    private ChunkCheck(ChunkSplit chunk, ReadContext context) {
        this.chunk = chunk;
        this.context = context;
    }

    /**
     * Fails at the first fault, with the name of the chunk or of its deletion vector.
     *
     * @param checkpoint runs between zones, and may throw to stop the work
     */
    public static void verify(
            ChunkSplit chunk, List<Field> fields, ChunkStore store, MemoryAccount memory, Runnable checkpoint) {
        try (MemoryAccount buffers = memory.child();
                ParquetFile file = new ParquetFile(store.io(), chunk.handle().location(), ParquetFile.Origin.CHUNK)) {
            PageCheck.verify(file, chunk.storedBytes(), buffers);
        }
        try (ReadContext context = new ReadContext(store, memory, ReadContext.CacheUse.OFF)) {
            new ChunkCheck(chunk, context).verifyZones(fields, checkpoint);
        }
    }

    private void verifyZones(List<Field> fields, Runnable checkpoint) {
        long ghosts = 0;
        try (ZoneStream zones = chunk.open(fields, context)) {
            for (Zone zone = zones.next(context); zone != null; zone = zones.next(context)) {
                checkpoint.run();
                long[] deleted = zone.deleted();
                ghosts += deleted == null ? 0 : Bits.count(deleted, zone.rowCount());
                for (Field field : fields) {
                    verifyColumn(zone, field, deleted);
                }
            }
        }
        if (ghosts != chunk.ghostRows()) {
            throw fault("its deletion vector marks %d of its rows, not %d".formatted(ghosts, chunk.ghostRows()));
        }
    }

    private void verifyColumn(Zone zone, Field field, long @Nullable [] deleted) {
        Selection all = Selection.all(zone.rowCount());
        FlatVector values = flat.flatten(zone.column(field, all, context).take(all, taken));
        boolean nulls = false;
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                nulls = true;
                if (!field.nullable() && (deleted == null || !Bits.get(deleted, row))) {
                    throw fault("column \"%s\" is NOT NULL, but a row has no value for it".formatted(field.name()));
                }
            } else if (least < 0) {
                least = row;
                greatest = row;
            } else if (values.compare(row, values, least) < 0) {
                least = row;
            } else if (values.compare(row, values, greatest) > 0) {
                greatest = row;
            }
        }
        ColumnBounds found = least < 0
                ? ColumnBounds.ALL_NULL
                : new ColumnBounds(values.value(least), values.value(greatest), nulls, true);
        if (!covers(zone.bounds(field), found)) {
            throw fault("column \"%s\" has values outside the bounds in its footer".formatted(field.name()));
        } else if (!covers(chunk.bounds(field), found)) {
            throw fault("column \"%s\" has values outside the bounds in the index".formatted(field.name()));
        }
    }

    private static boolean covers(ColumnBounds stated, ColumnBounds found) {
        return (stated.mayHaveNulls() || !found.mayHaveNulls())
                && (stated.mayHaveValues() || !found.mayHaveValues())
                && inOrder(stated.lower(), found.lower())
                && inOrder(found.upper(), stated.upper());
    }

    private static boolean inOrder(Value lower, Value upper) {
        return lower.isNull() || upper.isNull() || Value.compare(lower, upper) <= 0;
    }

    private QuernException fault(String reason) {
        return new QuernException(
                ErrorCode.DAMAGED_DATA,
                "chunk %s does not match its table: %s".formatted(chunk.handle().location(), reason));
    }
}
