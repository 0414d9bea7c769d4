package dev.quern.table;

import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.ChunkSchema;
import dev.quern.parquet.ColumnKeeper;
import dev.quern.parquet.EncodedZone;
import dev.quern.parquet.ParquetWriter;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Writes batches, in order, as one Parquet file of any size that belongs to no table. While one zone fills, the one before
 * is encoded in the background. The caller opens and closes the stream. One thread at a time.
 */
public final class SingleFileWriter implements AutoCloseable {
    /** Two buffers, their room to grow and the encoders must leave most of the memory to the query. */
    private static final int ZONES_PER_ACCOUNT = 24;

    private final ZonePipeline zones;
    private final ParquetWriter file;
    private CompletableFuture<List<EncodedZone>> unwritten = CompletableFuture.completedFuture(List.of());

    public SingleFileWriter(List<Field> fields, OutputStream stream, MemoryAccount memory, int threads) {
        ChunkSchema schema = new ChunkSchema(fields, List.of());
        ZonePipeline.Limits limits =
                new ZonePipeline.Limits(Zone.DEFAULT_ROWS, memory.limit() / ZONES_PER_ACCOUNT, Long.MAX_VALUE);
        file = new ParquetWriter(schema, stream);
        zones = new ZonePipeline(fields, schema, limits, ColumnKeeper.NONE, memory, threads);
    }

    /** Copies the rows. */
    public void append(Batch batch) throws IOException {
        for (int row = 0; row < batch.rowCount(); ) {
            int count = zones.append(batch, row, batch.rowCount());
            if (count == 0) {
                flush();
            }
            row += count;
        }
    }

    public void finish() throws IOException {
        if (zones.hasRows()) {
            flush();
        }
        write(unwritten);
        file.finish();
    }

    private void flush() throws IOException {
        CompletableFuture<List<EncodedZone>> earlier = unwritten;
        unwritten = zones.encode();
        write(earlier);
    }

    private void write(CompletableFuture<List<EncodedZone>> encoding) throws IOException {
        for (EncodedZone zone : ZonePipeline.await(encoding)) {
            file.append(zone);
            zones.release(zone);
        }
    }

    @Override
    public void close() {
        zones.close();
    }
}
