package dev.quern.iceberg;

import static java.util.Objects.requireNonNull;

import dev.quern.file.DiskWork;
import dev.quern.index.ChunkEntry;
import dev.quern.index.ChunkLocations;
import dev.quern.index.MasterIndex;
import dev.quern.table.ChunkSplit;
import dev.quern.table.Ghosts;
import dev.quern.table.TableSnapshot;
import dev.quern.type.ColumnBounds;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** The current snapshot of one version. Its manifests are read when first needed, which for an append is never. */
sealed class IcebergSnapshot implements TableSnapshot permits PendingSnapshot {
    private final TableMetadata metadata;
    private final List<Field> fields;
    private final TableFileIO io;
    private final Storage storage;
    private final String dataFolder;

    /** Until {@link #splits} is set, the index of an earlier snapshot, whose manifests need not be read again. */
    private MasterIndex index;

    /** Likewise the deletion vectors, by the manifest that lists them. */
    private Map<String, List<DeleteFile>> vectors;

    private @Nullable List<ChunkSplit> splits;
    private @Nullable Map<String, ChunkSplit> chunksByLocation;
    private @Nullable Map<String, DeleteFile> vectorsByChunk;
    private @Nullable ChunkLocations locations;
    private @Nullable Map<Integer, Long> distinctById;
    private final AtomicReference<@Nullable Successor> successor = new AtomicReference<>();

    IcebergSnapshot(TableMetadata metadata, String location, Storage storage, @Nullable IcebergSnapshot earlier) {
        this(metadata, new TableFileIO(storage.chunks().io(), location), location, storage, earlier);
    }

    private IcebergSnapshot(
            TableMetadata metadata,
            TableFileIO io,
            String location,
            Storage storage,
            @Nullable IcebergSnapshot earlier) {
        this.metadata = metadata;
        this.fields = Schemas.fromIceberg(metadata.schema());
        this.io = io;
        this.storage = storage;
        this.dataFolder = location + TableFileIO.DATA;
        this.index = earlier == null ? MasterIndex.EMPTY : earlier.latestIndex();
        this.vectors = earlier == null ? Map.of() : earlier.latestVectors(fields);
    }

    /**
     * The snapshot of a finished draft that follows this one. If this one's manifests were needed, so will the draft's be,
     * and another thread reads them while the commit waits for the disk. Should that fail, they are read when needed.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    synchronized IcebergSnapshot preview(Draft draft, String location) {
        if (splits == null) {
            return this;
        }
        IcebergSnapshot next = new IcebergSnapshot(draft.current(), draft.io(), location, storage, this);
        CompletableFuture.runAsync(next::splits, DiskWork.THREADS);
        return next;
    }

    void handOn(Successor next) {
        successor.set(next);
    }

    /** Only once, so that whoever holds an old snapshot does not hold all the later ones. */
    @Nullable
    Successor takeSuccessor() {
        return successor.getAndSet(null);
    }

    /** Their partitions have the types of the fields that they were read with. */
    private synchronized Map<String, List<DeleteFile>> latestVectors(List<Field> wanted) {
        return fields.equals(wanted) ? vectors : Map.of();
    }

    private synchronized MasterIndex latestIndex() {
        return index;
    }

    synchronized MasterIndex index() {
        splits();
        return index;
    }

    @Override
    public synchronized List<ChunkSplit> splits() {
        if (splits == null) {
            Map<String, ManifestFile> manifests = manifests(ManifestContent.DATA, "total-records");
            MasterIndex built =
                    index.update(fields, manifests.keySet(), name -> read(requireNonNull(manifests.get(name))));
            index = built;
            Map<String, Ghosts> ghosts = DeletionVectors.byChunk(readVectors(), io::locate);
            locations = new ChunkLocations(
                    built.chunks(), files -> storage.folders().replicas(dataFolder, files));
            splits = ChunkSplit.of(built, locations, ghosts, storage.chunks());
        }
        return splits;
    }

