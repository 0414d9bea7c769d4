package dev.quern.table;

import dev.quern.cache.ColumnCache;
import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.ParquetFile;
import dev.quern.parquet.SliceDecoder;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.StoredColumn;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thread's place in each column of the foreign file that it is reading, and its way to the cache. */
final class ForeignReader implements AutoCloseable {
    private final ChunkStore store;
    private final ReadContext.CacheUse cacheUse;
    private final MemoryAccount memory;
    private final Map<Integer, SliceDecoder> decoders = new HashMap<>();
    private @Nullable ParquetFile file;
    private String fileKey = "";
    long bytesRead;
    long bytesCached;

    ForeignReader(ChunkStore store, ReadContext.CacheUse cacheUse, MemoryAccount memory) {
        this.store = store;
        this.cacheUse = cacheUse;
        this.memory = memory;
    }

    /** The file's column as the table's field, borrowed until that field is read again. */
    StoredColumn read(ForeignRows.Slice zone, Field column, Field field) {
        if (cacheUse == ReadContext.CacheUse.OFF) {
            return decode(zone, column, field);
        }
        ColumnCache.Key key = new ColumnCache.Key(zone.cacheKey(), zone.firstPosition(), column.id(), field.type());
        StoredColumn resident = store.cache().find(key);
        if (resident != null) {
            bytesCached += zone.shareOf(zone.columns().footer.columnBytes(zone.group(), column));
            return resident;
        }
        StoredColumn decoded = decode(zone, column, field);
        return cacheUse == ReadContext.CacheUse.FILL ? store.cache().add(key, decoded, zone.rowCount()) : decoded;
    }

    private StoredColumn decode(ForeignRows.Slice zone, Field column, Field field) {
        ForeignColumns columns = zone.columns();
        if (file == null || !fileKey.equals(columns.cacheKey)) {
            closeFile();
            file = store.foreign().open(columns.version);
            fileKey = columns.cacheKey;
        }
        ParquetFile source = file;
        SliceDecoder decoder = decoders.computeIfAbsent(
                field.id(),
                id -> new SliceDecoder(memory, columns.footer.fields().size()));
        long before = source.bytesRead();
        StoredColumn stored = store.foreign()
                .reading(
                        columns.version,
                        () -> decoder.decode(
                                source, columns.footer, zone.group(), column, zone.first(), zone.rowCount()));
        bytesRead += source.bytesRead() - before;
        StoredColumn wide = Widening.apply(
                cacheUse == ReadContext.CacheUse.FILL ? decoder.narrowed(stored) : stored,
                zone.rowCount(),
                column.type(),
                field.type());
        if (wide == null) {
            throw new QuernException(
                    ErrorCode.OUT_OF_RANGE,
                    "column \"%s\" is %s in other files, which cannot hold a value of %s exactly; write it with one type"
                            .formatted(field.name(), field.type(), source.location()));
        }
        return wide;
    }

    @Override
    public void close() {
        decoders.clear();
        closeFile();
    }

    private void closeFile() {
        if (file != null) {
            file.close();
        }
    }
}
