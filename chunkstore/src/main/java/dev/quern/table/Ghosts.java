package dev.quern.table;

/** Which rows of one chunk are deleted, as plain data that can travel to a task. {@link GhostRows} reads it. */
public sealed interface Ghosts {
    long count();

    /** A deletion vector: so many bytes of a Puffin file, which never changes. */
    record Stored(String location, long offset, long bytes, long count) implements Ghosts {}

    /** Those that there will be once a write commits, as a serialised Roaring bitmap. */
    @SuppressWarnings("ArrayRecordComponent") // It is never changed or compared.
    record Pending(byte[] bitmap, long count) implements Ghosts {}
}
