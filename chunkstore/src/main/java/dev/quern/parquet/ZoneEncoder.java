package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.DistinctSketch;
import dev.quern.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Encodes one zone at a time, with its columns side by side on several threads. */
public final class ZoneEncoder implements AutoCloseable {
    private final ChunkSchema schema;
    private final ColumnKeeper keeper;
    private final List<ColumnEncoder> encoders = new ArrayList<>();
    private final List<ColumnHistory> histories = new ArrayList<>();
    private long zones;

    public ZoneEncoder(ChunkSchema schema, ColumnKeeper keeper, MemoryAccount memory, int threads) {
        this.schema = schema;
        this.keeper = keeper;
        memory.reserve((long) schema.columns.size() * DistinctSketch.BYTES);
        schema.columns.forEach(column -> histories.add(new ColumnHistory(memory)));
        for (int i = 0; i < Math.min(threads, schema.columns.size()); i++) {
            encoders.add(new ColumnEncoder(memory));
        }
    }

    /** For each column, a {@link DistinctSketch} of all the zones that are complete. */
    public List<byte[]> sketches() {
        return histories.stream().map(column -> column.sketch.toBytes()).toList();
    }

    /** The vectors must stay unchanged, and no other zone may start, until the result is complete. */
    public CompletableFuture<EncodedZone> encode(List<Vector> vectors, int rows, Executor executor) {
        EncodedColumn[] columns = new EncodedColumn[vectors.size()];
        long zone = zones++;
        int[] order = largestFirst(vectors);
        AtomicInteger next = new AtomicInteger();
        CompletableFuture<?>[] workers = new CompletableFuture<?>[encoders.size()];
        for (int i = 0; i < workers.length; i++) {
            ColumnEncoder encoder = encoders.get(i);
            workers[i] = CompletableFuture.runAsync(
                    () -> {
                        for (int turn = next.getAndIncrement(); turn < order.length; turn = next.getAndIncrement()) {
                            columns[order[turn]] = encode(encoder, zone, order[turn], vectors.get(order[turn]));
                        }
                    },
                    executor);
        }
        return CompletableFuture.allOf(workers).thenApply(done -> new EncodedZone(List.of(columns), rows, zone));
    }

    /** So that no thread starts on a column of long texts when the others have nothing left to do. */
    private static int[] largestFirst(List<Vector> vectors) {
        long[] sizes = vectors.stream().mapToLong(Vector::byteSize).toArray();
        return IntStream.range(0, sizes.length)
                .boxed()
                .sorted(Comparator.comparingLong(column -> -sizes[column]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private EncodedColumn encode(ColumnEncoder encoder, long zone, int position, Vector vector) {
        ParquetColumn column = schema.columns.get(position);
        return encoder.encode(
                column,
                vector,
                histories.get(position),
                schema.bloomFieldIds.contains(column.fieldId()),
                keeper.wants(position) ? decoded -> keeper.keep(zone, position, decoded, vector.size()) : null);
    }

    /** No zone may be under way. */
    @Override
    public void close() {
        encoders.forEach(ColumnEncoder::close);
    }
}
