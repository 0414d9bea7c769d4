package dev.quern.table;

import dev.quern.cache.ColumnCache;
import dev.quern.parquet.ColumnKeeper;
import dev.quern.parquet.EncodedZone;
import dev.quern.type.Field;
import dev.quern.vector.StoredColumn;
import java.util.List;
import java.util.UUID;

/**
 * Puts the columns of a write in the cache as they are encoded, if they are there for the chunk that {@link
 * WriteTarget#residentLike} names. So changing or compacting a table leaves it as warm as it was.
 */
final class KeptColumns implements ColumnKeeper {
    private final ColumnCache cache;
    private final List<Field> fields;
    private final String model;

    /** Stands for the chunk of a zone until it has one. */
    private final String unplaced;

    KeptColumns(ColumnCache cache, WriteTarget target) {
        this.cache = cache;
        this.fields = target.fields();
        this.model = target.residentLike();
        this.unplaced = model.isEmpty() ? "" : target.filePrefix() + "-" + UUID.randomUUID();
    }

    @Override
    public boolean wants(int column) {
        return !model.isEmpty() && cache.holds(ChunkReader.key(model, 0, fields.get(column)));
    }

    @Override
    public void keep(long zone, int column, StoredColumn borrowed, int rows) {
        cache.add(ChunkReader.key(unplaced, zone, fields.get(column)), borrowed, rows);
    }

    /** The zone has become this row group of a chunk. */
    void place(EncodedZone zone, String chunk, int group) {
        if (!model.isEmpty()) {
            for (Field field : fields) {
                cache.move(ChunkReader.key(unplaced, zone.number(), field), ChunkReader.key(chunk, group, field));
            }
        }
    }
}
