package dev.quern.iceberg;

import dev.quern.table.ChunkSplit;
import dev.quern.table.TableSnapshot;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import java.util.List;

/** Some of the chunks of a snapshot, whose bounds still hold for them. */
record SomeChunks(TableSnapshot whole, List<ChunkSplit> splits) implements TableSnapshot {
    @Override
    public long snapshotId() {
        return whole.snapshotId();
    }

    @Override
    public List<Field> fields() {
        return whole.fields();
    }

    @Override
    public ColumnBounds bounds(Field field) {
        return whole.bounds(field);
    }

    @Override
    public long rowCount() {
        return splits.stream().mapToLong(ChunkSplit::rowCount).sum();
    }

    @Override
    public long storedBytes() {
        return splits.stream().mapToLong(ChunkSplit::storedBytes).sum();
    }
}
