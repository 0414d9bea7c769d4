package dev.quern.iceberg;

import static java.util.Objects.requireNonNull;

import dev.quern.index.ChunkEntry;
import dev.quern.index.ChunkLocations;
import dev.quern.index.MasterIndex;
import dev.quern.table.ChunkSplit;
import dev.quern.table.TableSnapshot;
import dev.quern.type.ColumnBounds;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.PartitionSet;
import org.jspecify.annotations.Nullable;

/** The current snapshot of one version. Its manifests are read when first needed, which for an append is never. */
final class IcebergSnapshot implements TableSnapshot {
    private final TableMetadata metadata;
    private final List<Field> fields;
    private final TableFileIO io;
    private final Storage storage;
    private final String dataFolder;
    private final Map<Long, Schema> schemaBySequence = new HashMap<>();

    /** Until {@link #splits} is set, the index of an earlier snapshot, whose manifests need not be read again. */
    private MasterIndex index;

    private @Nullable List<ChunkSplit> splits;
    private @Nullable ChunkLocations locations;
    private @Nullable Map<Integer, Long> distinctById;

    IcebergSnapshot(TableMetadata metadata, String location, Storage storage, @Nullable IcebergSnapshot earlier) {
        this.metadata = metadata;
        this.fields = Schemas.fromIceberg(metadata.schema());
        this.io = new TableFileIO(storage.chunks().io(), location, null);
        this.storage = storage;
        this.dataFolder = location + TableFileIO.DATA;
        this.index = earlier == null ? MasterIndex.EMPTY : earlier.latestIndex();
    }

    private synchronized MasterIndex latestIndex() {
        return index;
    }

    private synchronized MasterIndex index() {
        splits();
        return index;
    }

    @Override
    public synchronized List<ChunkSplit> splits() {
        if (splits == null) {
            Map<String, ManifestFile> manifests = manifests();
            MasterIndex built =
                    index.update(fields, manifests.keySet(), name -> read(requireNonNull(manifests.get(name))));
            index = built;
            locations = new ChunkLocations(
                    built.chunks(), files -> storage.folders().replicas(dataFolder, files));
            splits = ChunkSplit.of(built, locations, storage.chunks());
        }
        return splits;
    }

    private synchronized ChunkLocations locations() {
        splits();
        return requireNonNull(locations);
    }

    @Override
    public void locate() {
        try {
            locations().refresh();
        } catch (IOException e) {
            throw Storage.failure("locate the chunks in " + dataFolder, e);
        }
    }

