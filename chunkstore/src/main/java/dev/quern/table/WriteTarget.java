package dev.quern.table;

import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.util.List;

/**
 * Where and how new chunks of a table are written, as plain data that can travel to a task.
 *
 * @param folder where the chunks lie until the commit
 * @param filePrefix starts the name of every file of this write, so that those of a failed write can be found
 * @param replicas the copies that HDFS keeps of each chunk
 * @param partitionBy rows that differ in any of these never share a chunk, and should come sorted by them
 * @param bloomFieldIds the fields that get Bloom filters
 * @param residentLike the new chunks start with those columns in the cache that this chunk has there. Empty for none
 */
public record WriteTarget(
        String folder,
        String filePrefix,
        List<Field> fields,
        long maxChunkBytes,
        int zoneRows,
        int replicas,
        List<PartitionKey> partitionBy,
        int maxPartitions,
        List<Integer> bloomFieldIds,
        String residentLike) {
    public static final long MAX_CHUNK_BYTES = 64_000_000;

    /** Each partition of a write takes at least one file. */
    public static final int MAX_PARTITIONS = 4000;

    /** The column is a position in the fields. */
    public record PartitionKey(int column, TableLayout.Transform transform) {}

    /** The same, for a write that must add nothing to the cache. */
    public WriteTarget uncached() {
        return new WriteTarget(
                folder,
                filePrefix,
                fields,
                maxChunkBytes,
                zoneRows,
                replicas,
                partitionBy,
                maxPartitions,
                bloomFieldIds,
                "");
    }

    /** Fails if one write has too many. */
    public static void checkPartitions(long count, int limit) {
        if (count > limit) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the rows fall in more than %d partitions, the most that one write may have. Partition by something coarser, such as a month, and sort by the rest; or write the rows in parts."
                            .formatted(limit));
        }
    }
}
