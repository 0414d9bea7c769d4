package dev.quern.table;

import dev.quern.file.DaemonThreads;
import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.ChunkSchema;
import dev.quern.parquet.ColumnKeeper;
import dev.quern.parquet.EncodedZone;
import dev.quern.parquet.ZoneEncoder;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Turns batches into encoded zones. While one zone fills, the one before is encoded in the background. One thread at a
 * time.
 */
final class ZonePipeline implements AutoCloseable {
    private static final long MAX_ZONE_BYTES = 32 << 20;

    /** One thread fills the zones, and cannot keep more encoders busy. */
    private static final int MAX_THREADS = 6;

    private final MemoryAccount memory;
    private final ChunkSchema schema;
    private final long chunkLimit;
    private final ZoneEncoder encoder;
    private final ExecutorService executor;
    private ZoneBuffer filling;
    private ZoneBuffer spare;
    private CompletableFuture<?> encoding = CompletableFuture.completedFuture(null);

    /**
     * How large a zone may be.
     *
     * @param zoneBytes of its plain values
     * @param chunkBytes of a file that holds it alone
     */
    record Limits(int zoneRows, long zoneBytes, long chunkBytes) {}

    ZonePipeline(
            List<Field> fields,
            ChunkSchema schema,
            Limits limits,
            ColumnKeeper keeper,
            MemoryAccount parent,
            int threads) {
        int workers = Math.max(1, Math.min(threads, MAX_THREADS));
        long zoneBytes = Math.min(MAX_ZONE_BYTES, limits.zoneBytes);
        this.memory = parent.child();
        this.schema = schema;
        chunkLimit = limits.chunkBytes;
        encoder = new ZoneEncoder(schema, keeper, memory, workers);
        filling = new ZoneBuffer(fields, limits.zoneRows, zoneBytes, memory);
        spare = new ZoneBuffer(fields, limits.zoneRows, zoneBytes, memory);
        executor = Executors.newFixedThreadPool(workers, new DaemonThreads("quern-writer"));
    }

    /** Copies rows from {@code first} up to {@code end}, and returns how many: none only if it is time to {@link #encode}. */
    int append(Batch batch, int first, int end) {
        return filling.append(batch, first, end);
    }

    boolean hasRows() {
        return filling.rowCount() > 0;
    }

    /** Starts on the rows so far, once those before are done. Each zone's bytes stay reserved until it is {@link #release}d. */
    CompletableFuture<List<EncodedZone>> encode() {
        await(encoding);
        ZoneBuffer full = filling;
        filling = spare;
        spare = full;
        filling.clear();
        CompletableFuture<List<EncodedZone>> zones = encode(full.vectors(), full.rowCount());
        encoding = zones;
        return zones;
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

    /** From any thread. */
    void release(EncodedZone zone) {
        memory.release(zone.bytes());
    }

    /** The encoders' threads, for work that follows theirs. */
    Executor executor() {
        return executor;
    }

    List<byte[]> sketches() {
        return encoder.sketches();
    }

    static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw QuernException.from(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** Waits, whether or not the work fails. */
    static void settle(CompletableFuture<?> work) {
        work.handle((result, failure) -> true).join();
    }

    @Override
    public void close() {
        settle(encoding);
        executor.shutdown();
        encoder.close();
        memory.close();
    }
}
