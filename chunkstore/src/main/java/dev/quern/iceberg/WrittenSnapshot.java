package dev.quern.iceberg;

import dev.quern.index.ChunkEntry;
import dev.quern.index.ChunkLocations;
import dev.quern.index.MasterIndex;
import dev.quern.table.ChunkSplit;
import dev.quern.table.TableSnapshot;
import dev.quern.table.WrittenChunk;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Chunks that no snapshot names yet, as a table of their own. */
record WrittenSnapshot(List<Field> fields, MasterIndex index, List<ChunkSplit> splits) implements TableSnapshot {
    static WrittenSnapshot of(
            List<WrittenChunk> chunks,
            Function<WrittenChunk, String> place,
            List<Field> fields,
            String folder,
            Storage storage) {
        List<ChunkEntry> entries = new ArrayList<>();
        for (WrittenChunk chunk : chunks) {
            entries.add(new ChunkEntry(
                    place.apply(chunk),
                    chunk.bytes(),
                    chunk.rowCount(),
                    entries.size(),
                    ChunkMetrics.bounds(chunk, fields)));
        }
        MasterIndex index = MasterIndex.EMPTY.update(fields, List.of(folder), unused -> entries);
        ChunkLocations locations =
                new ChunkLocations(index.chunks(), files -> storage.folders().replicas(folder, files));
        return new WrittenSnapshot(fields, index, ChunkSplit.of(index, locations, Map.of(), storage.chunks()));
    }

    @Override
    public long snapshotId() {
        return 0;
    }

    @Override
    public long rowCount() {
        return index.rowCount();
    }

    @Override
    public long storedBytes() {
        return index.storedBytes();
    }

    @Override
    public ColumnBounds bounds(Field field) {
        return index.bounds(field);
    }
}
