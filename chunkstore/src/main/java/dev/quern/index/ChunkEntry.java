package dev.quern.index;

/**
 * One chunk, as the master index knows it.
 *
 * @param firstRowId the table-wide number of its first row, which rises with the commits and the rows within each
 * @param recordedAs the location that its manifest gives, which differs once the warehouse has been moved
 * @param partition equal for the chunks of one partition
 */
public record ChunkEntry(
        String location,
        String recordedAs,
        long bytes,
        long rowCount,
        long firstRowId,
        PackedBounds bounds,
        Object partition) {
    /** A file that no manifest of Quern's lists, and that is in no partition. */
    public ChunkEntry(String location, long bytes, long rowCount, long firstRowId, PackedBounds bounds) {
        this(location, location, bytes, rowCount, firstRowId, bounds, "");
    }
}
