package dev.quern.iceberg;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.quern.file.Folders;
import dev.quern.file.Replicas;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.Map;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.util.PropertyUtil;

/**
 * One metadata file of a table.
 *
 * @param status tells the file from one of the same number in a table that has taken this one's place
 */
record Version(int number, Folders.Status status, TableMetadata metadata) {
    /** The table property that holds the version of Quern's own conventions, on top of Iceberg's. */
    static final String FORMAT_PROPERTY = "quern.format-version";

    /** What a table has until it first holds a deletion vector, a key or archived snapshots. */
    static final int FIRST_FORMAT = 1;

    static final int FORMAT = 2;

    private static final int ICEBERG_FORMAT = 3;

    static final String REPLICAS_PROPERTY = "quern.replicas";

    /** The copies that HDFS is to keep of each chunk. */
    int replicas() {
        return metadata.propertyAsInt(REPLICAS_PROPERTY, Replicas.DEFAULT_COUNT);
    }

    /** Of its current snapshot, or 0. */
    long sequenceNumber() {
        return metadata.currentSnapshot() == null
                ? 0
                : metadata.currentSnapshot().sequenceNumber();
    }

    /** The text of a new metadata file. */
    static String text(TableMetadata metadata) {
        return JsonChecksum.add(TableMetadataParser.toJson(inFormat(metadata)));
    }

    /** What {@link #parse} would make of the {@link #text} of this metadata. */
    static Version of(int number, Folders.Status status, String location, TableMetadata metadata) {
        return new Version(
                number,
                status,
                TableMetadata.buildFrom(inFormat(metadata))
                        .discardChanges()
                        .withMetadataLocation(location)
                        .build());
    }

    /** It has the latest format if an earlier Quern would misread it or break its key. */
    private static TableMetadata inFormat(TableMetadata metadata) {
        Snapshot current = metadata.currentSnapshot();
        boolean needsLatest = !metadata.schema().identifierFieldIds().isEmpty()
                || !SnapshotLog.files(metadata).isEmpty()
                || (current != null
                        && PropertyUtil.propertyAsLong(current.summary(), SnapshotSummary.TOTAL_DELETE_FILES_PROP, 0)
                                > 0);
        return needsLatest && metadata.propertyAsInt(FORMAT_PROPERTY, FIRST_FORMAT) < FORMAT
                ? TableMetadata.buildFrom(metadata)
                        .setProperties(Map.of(FORMAT_PROPERTY, Integer.toString(FORMAT)))
                        .build()
                : metadata;
    }

    static Version parse(int number, Folders.Status status, String location, String json) {
        try {
            JsonNode tree = JsonUtil.mapper().readTree(json);
            // Looked at first, since a newer format may not parse at all.
            int format = tree.path("properties").path(FORMAT_PROPERTY).asInt();
            if (format > FORMAT) {
                throw tooNew(location, format, FORMAT);
            }
            int iceberg = tree.path("format-version").asInt();
            if (iceberg > ICEBERG_FORMAT) {
                throw tooNew(location, iceberg, ICEBERG_FORMAT);
            }
            JsonChecksum.verify(location, json);
            return new Version(number, status, TableMetadataParser.fromJson(location, tree));
        } catch (QuernException e) {
            throw e;
        } catch (JsonProcessingException | RuntimeException e) {
            throw damaged(location, e);
        }
    }

    static QuernException tooNew(String location, int format, int known) {
        return new QuernException(
                ErrorCode.NOT_SUPPORTED,
                "%s is in format version %d, and this Quern knows only version %d; use a newer Quern"
                        .formatted(location, format, known));
    }

    static QuernException damaged(String location, Exception cause) {
        String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return new QuernException(
                ErrorCode.DAMAGED_DATA,
                "cannot read %s: %s; restore the file from a copy".formatted(location, reason),
                cause);
    }
}
