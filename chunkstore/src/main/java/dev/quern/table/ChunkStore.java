package dev.quern.table;

import dev.quern.cache.ColumnCache;
import dev.quern.file.DurableFileIO;
import dev.quern.memory.MemoryAccount;
import dev.quern.memory.MemoryBudget;
import dev.quern.parquet.Footer;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A process's way to chunks: their files, their footers and the column cache. Thread-safe. */
public final class ChunkStore {
    private final MemoryBudget budget;
    private final Supplier<Configuration> hadoop;
    private final DurableFileIO io;
    private final ColumnCache cache;
    private final ForeignFiles foreign = new ForeignFiles(this);
    private final GhostRows ghosts = new GhostRows(this);

    /** The Hadoop configuration is slow to load, and is asked for only when a file is not on the local disk. */
    public ChunkStore(MemoryBudget budget, Supplier<Configuration> hadoop) {
        this.budget = budget;
        this.hadoop = hadoop;
        this.io = new DurableFileIO(hadoop);
        this.cache = new ColumnCache(budget);
    }

    public MemoryBudget budget() {
        return budget;
    }

    public Configuration hadoopConfiguration() {
        return hadoop.get();
    }

    /** As {@link #hadoopConfiguration}, without loading even its class before it is asked for. */
    public Supplier<Configuration> hadoop() {
        return hadoop;
    }

    public DurableFileIO io() {
        return io;
    }

    public ForeignFiles foreign() {
        return foreign;
    }

    public GhostRows ghosts() {
        return ghosts;
    }

    /** The chunk's rows. Nothing is read until the split is opened. */
    public Split split(ChunkHandle handle) {
        ForeignPart part = handle.foreign();
        return part == null ? new ChunkRows(handle, ghosts) : new ForeignRows(handle, part, foreign, ghosts);
    }

    /**
     * Whether these fields of these splits can stay resident as a whole. Only chunks can. The largest, whose footer says
     * how wide each column is once decoded, stands for the rest.
     */
    public boolean fitsCache(List<? extends Split> splits, List<Field> fields) {
        ChunkSplit largest = null;
        for (Split split : splits) {
            if (!(split instanceof ChunkSplit chunk)) {
                return false;
            } else if (largest == null || chunk.storedBytes() > largest.storedBytes()) {
                largest = chunk;
            }
        }
        if (largest == null || fields.isEmpty()) {
            return true;
        }
        try {
            double bytesPerRow = split(largest.handle()) instanceof ForeignRows rows
                    ? rows.bytesPerRow(fields)
                    : bytesPerRow(largest.handle(), fields);
            return cache.fits(
                    bytesPerRow * splits.stream().mapToDouble(Split::rowCount).sum());
        } catch (QuernException unreadable) {
            // The scan reports it if it needs that chunk, and must still run if it does not.
            return false;
        }
    }

    /**
     * Drops from the cache the chunks and deletion vectors under a folder that are not among those that are current, and
     * have not been used lately. Otherwise they would pile up in a long-lived process until memory ran short.
     */
    public void forgetReplaced(String folder, List<ChunkHandle> current, Duration unused) {
        Set<String> files = current.stream().map(ChunkHandle::location).collect(Collectors.toSet());
        Set<Ghosts> vectors = current.stream()
                .map(ChunkHandle::ghosts)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        String prefix = folder + "/";
        cache.evict(
                file -> file.startsWith(prefix) && !files.contains(file),
                key -> !(GhostRows.vectorOf(key) instanceof Ghosts.Stored vector)
                        || (vector.location().startsWith(prefix) && !vectors.contains(vector)),
                unused);
    }

    /** Lets the resident columns of a chunk that has just been written follow it to its place, with its footer. */
    public void moveResident(WrittenChunk chunk, List<Field> fields, String place) {
        boolean any = false;
        for (int zone = 0; zone < chunk.zoneOffsets().size(); zone++) {
            for (Field field : fields) {
                any |= cache.move(ChunkReader.key(chunk.location(), zone, field), ChunkReader.key(place, zone, field));
            }
        }
        if (any) {
            footer(new ChunkHandle(place, chunk.bytes(), chunk.rowCount(), null, null));
        }
    }

    /** Drops from the cache what a write that failed has left there, by its {@link WriteTarget#filePrefix}. */
    public void forgetWrite(String filePrefix) {
        cache.evict(file -> file.contains(filePrefix), key -> false, Duration.ZERO);
    }

    /** How much memory each chunk has in the cache at this moment. A part of an attached file gets an even share. */
    public ToLongFunction<ChunkSplit> cachedBytes() {
        Map<String, Long> byLocation = new HashMap<>();
        cache.bytesByFile()
                .forEach((key, bytes) -> byLocation.merge(ForeignFiles.Version.locationOf(key), bytes, Long::sum));
        return chunk -> {
            long bytes = byLocation.getOrDefault(chunk.entry().location(), 0L);
            ForeignPart part = chunk.handle().foreign();
            return part == null
                    ? bytes
                    : ForeignPart.share(bytes, part.number() + 1, part.count())
                            - ForeignPart.share(bytes, part.number(), part.count());
        };
    }

    Footer footer(ChunkHandle chunk) {
        try (ReadContext context = new ReadContext(this, MemoryAccount.UNTRACKED, ReadContext.CacheUse.READ)) {
            return context.chunks().footer(chunk);
        }
    }

    private double bytesPerRow(ChunkHandle chunk, List<Field> fields) {
        Footer footer = footer(chunk);
        double bytes = 0;
        for (Field field : fields) {
            for (int zone = 0; zone < footer.rowGroups(); zone++) {
                bytes += (double) footer.decodedBytes(zone, field);
            }
        }
        return bytes / (double) footer.rowCount();
    }

    /** Whether a scan would need no I/O for this field of a chunk's zone. */
    public boolean isResident(Zone zone, Field field) {
        ColumnCache.Key key = key(zone, field);
        return key == null ? zone instanceof ForeignSlice : cache.holds(key);
    }

    /** What {@link #keepDerived} was given for this column of a zone, if the cache still has it. */
    public <T> @Nullable T findDerived(Zone zone, Field field, Class<T> form) {
        ColumnCache.Key key = key(zone, field);
        return key == null ? null : cache.findDerived(key, form);
    }

    /** Caches something immutable that follows from all values of a zone's column, those of ghost rows included. */
    public void keepDerived(Zone zone, Field field, Object form, long bytes) {
        ColumnCache.Key key = key(zone, field);
        if (key != null) {
            cache.addDerived(key, form, bytes);
        }
    }

    /** Null unless a file holds the column. */
    private static ColumnCache.@Nullable Key key(Zone zone, Field field) {
        if (zone instanceof ForeignSlice slice) {
            Field column = slice.columns().column(slice.group(), field);
            return column == null ? null : ForeignReader.key(slice, column, field);
        }
        return zone instanceof ChunkRows.RowGroup group ? ChunkReader.key(group, field) : null;
    }

    ColumnCache cache() {
        return cache;
    }
}
