package dev.quern.table;

import dev.quern.cache.ColumnCache;
import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.Footer;
import dev.quern.parquet.ParquetFile;
import dev.quern.parquet.ZoneDecoder;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import org.jspecify.annotations.Nullable;

/** What one thread needs to read zones: its buffers, its open file and its byte counts. One thread only. */
public final class ReadContext implements AutoCloseable {
    private final ChunkStore store;
    private final MemoryAccount memory;
    private final MemoryAccount buffers;
    private final CacheUse cacheUse;
    private @Nullable ZoneDecoder decoder;
    private @Nullable ParquetFile file;
    private @Nullable ForeignReader foreign;
    private long bytesRead;
    private long bytesCached;

    /** How a scan uses the column cache. Footers are kept in any case. */
    public enum CacheUse {
        /** Neither looks in the cache nor adds to it. */
        OFF,
        /** Takes what is resident and adds nothing, so that a scan too big for the cache evicts nothing. */
        READ,
        FILL
    }

    public ReadContext(ChunkStore store, MemoryAccount memory, CacheUse cacheUse) {
        this.store = store;
        this.memory = memory;
        this.buffers = memory.child();
        this.cacheUse = cacheUse;
    }

    /** The account of the scan, for buffers that belong to a stream and may outlive this context. */
    public MemoryAccount memory() {
        return memory;
    }

    /** For streams that read their files themselves. */
    public void countRead(long bytes) {
        bytesRead += bytes;
    }

    /** Stored bytes fetched from files so far, footers apart. */
    public long bytesRead() {
        return bytesRead + (foreign == null ? 0 : foreign.bytesRead);
    }

    /** Stored size of the columns found resident so far. */
    public long bytesCached() {
        return bytesCached + (foreign == null ? 0 : foreign.bytesCached);
    }

    ForeignReader foreign() {
        if (foreign == null) {
            foreign = new ForeignReader(store, cacheUse, buffers);
        }
        return foreign;
    }

    Footer footer(ChunkHandle chunk) {
        Footer footer = store.cache().findFooter(chunk.location());
        if (footer == null) {
            footer = Footer.read(file(chunk.location()));
            if (footer.rowCount() != chunk.rowCount()) {
                throw new QuernException(
                        ErrorCode.DAMAGED_DATA,
                        "chunk %s holds %d rows, but its table says %d; restore the file from a copy"
                                .formatted(chunk.location(), footer.rowCount(), chunk.rowCount()));
            }
            store.cache().addFooter(chunk.location(), footer);
        }
        return footer;
    }

    StoredColumn column(String chunk, Footer footer, int zone, Field field, Selection needed) {
        if (cacheUse == CacheUse.OFF) {
            return decode(chunk, footer, zone, field, needed);
        }
        ColumnCache.Key key = new ColumnCache.Key(chunk, zone, field.id(), field.type());
        StoredColumn resident = store.cache().find(key);
        if (resident != null) {
            bytesCached += footer.storedBytes(zone, field);
            return resident;
        } else if (cacheUse == CacheUse.READ) {
            return decode(chunk, footer, zone, field, needed);
        }
        int rows = Math.toIntExact(footer.rowCount(zone));
        return store.cache().add(key, decode(chunk, footer, zone, field, Selection.all(rows)), rows);
    }

    private StoredColumn decode(String chunk, Footer footer, int zone, Field field, Selection needed) {
        if (decoder == null) {
            decoder = new ZoneDecoder(buffers);
        }
        ParquetFile source = file(chunk);
        long before = source.bytesRead();
        StoredColumn column = decoder.decode(source, footer, zone, field, needed);
        bytesRead += source.bytesRead() - before;
        return column;
    }

    private ParquetFile file(String chunk) {
        if (file == null || !file.location().equals(chunk)) {
            closeFile();
            file = new ParquetFile(store.io(), chunk, ParquetFile.Origin.CHUNK);
        }
        return file;
    }

    private void closeFile() {
        if (file != null) {
            file.close();
        }
    }

    @Override
    public void close() {
        decoder = null;
        if (foreign != null) {
            foreign.close();
        }
        buffers.close();
        closeFile();
    }
}
