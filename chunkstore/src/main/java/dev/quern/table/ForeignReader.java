package dev.quern.table;

import dev.quern.cache.ColumnCache;
import dev.quern.file.Reads;
import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.PageBounds;
import dev.quern.parquet.PageIndexes;
import dev.quern.parquet.ParquetFile;
import dev.quern.parquet.SliceDecoder;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One thread's place in each column of the foreign file that it is reading, and its way to the cache. */
final class ForeignReader implements AutoCloseable {
    private final ChunkStore store;
    private final ReadContext.CacheUse cacheUse;
    private final MemoryAccount memory;
    private final Reads reads;
    private final Map<Integer, SliceDecoder> decoders = new HashMap<>();
    private @Nullable ParquetFile file;
    private String fileKey = "";

    ForeignReader(ChunkStore store, ReadContext.CacheUse cacheUse, MemoryAccount memory, Reads reads) {
        this.store = store;
        this.cacheUse = cacheUse;
        this.memory = memory;
        this.reads = reads;
    }

    /** The file's column as the table's field, borrowed until that field is read again. */
    StoredColumn read(ForeignSlice zone, Field column, Field field, Selection needed) {
        StoredColumn resident = resident(zone, column, field);
        if (resident != null) {
            reads.countCached(
                    zone.shareOf(zone.footer().columnBytes(zone.group(), column)),
                    zone.shareOf(zone.footer().pageBytes(zone.group(), column)));
            return resident;
        }
        return cacheUse == ReadContext.CacheUse.FILL
                ? store.cache()
                        .add(
                                key(zone, column, field),
                                decode(zone, column, field, Selection.all(zone.rowCount())),
                                zone.rowCount())
                : decode(zone, column, field, needed);
    }

    @Nullable
    StoredColumn resident(ForeignSlice zone, Field column, Field field) {
        return cacheUse == ReadContext.CacheUse.OFF ? null : store.cache().find(key(zone, column, field));
    }

    static ColumnCache.Key key(ForeignSlice zone, Field column, Field field) {
        return new ColumnCache.Key(zone.cacheKey(), zone.firstPosition(), column.id(), field.type());
    }

    private StoredColumn decode(ForeignSlice zone, Field column, Field field, Selection needed) {
        SliceDecoder decoder = decoder(zone, field);
        StoredColumn stored = reading(
                zone,
                source -> decoder.decode(
                        source, zone.footer(), zone.group(), column, zone.first(), zone.rowCount(), needed));
        StoredColumn wide = Widening.apply(
                cacheUse == ReadContext.CacheUse.FILL ? decoder.narrowed(stored) : stored,
                zone.rowCount(),
                column.type(),
                field.type());
        if (wide == null) {
            throw new QuernException(
                    ErrorCode.OUT_OF_RANGE,
                    "column \"%s\" is %s in other files, which cannot hold a value of %s exactly; write it with one type"
                            .formatted(
                                    field.name(),
                                    field.type(),
                                    zone.columns().version.location()));
        }
        return wide;
    }

    /** Here and below, the column has the field's type. */
    @Nullable
    FlatVector dictionary(ForeignSlice zone, Field column, Field field) {
        if (!zone.footer().hasDictionary(zone.group(), column.id() - 1)) {
            return null;
        }
        StoredColumn resident = resident(zone, column, field);
        if (resident != null) {
            return resident instanceof StoredColumn.Coded coded ? coded.dictionary() : null;
        }
        return reading(zone, source -> decoder(zone, field).dictionary(source, zone.footer(), zone.group(), column))
                .orElse(null);
    }

    @Nullable
    PageBounds pages(ForeignSlice zone, Field column) {
        if (!zone.footer().hasPageBounds(zone.group(), column.id() - 1)) {
            return null;
        }
        return reading(zone, source -> Optional.ofNullable(indexes(zone, column).bounds(source, zone.group())))
                .map(pages -> pages.slice(zone.first(), zone.rowCount()))
                .orElse(null);
    }

    boolean mayHold(ForeignSlice zone, Field column, List<Value> values) {
        return !zone.footer().hasBloomFilter(zone.group(), column.id() - 1)
                || reading(zone, source -> indexes(zone, column).mayHold(source, zone.group(), values));
    }

    private PageIndexes indexes(ForeignSlice zone, Field column) {
        return store.cache().pageIndexes(zone.columns().cacheKey, zone.footer(), column.id() - 1, column.type());
    }

    private SliceDecoder decoder(ForeignSlice zone, Field field) {
        return decoders.computeIfAbsent(
                field.id(),
                id -> new SliceDecoder(memory, zone.footer().fields().size()));
    }

    private <T> T reading(ForeignSlice zone, Function<ParquetFile, T> read) {
        ForeignColumns columns = zone.columns();
        if (file == null || !fileKey.equals(columns.cacheKey)) {
            close();
            file = store.foreign().open(columns.version).readThrough(reads);
            fileKey = columns.cacheKey;
        }
        ParquetFile source = file;
        return store.foreign().reading(columns.version, () -> read.apply(source));
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