    private Map<String, ManifestFile> manifests() {
        Map<String, ManifestFile> manifests = new HashMap<>();
        Snapshot snapshot = metadata.currentSnapshot();
        if (snapshot == null) {
            return manifests;
        }
        String location = io.locate(snapshot.manifestListLocation());
        long rows = 0;
        for (ManifestFile manifest : reading(location, () -> snapshot.allManifests(io))) {
            if (!manifest.hasAddedFiles() && !manifest.hasExistingFiles()) {
                continue;
            } else if (manifest.content() == ManifestContent.DELETES) {
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "%s lists delete files, which this version of Quern cannot apply".formatted(location));
            }
            manifests.put(manifest.path(), manifest);
            rows += manifest.addedRowsCount() + manifest.existingRowsCount();
        }
        String total = snapshot.summary().get("total-records");
        if (total != null) {
            checkRows(location, rows, Long.parseLong(total));
        }
        return manifests;
    }

    private List<ChunkEntry> read(ManifestFile manifest) {
        List<ChunkEntry> chunks = files(manifest, this::entry);
        long rows = chunks.stream().mapToLong(ChunkEntry::rowCount).sum();
        checkRows(io.locate(manifest.path()), rows, manifest.addedRowsCount() + manifest.existingRowsCount());
        return chunks;
    }

    private <T> List<T> files(ManifestFile manifest, Function<DataFile, T> describe) {
        return reading(io.locate(manifest.path()), () -> {
            List<T> described = new ArrayList<>();
            try (ManifestReader<DataFile> files = ManifestFiles.read(manifest, io, metadata.specsById())) {
                for (DataFile file : files) {
                    described.add(describe.apply(file));
                }
            }
            return described;
        });
    }

    private ChunkEntry entry(DataFile file) {
        String location = io.locate(file.location());
        if (file.format() != FileFormat.PARQUET) {
            throw new QuernException(ErrorCode.NOT_SUPPORTED, "%s is not a Parquet file".formatted(location));
        }
        return new ChunkEntry(
                location,
                file.fileSizeInBytes(),
                file.recordCount(),
                file.firstRowId(),
                ChunkMetrics.bounds(file, fields, field -> isOlderThan(field, file)));
    }

    /** False if that is unknown, because the commit that added the file has been forgotten. */
    private synchronized boolean isOlderThan(Field field, DataFile file) {
        if (schemaBySequence.isEmpty()) {
            for (Snapshot snapshot : metadata.snapshots()) {
                if (snapshot.schemaId() != null) {
                    schemaBySequence.put(
                            snapshot.sequenceNumber(), metadata.schemasById().get(snapshot.schemaId()));
                }
            }
        }
        Schema schema = schemaBySequence.get(file.fileSequenceNumber());
        return schema != null && schema.findField(field.id()) == null;
    }

    /** Fails unless every chunk is in a partition of the current spec, as each that Quern wrote is. */
    void checkPartitioned() {
        if (manifests().values().stream()
                .anyMatch(manifest -> manifest.partitionSpecId() != metadata.defaultSpecId())) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "some chunks in %s are partitioned in an earlier way; run ALTER TABLE ... SET PARTITION BY first"
                            .formatted(dataFolder));
        }
    }

    /** Without the chunks of these partitions. */
    TableSnapshot without(PartitionSet partitions) {
        Set<String> dropped = new HashSet<>();
        for (ManifestFile manifest : manifests().values()) {
            dropped.addAll(files(
                    manifest,
                    file -> partitions.contains(file.specId(), file.partition()) ? io.locate(file.location()) : ""));
        }
        return new SomeChunks(
                this,
                splits().stream()
                        .filter(chunk -> !dropped.contains(chunk.handle().location()))
                        .toList());
    }

    /** Avro reads a file that was cut short without complaint. */
    private static void checkRows(String location, long listed, long expected) {
        if (listed != expected) {
            throw new QuernException(
                    ErrorCode.DAMAGED_DATA,
                    "%s is damaged: it lists %d rows, not %d".formatted(location, listed, expected));
        }
    }

    private static <T> T reading(String location, Storage.Action<T> action) {
        try {
            return action.run();
        } catch (QuernException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof SocketException || cause instanceof InterruptedIOException) {
                    throw Storage.failure("read " + location, (IOException) cause);
                }
            }
            throw Version.damaged(location, e);
        }
    }

    @Override
    public long snapshotId() {
        Snapshot snapshot = metadata.currentSnapshot();
        return snapshot == null ? 0 : snapshot.snapshotId();
    }

    @Override
    public String label() {
        Snapshot snapshot = metadata.currentSnapshot();
        return snapshot == null ? "" : snapshot.summary().getOrDefault(Draft.LABEL, "");
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public long rowCount() {
        return index().rowCount();
    }

    @Override
    public long storedBytes() {
        return index().storedBytes();
    }

    @Override
    public synchronized OptionalLong distinctValues(Field field) {
        if (distinctById == null) {
            distinctById = new HashMap<>();
            long[] estimates = TableSketches.estimates(metadata);
            for (int i = 0; estimates.length == fields.size() && i < estimates.length; i++) {
                distinctById.put(fields.get(i).id(), estimates[i]);
            }
        }
        Long estimate = distinctById.get(field.id());
        return estimate == null ? OptionalLong.empty() : OptionalLong.of(Math.min(estimate, rowCount()));
    }

    @Override
    public ColumnBounds bounds(Field field) {
        return index().bounds(field);
    }
}
