package dev.quern.table;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The rows that a write deletes: for each chunk, by its location, their positions in it. One thread at a time. */
public final class DeletedRows {
    private final Map<String, RoaringBitmap> byChunk = new HashMap<>();

    private String lastChunk = "";
    private @Nullable RoaringBitmap last;

    /** The same as plain data, which a task can report. */
    public record Plain(Map<String, byte[]> bitmaps) {}

    public static DeletedRows of(Plain plain) {
        DeletedRows rows = new DeletedRows();
        plain.bitmaps.forEach((chunk, bytes) -> rows.byChunk.put(chunk, GhostRows.decode(ByteBuffer.wrap(bytes))));
        return rows;
    }

    public Plain toPlain() {
        Map<String, byte[]> bitmaps = new HashMap<>();
        byChunk.forEach((chunk, positions) -> bitmaps.put(chunk, GhostRows.encode(positions)));
        return new Plain(bitmaps);
    }

    /** Returns false if the row was there already. */
    public boolean add(String chunk, long position) {
        if (last == null || !chunk.equals(lastChunk)) {
            lastChunk = chunk;
            last = bitmap(chunk);
        }
        return last.checkedAdd(Math.toIntExact(position));
    }

    public void addAll(DeletedRows other) {
        other.byChunk.forEach((chunk, positions) -> bitmap(chunk).or(positions));
    }

    /** Leaves out the rows of these chunks. */
    public void forget(Set<String> chunks) {
        byChunk.keySet().removeAll(chunks);
        last = null;
    }

    private RoaringBitmap bitmap(String chunk) {
        return byChunk.computeIfAbsent(chunk, unused -> new RoaringBitmap());
    }

    public boolean isEmpty() {
        return byChunk.isEmpty();
    }

    public long count() {
        return byChunk.values().stream()
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
    }

    /** About how much memory it holds: at most two bytes a deleted row, or one bit a row of the chunks. */
    public long byteSize() {
        return byChunk.values().stream()
                .mapToLong(RoaringBitmap::getLongSizeInBytes)
                .sum();
    }

    /** By chunk, and never empty. The caller must not change them. */
    public Map<String, RoaringBitmap> positions() {
        return Collections.unmodifiableMap(byChunk);
    }
}
