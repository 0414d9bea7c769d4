package dev.quern.iceberg;

import static java.util.Objects.requireNonNull;

import dev.quern.file.Folders;
import dev.quern.index.ChunkEntry;
import dev.quern.index.ChunkLocations;
import dev.quern.index.MasterIndex;
import dev.quern.table.ChunkSplit;
import dev.quern.table.IndexedSnapshot;
import dev.quern.table.OldRows;
import dev.quern.table.PrimaryKey;
import dev.quern.table.SourceRecord;
import dev.quern.table.StagedWrite;
import dev.quern.table.TableLayout;
import dev.quern.table.TableModel;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
import dev.quern.table.WriteTarget;
import dev.quern.table.WrittenChunk;
import dev.quern.table.Zone;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What every write shares. Its files are made in a scratch folder of its own, and only those that the commit names are
 * moved to the table, so a failed task, load or process leaves nothing there.
 */
abstract class Staging implements StagedWrite {
    final Storage storage;
    final TableName name;
    final String scratch;
    String operation = "create";
    String keyName = "";

    /** Null if the table keeps the one that it has. */
    @Nullable
    TableModel model;

    List<SourceRecord> sources = List.of();
    TableLayout layout = TableLayout.NONE;

    /** Whether its chunks are delta chunks, which is settled when it is published. */
    boolean delta;

    int zoneRows = Zone.DEFAULT_ROWS;

    /** Whether a column is inferred, by its folded name, where this write says. */
    private final Map<String, Boolean> marks = new HashMap<>();

    private final List<Field> declared;
    private final int replicas;
    private final Scratch workplace;

    /** Gets the commit, and keeps the files, if the write is part of one. */
    final @Nullable IcebergTransaction transaction;

    /** Those that were declared, with the key's NOT NULL. */
    private List<Field> fields;

    private List<String> keyColumns = List.of();
    private String label = "";
    boolean keepsKeys;
    private boolean used;
    private boolean committed;
    private boolean outcomeUnknown;

    /** Whether its writers may have put columns in the cache. */
    private boolean warmsCache;

    Staging(Storage storage, TableName name, List<Field> fields, int replicas, Venue venue) {
        this.replicas = replicas;
        this.storage = storage;
        this.name = name;
        this.declared = fields;
        this.fields = fields;
        this.workplace = venue.scratch();
        this.transaction = venue.transaction();
        this.scratch = workplace.folder();
    }

    /** Makes the chunks part of the table. If it fails, it has left none of them there, unless the outcome is unknown. */
    abstract void publish(List<WrittenChunk> chunks) throws IOException;

    /** Whether it leaves the table's rows and columns as they are. */
    boolean isUpkeep() {
        return false;
    }

    @Override
    public final List<Field> fields() {
        return fields;
    }

    @Override
    public final void keepKeys() {
        keepsKeys = true;
    }

    @Override
    public final void label(String label) {
        this.label = label;
    }

    @Override
    public final void operation(String operation) {
        this.operation = operation;
    }

    /** What its snapshot says of it. */
    final Map<String, String> summary() {
        return label.isEmpty()
                ? Map.of(Draft.OPERATION, operation)
                : Map.of(Draft.OPERATION, operation, Draft.LABEL, label);
    }

    @Override
    public final List<String> primaryKey() {
        return key().stream().map(Field::name).toList();
    }

    /** It is checked only now, since {@link #setPrimaryKey} may replace one that no longer fits. */
    final List<Field> key() {
        return new PrimaryKey("", keyColumns).fieldsIn(fields);
    }

    @Override
    public void setPrimaryKey(List<String> columns) {
        useKey(new PrimaryKey("", columns).fittedTo(declared).columns());
    }

    @Override
    public final void nameKey(String name) {
        keyName = name;
    }

    @Override
    public final void remodel(TableModel model) {
        this.model = model;
    }

    final TableMetadata withModel(TableMetadata metadata) {
        return model == null ? metadata : ModelJson.set(metadata, model);
    }

    final void useKey(List<String> columns) {
        keyColumns = List.copyOf(columns);
        fields = new PrimaryKey("", columns).require(declared);
    }

    @Override
    public final TableSnapshot written(List<WrittenChunk> chunks) {
        return asTable(chunks, WrittenChunk::location, chunkFolder());
    }

    /** The same, once they have been moved to the table. */
    final TableSnapshot placed(List<WrittenChunk> chunks, String location) {
        return asTable(chunks, chunk -> placeOf(chunk, location), location + TableFileIO.DATA);
    }

