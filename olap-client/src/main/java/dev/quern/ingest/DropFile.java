package dev.quern.ingest;

import dev.quern.table.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * A file in the drop folder, as it was seen. Two that are equal are taken to have the same contents.
 *
 * @param name its path below the folder
 * @param modified in nanoseconds since 1970
 * @param statusChanged likewise, and moves on even when a copy restores the other time; 0 on HDFS
 * @param trouble why it cannot be read, if that is known already
 */
record DropFile(
        String name,
        long bytes,
        long modified,
        long statusChanged,
        @Nullable String trouble) {
    static DropFile unreadable(String name, String trouble) {
        return new DropFile(name, 0, 0, 0, trouble);
    }

    boolean looksLike(SourceRecord source) {
        return bytes == source.bytes() && modified == source.modified() && statusChanged == source.statusChanged();
    }

    /** A time of modification that has yet to come is from another machine's clock. */
    long lastWritten(long now) {
        return modified > now && statusChanged != 0 ? statusChanged : modified;
    }
}
