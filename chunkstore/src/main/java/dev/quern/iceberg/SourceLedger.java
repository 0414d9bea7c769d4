package dev.quern.iceberg;

import dev.quern.table.SourceRecord;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The record of a table's source files. The summary of each snapshot names the newest of a chain of immutable {@link
 * SourceSegment}s, and every commit hands that name on. So the record is published with the rows, needs no earlier
 * snapshot, and goes back with a rollback.
 *
 * <p>A new segment swallows the earlier ones that are not more than twice its size. A chain is therefore logarithmic in
 * length, and so is the number of times that a record is copied.
 */
final class SourceLedger {
    /** The key in a snapshot's summary. Its value is empty if there is no record. */
    static final String HEAD = "quern.sources";

    /** Table properties that repeat the latest head, for a snapshot of another engine whose ancestors have expired. */
    static final String LAST_HEAD = "quern.sources.head";

    private static final String LAST_SEQUENCE = "quern.sources.sequence-number";

    private SourceLedger() {}

    /** The head that the next snapshot must carry, or null if the table has never recorded a source. */
    static @Nullable String head(TableMetadata metadata) {
        String last = metadata.properties().get(LAST_HEAD);
        if (last == null) {
            return null;
        }
        Snapshot snapshot = metadata.currentSnapshot();
        while (snapshot != null) {
            String head = snapshot.summary().get(HEAD);
            Long parent = snapshot.parentId();
            if (head != null || parent == null) {
                return head == null ? "" : head;
            } else if (metadata.snapshot(parent) == null) {
                return snapshot.sequenceNumber() > metadata.propertyAsLong(LAST_SEQUENCE, 0) ? last : "";
            }
            snapshot = metadata.snapshot(parent);
        }
        return "";
    }

    /** The table properties that go with the head of a new snapshot. */
    static Map<String, String> properties(String head, Snapshot snapshot) {
        return Map.of(LAST_HEAD, head, LAST_SEQUENCE, Long.toString(snapshot.sequenceNumber()));
    }

    /** The latest record of each source, by name. */
    static Map<String, SourceRecord> read(TableMetadata metadata, TableFileIO io) {
        return merge(chain(head(metadata), metadata, io));
    }

    /**
     * Adds to the record of the draft's next snapshot. Fails with WRITE_CONFLICT unless each source follows the
     * revision that the draft has of it.
     */
    static void add(List<SourceRecord> sources, Draft draft, TableName table) throws IOException {
        if (sources.isEmpty()) {
            return;
        }
        List<SourceSegment> chain = chain(draft.sources(), draft.current(), draft.io());
        Map<String, SourceRecord> known = merge(chain);
        for (SourceRecord source : sources) {
            SourceRecord before = known.put(source.name(), source);
            if (source.revision() != (before == null ? 1 : before.revision() + 1)) {
                throw new QuernException(
                        ErrorCode.WRITE_CONFLICT,
                        "another process changed what table \"%s\" has recorded of %s, so nothing was written"
                                .formatted(table, source.name()));
            }
        }
        int swallowed = 0;
        long size = sources.size();
        while (swallowed < chain.size() && chain.get(swallowed).records().size() <= 2 * size) {
            size += chain.get(swallowed++).records().size();
        }
        Map<String, SourceRecord> records = new TreeMap<>(merge(chain.subList(0, swallowed)));
        sources.forEach(source -> records.put(source.name(), source));
        String previous = swallowed < chain.size() ? chain.get(swallowed).name() : "";
        draft.sources(SourceSegment.write(previous, records.values(), draft));
    }

    /** Newest first. */
    private static List<SourceSegment> chain(@Nullable String head, TableMetadata metadata, TableFileIO io) {
        List<SourceSegment> chain = new ArrayList<>();
        String name = head == null ? "" : head;
        while (!name.isEmpty()) {
            SourceSegment segment =
                    SourceSegment.read(io.newInputFile(metadata.location() + TableFileIO.METADATA + "/" + name));
            chain.add(segment);
            name = segment.previous();
        }
        return chain;
    }

    private static Map<String, SourceRecord> merge(List<SourceSegment> newestFirst) {
        Map<String, SourceRecord> records = new HashMap<>();
        for (SourceSegment segment : newestFirst) {
            segment.records().forEach(source -> records.putIfAbsent(source.name(), source));
        }
        return records;
    }
}
