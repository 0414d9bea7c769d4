package dev.quern.table;

import static dev.quern.table.ZonePipeline.await;

import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.ChunkSchema;
import dev.quern.parquet.EncodedZone;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Writes batches, in order, as new chunks of a table. While one zone fills, the one before is encoded and earlier ones
 * are written, in the background. One thread at a time.
 */
public final class TableWriter implements AutoCloseable {
    /** Two buffers with room to grow, the encoders and the zones that wait to be written each need about one zone. */
    private static final int ZONES_PER_ACCOUNT = 12;

    /** A smaller limit could not even hold a footer, and is taken to ask for a chunk for each zone. */
    private static final long MIN_CHUNK_BYTES = 4096;

    private final ZonePipeline zones;
    private final ChunkFiles files;
    private final PartitionRuns runs;
    private final int maxPartitions;
    private List<Value> partition = List.of();
    private int partitions;
    private CompletableFuture<?> writing = CompletableFuture.completedFuture(null);
    private CompletableFuture<?> writingBefore = writing;
    private boolean finished;

    public TableWriter(ChunkStore store, WriteTarget target, MemoryAccount memory, int threads) {
        ChunkSchema schema = new ChunkSchema(target.fields(), target.bloomFieldIds());
        ZonePipeline.Limits limits = new ZonePipeline.Limits(
                target.zoneRows(),
                memory.limit() / ZONES_PER_ACCOUNT,
                target.maxChunkBytes() < MIN_CHUNK_BYTES ? WriteTarget.MAX_CHUNK_BYTES : target.maxChunkBytes());
        maxPartitions = target.maxPartitions();
        runs = new PartitionRuns(target);
        KeptColumns kept = new KeptColumns(store.cache(), target);
        files = new ChunkFiles(store.io(), target, schema, kept);
        zones = new ZonePipeline(target.fields(), schema, limits, kept, memory, threads);
    }

    /** Copies the rows, whose columns are the target's fields. May throw what an earlier zone met. */
    public void append(Batch batch) {
        runs.start(batch);
        for (int row = 0; row < batch.rowCount(); ) {
            enter(runs.partitionOf(row));
            for (int end = runs.end(row, batch.rowCount()); row < end; ) {
                int count = zones.append(batch, row, end);
                if (count == 0) {
                    flush();
                }
                row += count;
            }
        }
    }

    private void enter(List<Value> next) {
        if (!next.equals(partition)) {
            WriteTarget.checkPartitions(++partitions, maxPartitions);
            flush();
            partition = next;
        }
    }

    /** Returns the chunks in row order, once all are durable. */
    public List<WrittenChunk> finish() {
        flush();
        await(writing);
        List<WrittenChunk> chunks = new ArrayList<>(files.finish());
        if (!chunks.isEmpty()) {
            long rows = WrittenChunk.rowsIn(chunks);
            chunks.add(chunks.remove(chunks.size() - 1).carrying(new WrittenChunk.Sketches(rows, zones.sketches())));
        }
        finished = true;
        return chunks;
    }

    private void flush() {
        if (zones.hasRows()) {
            await(writingBefore);
            CompletableFuture<List<EncodedZone>> encoding = zones.encode();
            List<Value> ofZones = partition;
            writingBefore = writing;
            writing = encoding.thenAcceptBothAsync(
                    writing, (encoded, earlier) -> write(encoded, ofZones), zones.executor());
        }
    }

    private void write(List<EncodedZone> encoded, List<Value> ofZones) {
        for (EncodedZone zone : encoded) {
            files.append(zone, ofZones);
            zones.release(zone);
        }
    }

    /** Deletes what was written, unless it was finished. */
    @Override
    public void close() {
        // The last write ends after all other work, whether or not that failed.
        ZonePipeline.settle(writing);
        zones.close();
        if (!finished) {
            files.delete();
        }
    }
}
