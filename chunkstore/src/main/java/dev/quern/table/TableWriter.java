package dev.quern.table;

import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.ChunkSchema;
import dev.quern.parquet.EncodedZone;
import dev.quern.parquet.ZoneEncoder;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Writes batches, in order, as new chunks of a table. While one zone fills, the one before is encoded and earlier ones
 * are written, in the background. One thread at a time.
 */
public final class TableWriter implements AutoCloseable {
    private static final long MAX_ZONE_BYTES = 32 << 20;

    /** Two buffers with room to grow, the encoders and the zones that wait to be written each need about one zone. */
    private static final int ZONES_PER_ACCOUNT = 12;

    /** One thread fills the zones, and cannot keep more encoders busy. */
    private static final int MAX_THREADS = 6;

    /** A smaller limit could not even hold a footer, and is taken to ask for a chunk for each zone. */
    private static final long MIN_CHUNK_BYTES = 4096;

    private final MemoryAccount memory;
    private final ChunkSchema schema;
    private final long chunkLimit;
    private final ZoneEncoder encoder;
    private final ChunkFiles files;
    private final ExecutorService executor;
    private final PartitionRuns runs;
    private final int maxPartitions;
    private List<Value> partition = List.of();
    private int partitions;
    private ZoneBuffer filling;
    private ZoneBuffer spare;
    private CompletableFuture<?> encoding = CompletableFuture.completedFuture(null);
    private CompletableFuture<?> writing = encoding;
    private CompletableFuture<?> writingBefore = encoding;
    private boolean finished;

    public TableWriter(ChunkStore store, WriteTarget target, MemoryAccount memory, int threads) {
        int workers = Math.max(1, Math.min(threads, MAX_THREADS));
        long zoneBytes = Math.min(MAX_ZONE_BYTES, memory.limit() / ZONES_PER_ACCOUNT);
        this.memory = memory.child();
        schema = new ChunkSchema(target.fields(), target.bloomFieldIds());
        chunkLimit = target.maxChunkBytes() < MIN_CHUNK_BYTES ? WriteTarget.MAX_CHUNK_BYTES : target.maxChunkBytes();
        encoder = new ZoneEncoder(schema, this.memory, workers);
        maxPartitions = target.maxPartitions();
        runs = new PartitionRuns(target);
        files = new ChunkFiles(store.io(), target, schema);
        filling = new ZoneBuffer(target.fields(), target.zoneRows(), zoneBytes, this.memory);
        spare = new ZoneBuffer(target.fields(), target.zoneRows(), zoneBytes, this.memory);
        executor = Executors.newFixedThreadPool(workers, task -> {
            Thread thread = new Thread(task, "quern-writer");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Copies the rows, whose columns are the target's fields. May throw what an earlier zone met. */
    public void append(Batch batch) {
        runs.start(batch);
        for (int row = 0; row < batch.rowCount(); ) {
            enter(runs.partitionOf(row));
            for (int end = runs.end(row, batch.rowCount()); row < end; ) {
                int count = filling.append(batch, row, end);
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
            if (filling.rowCount() > 0) {
                flush();
            }
            partition = next;
        }
    }

    /** Returns the chunks in row order, once all are durable. */
    public List<WrittenChunk> finish() {
        if (filling.rowCount() > 0) {
            flush();
        }
        await(writing);
        List<WrittenChunk> chunks = new ArrayList<>(files.finish());
        if (!chunks.isEmpty()) {
            long rows = chunks.stream().mapToLong(WrittenChunk::rowCount).sum();
            chunks.add(chunks.remove(chunks.size() - 1).carrying(new WrittenChunk.Sketches(rows, encoder.sketches())));
        }
        finished = true;
        return chunks;
    }

    private void flush() {
        await(encoding);
        await(writingBefore);
        ZoneBuffer full = filling;
        filling = spare;
        spare = full;
        filling.clear();
        CompletableFuture<List<EncodedZone>> zones = encode(full.vectors(), full.rowCount());
        encoding = zones;
        writingBefore = writing;
        List<Value> ofZones = partition;
        writing = zones.thenAcceptBothAsync(writing, (encoded, earlier) -> write(encoded, ofZones), executor);
    }

    /** One zone, or several if it would not fit a chunk. */
    private CompletableFuture<List<EncodedZone>> encode(List<Vector> vectors, int rows) {
        return encoder.encode(vectors, rows, executor).thenCompose(zone -> {
            long fileBytes = schema.emptyFileBytes() + schema.addedBytes(zone);
            if (fileBytes <= chunkLimit) {
                memory.reserve(zone.bytes());
                return CompletableFuture.completedFuture(List.of(zone));
            } else if (rows == 1) {
                throw new QuernException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "one row takes %d bytes to store, but a chunk holds at most %d; shorten its longest values"
                                .formatted(fileBytes, chunkLimit));
            }
            return encodePart(vectors, 0, rows / 2)
                    .thenCompose(head -> encodePart(vectors, rows / 2, rows - rows / 2)
                            .thenApply(tail ->
                                    Stream.concat(head.stream(), tail.stream()).toList()));
        });
    }

    private CompletableFuture<List<EncodedZone>> encodePart(List<Vector> vectors, int first, int rows) {
        Selection part = new Selection(null, first, rows);
        return encode(
                vectors.stream()
                        .map(vector -> new VectorScratch().take(vector, part))
                        .toList(),
                rows);
    }

    private void write(List<EncodedZone> zones, List<Value> ofZones) {
        for (EncodedZone zone : zones) {
            files.append(zone, ofZones);
            memory.release(zone.bytes());
        }
    }

    static void await(CompletableFuture<?> work) {
        try {
            work.join();
        } catch (CompletionException e) {
            throw QuernException.from(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** Deletes what was written, unless it was finished. */
    @Override
    public void close() {
        // The last write ends after all other work, whether or not that failed.
        writing.handle((result, failure) -> true).join();
        executor.shutdown();
        memory.close();
        if (!finished) {
            files.delete();
        }
    }
}
