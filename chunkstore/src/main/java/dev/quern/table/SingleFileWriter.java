package dev.quern.table;

import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.ChunkSchema;
import dev.quern.parquet.EncodedZone;
import dev.quern.parquet.ParquetWriter;
import dev.quern.parquet.ZoneEncoder;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches, in order, as one Parquet file of any size that belongs to no table. While one zone fills, the one before
 * is encoded in the background. The caller opens and closes the stream. One thread at a time.
 */
public final class SingleFileWriter implements AutoCloseable {
    private static final long MAX_ZONE_BYTES = 32 << 20;

    /** Two buffers, their room to grow and the encoders must leave most of the memory to the query. */
    private static final int ZONES_PER_ACCOUNT = 24;

    private static final int MAX_THREADS = 6;

    private final MemoryAccount memory;
    private final ZoneEncoder encoder;
    private final ParquetWriter file;
    private final ExecutorService executor;
    private ZoneBuffer filling;
    private ZoneBuffer spare;
    private @Nullable CompletableFuture<EncodedZone> encoding;

    public SingleFileWriter(List<Field> fields, OutputStream stream, MemoryAccount memory, int threads) {
        int workers = Math.max(1, Math.min(threads, MAX_THREADS));
        long zoneBytes = Math.min(MAX_ZONE_BYTES, memory.limit() / ZONES_PER_ACCOUNT);
        ChunkSchema schema = new ChunkSchema(fields, List.of());
        this.memory = memory.child();
        encoder = new ZoneEncoder(schema, this.memory, workers);
        file = new ParquetWriter(schema, stream);
        filling = new ZoneBuffer(fields, Zone.DEFAULT_ROWS, zoneBytes, this.memory);
        spare = new ZoneBuffer(fields, Zone.DEFAULT_ROWS, zoneBytes, this.memory);
        executor = Executors.newFixedThreadPool(workers, task -> {
            Thread thread = new Thread(task, "quern-export");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Copies the rows. */
    public void append(Batch batch) throws IOException {
        for (int row = 0; row < batch.rowCount(); ) {
            int count = filling.append(batch, row, batch.rowCount());
            if (count == 0) {
                flush();
            }
            row += count;
        }
    }

    public void finish() throws IOException {
        if (filling.rowCount() > 0) {
            flush();
        }
        writeEncoded();
        file.finish();
    }

    private void flush() throws IOException {
        writeEncoded();
        ZoneBuffer full = filling;
        filling = spare;
        spare = full;
        filling.clear();
        encoding = encoder.encode(full.vectors(), full.rowCount(), executor);
    }

    private void writeEncoded() throws IOException {
        if (encoding != null) {
            TableWriter.await(encoding);
            file.append(encoding.join());
            encoding = null;
        }
    }

    @Override
    public void close() {
        if (encoding != null) {
            encoding.handle((zone, failure) -> true).join();
        }
        executor.shutdown();
        memory.close();
    }
}