    private TableSnapshot asTable(List<WrittenChunk> chunks, Function<WrittenChunk, String> place, String folder) {
        List<ChunkEntry> entries = new ArrayList<>();
        for (WrittenChunk chunk : chunks) {
            entries.add(new ChunkEntry(
                    place.apply(chunk),
                    chunk.bytes(),
                    chunk.rowCount(),
                    entries.size(),
                    ChunkMetrics.bounds(chunk, fields)));
        }
        MasterIndex index = MasterIndex.of(fields, entries);
        ChunkLocations locations =
                new ChunkLocations(index.chunks(), files -> storage.folders().replicas(folder, files));
        return new IndexedSnapshot(
                0, fields, index, locations, ChunkSplit.of(index, locations, Map.of(), storage.chunks()));
    }

    @Override
    public final void record(List<SourceRecord> sources) {
        this.sources = List.copyOf(sources);
    }

    @Override
    public TableLayout layout() {
        return layout;
    }

    @Override
    public void arrange(TableLayout asked) {
        layout = asked.fittedTo(fields).or(layout);
    }

    @Override
    public final void markInferred(Collection<String> names) {
        names.forEach(column -> marks.put(Names.fold(column), true));
    }

    @Override
    public final void markDeclared(Collection<String> names) {
        names.forEach(column -> marks.put(Names.fold(column), false));
    }

    /** The ids of the inferred columns, given whether the field at a position was one. */
    final List<Integer> inferred(IntPredicate was) {
        return IntStream.range(0, fields.size())
                .filter(i -> marks.getOrDefault(Names.fold(fields.get(i).name()), was.test(i)))
                .mapToObj(i -> fields.get(i).id())
                .toList();
    }

    @Override
    public void rewrite() {}

    @Override
    public boolean needsRewrite() {
        return false;
    }

    @Override
    public Optional<OldRows> oldRows(List<WrittenChunk> added) {
        return Optional.empty();
    }

    @Override
    public final WriteTarget target(long maxChunkBytes, int zoneRows) {
        this.zoneRows = zoneRows;
        // Fails before any row is written, if the key does not fit.
        key();
        List<WriteTarget.PartitionKey> keys = layout().partitionBy().stream()
                .map(key -> new WriteTarget.PartitionKey(TableLayout.position(key.column(), fields), key.transform()))
                .toList();
        List<Integer> filtered =
                fields.stream().filter(layout()::hasBloomFilter).map(Field::id).toList();
        String model = residentLike();
        warmsCache |= !model.isEmpty();
        return new WriteTarget(
                chunkFolder(),
                workplace.id(),
                fields,
                maxChunkBytes,
                zoneRows,
                replicas,
                keys,
                maxPartitions(),
                filtered,
                model);
    }

    /** See {@link WriteTarget#residentLike}. */
    String residentLike() {
        return "";
    }

    int maxPartitions() {
        return WriteTarget.MAX_PARTITIONS;
    }

    @Override
    public final void commit(List<WrittenChunk> chunks) {
        if (used) {
            throw new IllegalStateException("the write to " + name + " is already committed or closed");
        }
        used = true;
        try {
            WriteTarget.checkPartitions(
                    chunks.stream().map(WrittenChunk::partition).distinct().count(), maxPartitions());
            publish(chunks);
            committed = true;
        } catch (IOException e) {
            outcomeUnknown = e instanceof Folders.UnknownOutcome;
            throw failure(e);
        } catch (UncheckedIOException e) {
            throw failure(requireNonNull(e.getCause()));
        }
    }

    @Override
    public final void close() {
        used = true;
        if (warmsCache && !committed) {
            storage.chunks().forgetWrite(workplace.id());
        }
        if (outcomeUnknown) {
            workplace.abandon();
        }
        if (transaction == null) {
            workplace.close();
        }
    }

    /** The manifest entries of the chunks, once they lie in the table. */
    final List<DataFile> dataFiles(List<WrittenChunk> chunks, TableMetadata table) {
        return chunks.stream()
                .map(chunk -> ChunkMetrics.toDataFile(chunk, placeOf(chunk, table.location()), fields, table))
                .toList();
    }

    /** The caller syncs their folder. */
    final void moveChunks(List<WrittenChunk> chunks, String location) throws IOException {
        Folders folders = storage.folders();
        folders.create(location + TableFileIO.DATA);
        for (WrittenChunk chunk : chunks) {
            folders.move(chunkFolder() + "/" + TableFileIO.nameOf(chunk.location()), placeOf(chunk, location));
        }
        if (warmsCache) {
            chunks.forEach(chunk -> storage.chunks().moveResident(chunk, fields, placeOf(chunk, location)));
        }
    }

    final String placeOf(WrittenChunk chunk, String location) {
        return location + TableFileIO.DATA + "/" + (delta ? ChunkSplit.DELTA_PREFIX : "")
                + TableFileIO.nameOf(chunk.location());
    }

    private String chunkFolder() {
        return scratch + Venue.CHUNKS;
    }

    private QuernException failure(IOException e) {
        return Storage.failure("write to table \"" + name + "\"", e);
    }
}
