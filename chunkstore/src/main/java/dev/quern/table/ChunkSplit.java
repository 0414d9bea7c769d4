package dev.quern.table;

import dev.quern.file.Replicas;
import dev.quern.index.ChunkEntry;
import dev.quern.index.ChunkLocations;
import dev.quern.index.MasterIndex;
import dev.quern.parquet.Footer;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One chunk of a snapshot, with what the master index knows about it. */
public final class ChunkSplit implements Split {
    /** Starts the file name of a delta chunk. */
    public static final String DELTA_PREFIX = "delta-";

    private final MasterIndex index;
    private final ChunkLocations locations;
    private final int position;
    private final ChunkEntry entry;
    private final @Nullable ForeignPart foreign;
    private final @Nullable Ghosts ghosts;
    private final ChunkStore store;

    private ChunkSplit(
            MasterIndex index,
            ChunkLocations locations,
            int position,
            @Nullable ForeignPart foreign,
            @Nullable Ghosts ghosts,
            ChunkStore store) {
        this.index = index;
        this.locations = locations;
        this.position = position;
        this.entry = index.chunks().get(position);
        this.foreign = foreign;
        this.ghosts = ghosts;
        this.store = store;
    }

    /** A split for each chunk of the index, whose chunks the locations must be of. The ghosts are by location. */
    public static List<ChunkSplit> of(
            MasterIndex index, ChunkLocations locations, Map<String, Ghosts> ghosts, ChunkStore store) {
        return splits(index, locations, position -> null, ghosts, store);
    }

    /** The same for an attached table, whose parts parallel the index's chunks. */
    public static List<ChunkSplit> ofForeign(
            MasterIndex index,
            ChunkLocations locations,
            List<ForeignPart> parts,
            Map<String, Ghosts> ghosts,
            ChunkStore store) {
        return splits(index, locations, parts::get, ghosts, store);
    }

    private static List<ChunkSplit> splits(
            MasterIndex index,
            ChunkLocations locations,
            IntFunction<@Nullable ForeignPart> parts,
            Map<String, Ghosts> ghosts,
            ChunkStore store) {
        List<ChunkEntry> chunks = index.chunks();
        return IntStream.range(0, chunks.size())
                .mapToObj(position -> new ChunkSplit(
                        index,
                        locations,
                        position,
                        parts.apply(position),
                        ghosts.get(chunks.get(position).location()),
                        store))
                .toList();
    }

    /** The same chunk, with these ghost rows in place of its own. */
    public ChunkSplit with(Ghosts others) {
        return new ChunkSplit(index, locations, position, foreign, others, store);
    }

    public ChunkEntry entry() {
        return entry;
    }

    /** Whether a small append or a change of rows wrote it. Any other chunk is stable. */
    public boolean isDelta() {
        return foreign == null
                && entry.location().startsWith(DELTA_PREFIX, entry.location().lastIndexOf('/') + 1);
    }

    /** How many of its rows are deleted. A part of an attached file is given an even share of the file's. */
    public long ghostRows() {
        if (ghosts == null) {
            return 0;
        }
        return foreign == null
                ? ghosts.count()
                : ForeignPart.share(ghosts.count(), foreign.number() + 1, foreign.count())
                        - ForeignPart.share(ghosts.count(), foreign.number(), foreign.count());
    }

    /** Whether it has values of the field, and was written without Bloom filters for them. Only for Quern's own chunks. */
    public boolean lacksBloomFilters(Field field) {
        if (!bounds(field).mayHaveValues()) {
            return false;
        }
        Footer footer = store.footer(handle());
        int column = footer.columnOf(field);
        return column >= 0
                && IntStream.range(0, footer.rowGroups()).noneMatch(zone -> footer.hasBloomFilter(zone, column));
    }

    /** False where only another program's manifest says how many rows it has. */
    public boolean isCounted() {
        return foreign == null || foreign.modified() != ForeignPart.UNLISTED;
    }

    public long liveRows() {
        return rowCount() - ghostRows();
    }

    /** Equal for the chunks of one partition, and for all those of a table without partitions. */
    public Object partition() {
        return entry.partition();
    }

    @Override
    public Optional<ValueSieve> sieve() {
        return entry.partition() instanceof ValueSieve sieve ? Optional.of(sieve) : Optional.empty();
    }

    /** What a task in another process needs to read it. */
    public ChunkHandle handle() {
        return new ChunkHandle(entry.location(), entry.bytes(), entry.rowCount(), foreign, ghosts);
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
