package dev.quern.format;

import dev.quern.file.Locations;
import dev.quern.format.source.InputBytes;
import dev.quern.format.source.ReadOptions;
import java.util.List;

/**
 * A file to load, before anything but its first bytes has been read.
 *
 * @param keys the columns that its folders give it, outermost first
 * @param outerKeys how many of those were in the path as the user gave it, which a table need not have
 */
public record FoundFile(InputBytes bytes, ReadOptions.Format format, List<PartitionFolders.Entry> keys, int outerKeys) {
    public boolean isLocal() {
        return Locations.isLocal(bytes.storedAt());
    }
}