    /** Null if it has no chunk there. */
    synchronized @Nullable ChunkSplit chunk(String location) {
        if (chunksByLocation == null) {
            chunksByLocation = splits().stream()
                    .collect(Collectors.toMap(chunk -> chunk.entry().location(), chunk -> chunk));
        }
        return chunksByLocation.get(location);
    }

    /** The manifest entry of a chunk's deletion vector. */
    synchronized Optional<DeleteFile> vector(ChunkSplit chunk) {
        if (vectorsByChunk == null) {
            vectorsByChunk = readVectors().stream()
                    .collect(Collectors.toMap(vector -> io.locate(vector.referencedDataFile()), vector -> vector));
        }
        return Optional.ofNullable(vectorsByChunk.get(chunk.entry().location()));
    }

    private synchronized List<DeleteFile> readVectors() {
        Map<String, List<DeleteFile>> listed = new HashMap<>();
        manifests(ManifestContent.DELETES, "total-position-deletes").forEach((name, manifest) -> {
            List<DeleteFile> known = vectors.get(name);
            listed.put(
                    name,
                    known != null
                            ? known
                            : Storage.reading(
                                    io.locate(name), () -> new Manifests(io, metadata).deleteFiles(manifest)));
        });
        vectors = listed;
        return listed.values().stream().flatMap(List::stream).toList();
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

    /** Those that list live files, whose rows must add up to that total in the summary. */
    private Map<String, ManifestFile> manifests(ManifestContent content, String totalKey) {
        Map<String, ManifestFile> manifests = new HashMap<>();
        Snapshot snapshot = metadata.currentSnapshot();
        if (snapshot == null) {
            return manifests;
        }
        String location = io.locate(snapshot.manifestListLocation());
        long rows = 0;
        for (ManifestFile manifest : Storage.reading(location, () -> snapshot.allManifests(io))) {
            if (manifest.content() == content && Manifests.isLive(manifest)) {
                manifests.put(manifest.path(), manifest);
                rows += manifest.addedRowsCount() + manifest.existingRowsCount();
            }
        }
        String total = snapshot.summary().get(totalKey);
        // Equality deletes are no part of their total, and are refused when their manifest is read.
        if (total != null && (content == ManifestContent.DATA || rows < Long.parseLong(total))) {
            checkRows(location, rows, Long.parseLong(total));
        }
        return manifests;
    }

    private List<ChunkEntry> read(ManifestFile manifest) {
        Map<ChunkPartition, ChunkPartition> partitions = new HashMap<>();
        return Storage.reading(
                io.locate(manifest.path()),
                () -> new Manifests(io, metadata)
                        .dataFiles(
                                manifest,
                                file -> entry(
                                        file,
                                        partitions.computeIfAbsent(
                                                new ChunkPartition(file.specId(), file.partition()), first -> first))));
    }

    private ChunkEntry entry(DataFile file, ChunkPartition partition) {
        String location = io.locate(file.location());
        if (file.format() != FileFormat.PARQUET) {
            throw new QuernException(ErrorCode.NOT_SUPPORTED, "%s is not a Parquet file".formatted(location));
        }
        return new ChunkEntry(
                location,
                location.equals(file.location()) ? location : file.location(),
                file.fileSizeInBytes(),
                file.recordCount(),
                file.firstRowId(),
                ChunkMetrics.bounds(file, fields),
                partition);
    }

    /** Fails unless every chunk is in a partition of the current spec, as each that Quern wrote is. */
    void checkPartitioned() {
        if (manifests(ManifestContent.DATA, "total-records").values().stream()
                .anyMatch(manifest -> manifest.partitionSpecId() != metadata.defaultSpecId())) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "some chunks in %s are partitioned in an earlier way; run ALTER TABLE ... SET PARTITION BY first"
                            .formatted(dataFolder));
        }
    }

    /** Avro reads a file that was cut short without complaint. */
    private static void checkRows(String location, long listed, long expected) {
        if (listed != expected) {
            throw new QuernException(
                    ErrorCode.DAMAGED_DATA,
                    "%s is damaged: it lists %d rows, not %d".formatted(location, listed, expected));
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
