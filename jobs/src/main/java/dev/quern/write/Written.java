package dev.quern.write;

import dev.quern.table.DeletedRows;
import dev.quern.table.WrittenChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a job or one of its tasks has written, and the old rows that it deletes, as plain data.
 *
 * @param updated how many of the written rows take the place of a deleted one
 * @param repeated one of the old rows that more than one row deleted, if there are any
 */
public record Written(
        List<WrittenChunk> chunks,
        DeletedRows.Plain deleted,
        long updated,
        @Nullable Row repeated) {
    /** A row of a stored chunk. */
    public record Row(String chunk, long position) {}

    /** Of all the tasks of a job, which come in row order. */
    public static Written together(List<Written> parts) {
        List<WrittenChunk> chunks = new ArrayList<>();
        DeletedRows deleted = new DeletedRows();
        long updated = 0;
        Row repeated = null;
        for (Written part : parts) {
            DeletedRows more = DeletedRows.of(part.deleted);
            if (repeated == null) {
                repeated = part.repeated == null ? shared(deleted, more) : part.repeated;
            }
            chunks.addAll(part.chunks);
            deleted.addAll(more);
            updated += part.updated;
        }
        return new Written(chunks, deleted.toPlain(), updated, repeated);
    }

    private static @Nullable Row shared(DeletedRows first, DeletedRows second) {
        for (Map.Entry<String, RoaringBitmap> chunk : second.positions().entrySet()) {
            RoaringBitmap known = first.positions().get(chunk.getKey());
            if (known != null && RoaringBitmap.intersects(known, chunk.getValue())) {
                return new Row(
                        chunk.getKey(),
                        RoaringBitmap.and(known, chunk.getValue()).first());
            }
        }
        return null;
    }

    public long rowCount() {
        return WrittenChunk.rowsIn(chunks);
    }
}
