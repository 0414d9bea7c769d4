package dev.quern.iceberg;

import java.util.List;
import java.util.concurrent.ExecutorService;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.jspecify.annotations.Nullable;

/**
 * The next version of a table, in the making. Iceberg's operations commit to it in memory, any number of them, and
 * {@link VersionLog} then publishes the result as one version.
 */
final class Draft implements TableOperations {
    /** The key of a write's label in its snapshot's summary. */
    static final String LABEL = "quern.label";

    private final TableFileIO io;
    private TableMetadata metadata;

    /** The head of the {@link SourceLedger}, which each snapshot hands on. */
    private @Nullable String sources;

    Draft(TableMetadata start, TableFileIO io) {
        this.metadata = start;
        this.io = io;
        this.sources = SourceLedger.head(start);
    }

    void sources(String head) {
        sources = head;
    }

    void append(List<DataFile> files, String label) {
        AppendFiles append = table().newAppend();
        files.forEach(append::appendFile);
        run(append, label);
    }

    void overwrite(List<DataFile> files, String label) {
        OverwriteFiles overwrite = table().newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
        files.forEach(overwrite::addFile);
        run(overwrite, label);
    }

    /** Fails with Iceberg's ValidationException if those partitions have changed since the snapshot, or ever if there is none. */
    void replacePartitions(List<DataFile> files, @Nullable Snapshot since, String label) {
        ReplacePartitions replace =
                table().newReplacePartitions().validateNoConflictingData().validateNoConflictingDeletes();
        if (since != null) {
            replace.validateFromSnapshot(since.snapshotId());
        }
        files.forEach(replace::addFile);
        run(replace, label);
    }

    private BaseTable table() {
        return new BaseTable(this, metadata.location(), report -> {});
    }

    private void run(SnapshotUpdate<?> update, String label) {
        if (!label.isEmpty()) {
            update.set(LABEL, label);
        }
        String head = sources;
        if (head != null) {
            update.set(SourceLedger.HEAD, head);
        }
        // Not Iceberg's worker pool, which it polls every 10 ms and waits for when the process ends.
        ExecutorService caller = MoreExecutors.newDirectExecutorService();
        update.scanManifestsWith(caller);
        update.writeManifestsWith(caller, 1);
        update.commit();
        if (head != null) {
            metadata = TableMetadata.buildFrom(metadata)
                    .setProperties(SourceLedger.properties(head, metadata.currentSnapshot()))
                    .build();
        }
    }

    @Override
    public TableMetadata current() {
        return metadata;
    }

    @Override
    public TableMetadata refresh() {
        return metadata;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata updated) {
        metadata = updated;
    }

    @Override
    public TableFileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return metadata.location() + TableFileIO.METADATA + "/" + fileName;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(metadata.location(), metadata.properties());
    }
}
