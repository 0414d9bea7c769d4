package dev.quern.iceberg;

import dev.quern.table.ChunkSplit;
import dev.quern.table.DeletedRows;
import dev.quern.table.GhostRows;
import dev.quern.table.TableSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.roaringbitmap.RoaringBitmap;

/**
 * The old rows that a write takes away: single ones, and whole chunks. Whether it still may is judged by comparing the
 * snapshot that it began from with the latest, so none of those between them need be kept.
 */
final class Removals {
    private final IcebergTable table;
    private final GhostRows ghosts;
    private final DeletedRows deleted = new DeletedRows();

    /** Chunks of the first snapshot, by location. */
    private final Map<String, ChunkSplit> replaced = new HashMap<>();

    private Set<ChunkPartition> partitions = Set.of();

    /** What a commit changes in the manifests, besides adding chunks. */
    record Files(List<DataFile> oldChunks, List<DeleteFile> oldVectors, List<DeleteFile> newVectors) {}

    Removals(IcebergTable table) {
        this.table = table;
        this.ghosts = table.storage().chunks().ghosts();
    }

    void delete(DeletedRows rows) {
        rows.positions().forEach((location, positions) -> {
            ChunkSplit chunk = table.snapshot().chunk(location);
            if (chunk == null || Integer.toUnsignedLong(positions.last()) >= chunk.rowCount()) {
                throw new IllegalArgumentException(
                        "%s has no row %d in %s".formatted(table.name(), positions.last(), location));
            }
        });
        deleted.addAll(rows);
    }

    void replace(Collection<ChunkSplit> chunks) {
        chunks.forEach(chunk -> replaced.put(chunk.entry().location(), chunk));
    }

    /** All that these partitions hold, which must not change before the commit. */
    void replacePartitions(Set<ChunkPartition> whole) {
        partitions = whole;
        replace(table.snapshot().splits().stream().filter(this::isInPartitions).toList());
    }

    private boolean isInPartitions(ChunkSplit chunk) {
        return partitions.contains((ChunkPartition) chunk.partition());
    }

    boolean deletesRows() {
        return !deleted.isEmpty();
    }

    boolean isEmpty() {
        return deleted.isEmpty() && replaced.isEmpty() && partitions.isEmpty();
    }

    /** These chunks of the first snapshot, with the deleted rows as ghosts. */
    TableSnapshot after(Stream<ChunkSplit> chunks) {
        return table.snapshot()
                .only(chunks.map(chunk -> {
                            RoaringBitmap positions =
                                    deleted.positions().get(chunk.entry().location());
                            return positions == null
                                    ? chunk
                                    : chunk.with(ghosts.with(chunk.handle().ghosts(), positions));
                        })
                        .filter(chunk -> chunk.liveRows() > 0)
                        .toList());
    }

    /** The single rows. */
    DeletedRows deleted() {
        return deleted;
    }

    Set<String> replaced() {
        return replaced.keySet();
    }

    /** Writes the new vectors among the draft's files, or fails with WRITE_CONFLICT. */
    Files draft(IcebergSnapshot latest, Draft draft) throws IOException {
        Effect effect = effectOn(latest);
        return new Files(
                effect.dropped.stream()
                        .map(chunk -> ChunkMetrics.toDataFile(chunk.entry(), draft.current()))
                        .toList(),
                Stream.concat(effect.dropped.stream(), effect.marked.keySet().stream())
                        .flatMap(chunk -> latest.vector(chunk).stream())
                        .toList(),
                DeletionVectors.write(effect.marked, draft, ghosts));
    }

    /** The chunks that go, and all the ghost rows of those that gain some. */
    record Effect(List<ChunkSplit> dropped, Map<ChunkSplit, RoaringBitmap> marked) {}

    /** Fails with WRITE_CONFLICT. */
    Effect effectOn(IcebergSnapshot latest) {
        List<ChunkSplit> dropped = replacedIn(latest);
        Map<ChunkSplit, RoaringBitmap> marked = new LinkedHashMap<>();
        deleted.positions().forEach((location, positions) -> {
            if (replaced.containsKey(location)) {
                return;
            }
            ChunkSplit chunk = latest.chunk(location);
            if (chunk == null) {
                throw table.conflict("had some of these rows moved or removed by others");
            }
            RoaringBitmap before = ghosts.positions(chunk.handle().ghosts());
            if (RoaringBitmap.intersects(before, positions)) {
                throw table.conflict("had some of these rows changed by others");
            }
            RoaringBitmap all = RoaringBitmap.or(before, positions);
            if (!chunk.isDelta() && all.getLongCardinality() == chunk.rowCount()) {
                dropped.add(chunk);
            } else {
                marked.put(chunk, all);
            }
        });
        return new Effect(dropped, marked);
    }

    /** A chunk's ghosts only grow, so the same count means the same rows. */
    private List<ChunkSplit> replacedIn(IcebergSnapshot latest) {
        String changed = partitions.isEmpty()
                ? "had some of these chunks changed by others"
                : "had one of these partitions changed by others";
        List<ChunkSplit> chunks = new ArrayList<>();
        replaced.forEach((location, planned) -> {
            ChunkSplit chunk = latest.chunk(location);
            if (chunk == null || chunk.ghostRows() != planned.ghostRows()) {
                throw table.conflict(changed);
            }
            chunks.add(chunk);
        });
        if (!partitions.isEmpty()
                && latest.splits().stream()
                        .anyMatch(chunk -> isInPartitions(chunk)
                                && !replaced.containsKey(chunk.entry().location()))) {
            throw table.conflict(changed);
        }
        return chunks;
    }
}
