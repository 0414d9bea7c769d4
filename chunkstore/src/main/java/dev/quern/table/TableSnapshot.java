package dev.quern.table;

import java.util.List;

/** One version of a table. Its row count and bounds come from the master index, at no cost, and include ghost rows. */
public interface TableSnapshot extends TableSource {
    /** Iceberg's id of the snapshot, or 0 if there is none. */
    long snapshotId();

    /** The label of the write that made this snapshot, or empty. Later snapshots do not inherit it. */
    default String label() {
        return "";
    }

    /** Asks the file system now where the chunks' replicas are, and fails if it cannot say. */
    default void locate() {}

    /** Without the ghost rows. */
    default long liveRows() {
        return splits().stream().mapToLong(ChunkSplit::liveRows).sum();
    }

    /** These of its chunks, in this order. */
    default TableSnapshot only(List<ChunkSplit> chunks) {
        return new SomeChunks(this, List.copyOf(chunks));
    }

    /** The size of all its chunks. */
    long storedBytes();

    /** In the order of their commits, and within a commit in row order. */
    @Override
    List<ChunkSplit> splits();
}
