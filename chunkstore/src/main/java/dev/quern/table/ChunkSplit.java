package dev.quern.table;

import dev.quern.file.Replicas;
import dev.quern.index.ChunkEntry;
import dev.quern.index.ChunkLocations;
import dev.quern.index.MasterIndex;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One chunk of a snapshot, with what the master index knows about it. */
public final class ChunkSplit implements Split {
    private final MasterIndex index;
    private final ChunkLocations locations;
    private final int position;
    private final ChunkEntry entry;
    private final @Nullable ForeignPart foreign;
    private final ChunkStore store;

    private ChunkSplit(
            MasterIndex index,
            ChunkLocations locations,
            int position,
            @Nullable ForeignPart foreign,
            ChunkStore store) {
        this.index = index;
        this.locations = locations;
        this.position = position;
        this.entry = index.chunks().get(position);
        this.foreign = foreign;
        this.store = store;
    }

    /** A split for each chunk of the index, whose chunks the locations must be of. */
    public static List<ChunkSplit> of(MasterIndex index, ChunkLocations locations, ChunkStore store) {
        return IntStream.range(0, index.chunks().size())
                .mapToObj(position -> new ChunkSplit(index, locations, position, null, store))
                .toList();
    }

    /** The same for an attached table, whose parts parallel the index's chunks. */
    public static List<ChunkSplit> ofForeign(
            MasterIndex index, ChunkLocations locations, List<ForeignPart> parts, ChunkStore store) {
        return IntStream.range(0, parts.size())
                .mapToObj(position -> new ChunkSplit(index, locations, position, parts.get(position), store))
                .toList();
    }

    /** What a task in another process needs to read it. */
    public ChunkHandle handle() {
        return new ChunkHandle(entry.location(), entry.bytes(), entry.rowCount(), foreign);
    }

    /** Where its replicas were last seen; none if that is unknown, or on a local disk. */
    public List<String> hosts() {
        return replicas().hosts();
    }

    /** As they were last seen. */
    public Replicas replicas() {
        return locations.of(position);
    }

    @Override
    public ColumnBounds bounds(Field field) {
        return index.bounds(entry, field);
    }

    @Override
    public long rowCount() {
        return entry.rowCount();
    }

    @Override
    public long storedBytes() {
        return entry.bytes();
    }

    @Override
    public Optional<String> location() {
        return Optional.of(entry.location());
    }

    @Override
    public ZoneStream open(List<Field> fields, ReadContext context) {
        return store.split(handle()).open(fields, context);
    }
}
