package dev.quern.iceberg;

import dev.quern.table.WrittenChunk;
import dev.quern.type.Field;
import dev.quern.vector.DistinctSketch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The distinct-count sketches of all the rows that a transaction has written to a table, by field id. They are kept apart
 * from the chunks because one chunk carries those of its whole write, and may be compacted without the others.
 */
record PendingSketches(Map<Integer, byte[]> byField) {
    static final PendingSketches NONE = new PendingSketches(Map.of());

    PendingSketches plus(List<WrittenChunk> chunks, List<Field> fields) {
        Map<Integer, byte[]> merged = new HashMap<>(byField);
        for (WrittenChunk chunk : chunks) {
            List<byte[]> columns = chunk.sketches().columns();
            for (int i = 0; i < columns.size(); i++) {
                merged.merge(fields.get(i).id(), columns.get(i), PendingSketches::union);
            }
        }
        return new PendingSketches(merged);
    }

    private static byte[] union(byte[] one, byte[] other) {
        DistinctSketch both = DistinctSketch.of(one);
        both.add(DistinctSketch.of(other));
        return both.toBytes();
    }

    /** The chunks, which have these fields, as if one write had made them. */
    List<WrittenChunk> carriedBy(List<WrittenChunk> chunks, List<Field> fields) {
        List<WrittenChunk> carrying = new ArrayList<>();
        chunks.forEach(chunk -> carrying.add(chunk.carrying(new WrittenChunk.Sketches(0, List.of()))));
        List<byte[]> columns = fields.stream()
                .map(field -> byField.get(field.id()))
                .filter(Objects::nonNull)
                .toList();
        if (!chunks.isEmpty() && columns.size() == fields.size()) {
            long rows = WrittenChunk.rowsIn(chunks);
            carrying.set(0, chunks.get(0).carrying(new WrittenChunk.Sketches(rows, columns)));
        }
        return carrying;
    }
}
