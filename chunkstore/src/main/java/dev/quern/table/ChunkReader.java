package dev.quern.table;

import dev.quern.cache.ColumnCache;
import dev.quern.file.ByteRange;
import dev.quern.file.Reads;
import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.Footer;
import dev.quern.parquet.PageBounds;
import dev.quern.parquet.PageIndexes;
import dev.quern.parquet.ParquetFile;
import dev.quern.parquet.ZoneDecoder;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's open chunk and decoder, and its way to the cache. */
final class ChunkReader implements AutoCloseable {
    private final ChunkStore store;
    private final ReadContext.CacheUse cacheUse;
    private final MemoryAccount memory;
    private final Reads reads;
    private @Nullable ZoneDecoder decoder;
    private @Nullable ParquetFile file;

    ChunkReader(ChunkStore store, ReadContext.CacheUse cacheUse, MemoryAccount memory, Reads reads) {
        this.store = store;
        this.cacheUse = cacheUse;
        this.memory = memory;
        this.reads = reads;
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

    StoredColumn column(ChunkRows.RowGroup zone, Field field, Selection needed) {
        Footer footer = zone.footer();
        StoredColumn resident = resident(zone, field);
        if (resident != null) {
            reads.countCached(footer.storedBytes(zone.group(), field), footer.rawBytes(zone.group(), field));
            return resident;
        }
        Selection decoded = decodedRows(zone, needed);
        StoredColumn column = decoder()
                .decode(file(zone.location()), footer, zone.group(), field, decoded, pagePlaces(zone, field, decoded));
        return fills(zone, needed) ? store.cache().add(key(zone, field), column, zone.rowCount()) : column;
    }

    List<ByteRange> ranges(ChunkRows.RowGroup zone, Field field, Selection needed) {
        Selection decoded = decodedRows(zone, needed);
        return resident(zone, field) != null
                ? List.of()
                : ZoneDecoder.ranges(
                        file(zone.location()),
                        zone.footer(),
                        zone.group(),
                        field,
                        decoded,
                        pagePlaces(zone, field, decoded));
    }

    /** A column becomes resident only as a whole. */
    private Selection decodedRows(Zone zone, Selection needed) {
        return fills(zone, needed) ? Selection.all(zone.rowCount()) : needed;
    }

    private boolean fills(Zone zone, Selection needed) {
        return cacheUse == ReadContext.CacheUse.FILL
                || (cacheUse == ReadContext.CacheUse.KEEP && ZoneDecoder.needsEveryPage(needed, zone.rowCount()));
    }

    /** Null unless the rows are so few that some page may have none of them. */
    private @Nullable PageIndexes pagePlaces(ChunkRows.RowGroup zone, Field field, Selection needed) {
        int column = zone.footer().columnOf(field);
        return column < 0 || ZoneDecoder.needsEveryPage(needed, zone.rowCount()) ? null : indexes(zone, column, field);
    }

    @Nullable
    FlatVector dictionary(ChunkRows.RowGroup zone, Field field) {
        if (!zone.footer().hasDictionary(zone.group(), zone.footer().columnOf(field))) {
            return null;
        }
        StoredColumn resident = resident(zone, field);
        if (resident != null) {
            return resident instanceof StoredColumn.Coded coded ? coded.dictionary() : null;
        }
        return decoder().dictionary(file(zone.location()), zone.footer(), zone.group(), field);
    }

    @Nullable
    PageBounds pages(ChunkRows.RowGroup zone, Field field) {
        int column = zone.footer().columnOf(field);
        return zone.footer().hasPageBounds(zone.group(), column)
                ? indexes(zone, column, field).bounds(file(zone.location()), zone.group())
                : null;
    }

    boolean mayHold(ChunkRows.RowGroup zone, Field field, List<Value> values) {
        int column = zone.footer().columnOf(field);
        return !zone.footer().hasBloomFilter(zone.group(), column)
                || indexes(zone, column, field).mayHold(file(zone.location()), zone.group(), values);
    }

    private PageIndexes indexes(ChunkRows.RowGroup zone, int column, Field field) {
        return store.cache().pageIndexes(zone.location(), zone.footer(), column, field.type());
    }

    private @Nullable StoredColumn resident(ChunkRows.RowGroup zone, Field field) {
        return cacheUse == ReadContext.CacheUse.OFF ? null : store.cache().find(key(zone, field));
    }

    static ColumnCache.Key key(ChunkRows.RowGroup zone, Field field) {
        return key(zone.location(), zone.group(), field);
    }

    static ColumnCache.Key key(String chunk, long zone, Field field) {
        return new ColumnCache.Key(chunk, zone, field.id(), field.type());
    }

    private ZoneDecoder decoder() {
        if (decoder == null) {
            decoder = new ZoneDecoder(memory);
        }
        return decoder;
    }

    private ParquetFile file(String chunk) {
        if (file == null || !file.location().equals(chunk)) {
            close();
            file = new ParquetFile(store.io(), chunk, ParquetFile.Origin.CHUNK).readThrough(reads);
        }
        return file;
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
