package dev.quern.iceberg;

import dev.quern.file.Folders;
import dev.quern.table.DeletedRows;
import dev.quern.table.SourceRecord;
import dev.quern.table.TableLayout;
import dev.quern.table.TableName;
import dev.quern.table.WrittenChunk;
import dev.quern.table.Zone;
import dev.quern.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What the writes of a transaction have made of one table, as a difference from a committed version. Immutable, so a
 * savepoint only keeps one.
 *
 * @param origin null if the transaction created the table
 * @param metadata the origin's, with the columns, key and layout of now
 * @param chunks those that it has written and still has, in row order
 * @param deleted the rows that it has deleted, from its own chunks too. Nobody changes them
 * @param removed the locations of the origin's chunks that it has taken away whole
 */
record PendingTable(
        @Nullable IcebergTable origin,
        TableMetadata metadata,
        List<Chunk> chunks,
        DeletedRows deleted,
        Set<String> removed,
        Set<Trait> traits,
        PendingSketches sketches,
        Log log) {

    /** What some write has done, which decides what the commit conflicts with. */
    enum Trait {
        CHANGES_ROWS,
        ADDS_KEYS,
        REPLACES_ALL,
        /** The table was dropped and created again. */
        RECREATES,
        /** It is right only for the rows that the origin has. */
        DEPENDS_ON_ROWS,
        /** It conflicts with a later version, so there is no use in trying to catch up. */
        OVERTAKEN
    }

    /** A chunk in the scratch folder, with the columns and layout that it was written for. */
    record Chunk(WrittenChunk written, DataFile file, List<Field> fields, TableLayout layout) {}

    /** What the commit says of itself. The operation is empty until a statement has done something. */
    record Log(String operation, List<SourceRecord> sources, int zoneRows) {
        Log and(Staging write) {
            boolean same = operation.isEmpty() || operation.equals(write.operation);
            return new Log(
                    same ? write.operation : "transaction",
                    Stream.concat(sources.stream(), write.sources.stream()).toList(),
                    write.zoneRows);
        }
    }

    /** The table before any write. */
    static PendingTable of(@Nullable IcebergTable origin, TableMetadata metadata) {
        Log log = new Log("", List.of(), Zone.DEFAULT_ROWS);
        return new PendingTable(
                origin, metadata, List.of(), new DeletedRows(), Set.of(), Set.of(), PendingSketches.NONE, log);
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /**
     * With one more write.
     *
     * @param described its metadata, as the write leaves it
     */
    PendingTable after(
            Staging write,
            TableMetadata described,
            List<WrittenChunk> added,
            DeletedRows rows,
            Set<String> replaced,
            Set<Trait> done) {
        boolean afresh = done.contains(Trait.REPLACES_ALL);
        List<Chunk> kept = new ArrayList<>(afresh ? List.of() : chunks);
        Set<String> gone = new HashSet<>(afresh ? Set.of() : removed);
        DeletedRows dead = new DeletedRows();
        if (!afresh) {
            gone.addAll(replaced);
            kept.removeIf(chunk -> gone.remove(chunk.written.location()));
            dead.addAll(deleted);
            dead.addAll(rows);
            dead.forget(replaced);
        }
        List<Field> fields = Schemas.fromIceberg(described.schema());
        TableLayout layout = Layouts.of(described);
        for (WrittenChunk chunk : added) {
            DataFile file = ChunkMetrics.toDataFile(chunk, chunk.location(), write.fields(), described);
            kept.add(new Chunk(chunk, file, fields, layout));
        }
        return new PendingTable(
                origin,
                described,
                kept,
                dead,
                gone,
                union(traits, done),
                (afresh ? PendingSketches.NONE : sketches).plus(added, fields),
                write.isUpkeep() ? log : log.and(write));
    }

    PendingTable with(Trait trait) {
        return new PendingTable(
                origin, metadata, chunks, deleted, removed, union(traits, Set.of(trait)), sketches, log);
    }

    private static Set<Trait> union(Set<Trait> one, Set<Trait> other) {
        return Stream.concat(one.stream(), other.stream()).collect(Collectors.toSet());
    }

    /** The same difference from a later version, whose columns, key and layout are the same. */
    PendingTable onto(IcebergTable later) {
        return new PendingTable(later, later.version().metadata(), chunks, deleted, removed, traits, sketches, log);
    }

    List<WrittenChunk> written() {
        return sketches.carriedBy(chunks.stream().map(Chunk::written).toList(), Schemas.fromIceberg(metadata.schema()));
    }

    /** The locations of its chunks that a commit cannot name: those with ghost rows, or of other columns or layout. */
    Set<String> unfinished() {
        List<Field> fields = Schemas.fromIceberg(metadata.schema());
        TableLayout layout = Layouts.of(metadata);
        return chunks.stream()
                .filter(chunk -> deleted.positions().containsKey(chunk.written.location())
                        || !chunk.fields.equals(fields)
                        || !chunk.layout.equals(layout))
                .map(chunk -> chunk.written.location())
                .collect(Collectors.toSet());
    }

    /** As its transaction finds it. */
    IcebergTable table(Storage storage, TableName name, String location, IcebergTransaction transaction) {
        Version version = origin == null
                ? new Version(0, new Folders.Status(false, 0, 0, null), metadata)
                : new Version(origin.version().number(), origin.version().status(), metadata);
        return new IcebergTable(
                storage, name, location, version, new PendingSnapshot(this, location, storage), transaction);
    }
}
