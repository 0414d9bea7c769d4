package dev.quern.table;

import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import java.util.List;
import java.util.OptionalLong;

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
    public OptionalLong distinctValues(Field field) {
        OptionalLong all = whole.distinctValues(field);
        return all.isEmpty() ? all : OptionalLong.of(Math.min(all.getAsLong(), rowCount()));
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
