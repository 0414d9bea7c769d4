package dev.quern.table;

import dev.quern.file.DiskWork;
import dev.quern.file.DurableFileIO;
import dev.quern.parquet.ChunkSchema;
import dev.quern.parquet.ColumnStatistics;
import dev.quern.parquet.EncodedZone;
import dev.quern.parquet.ParquetWriter;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import dev.quern.type.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The files of one write. Each takes zones until the next would make it too large, or is of another partition. One thread at a time. */
final class ChunkFiles {
    /** Columns times zones. Without a limit, rows that compress to nothing would make a footer too large to hold. */
    private static final int MAX_FOOTER_ENTRIES = 1 << 14;

    private final DurableFileIO io;
    private final WriteTarget target;
    private final ChunkSchema schema;
    private final KeptColumns kept;

    /** Several tasks may write to one target. */
    private final UUID writerId = UUID.randomUUID();

    private final List<String> created = new ArrayList<>();
    private final List<WrittenChunk> complete = new ArrayList<>();
    private @Nullable OpenChunk open;
    private long openBytes;

    /** Closing a chunk waits for the disk, which must not hold up the next one. */
    private CompletableFuture<?> closing = CompletableFuture.completedFuture(null);

    private record OpenChunk(String location, OutputStream stream, ParquetWriter writer, List<Value> partition) {}

    ChunkFiles(DurableFileIO io, WriteTarget target, ChunkSchema schema, KeptColumns kept) {
        this.io = io;
        this.target = target;
        this.schema = schema;
        this.kept = kept;
    }

    void append(EncodedZone zone, List<Value> partition) {
        long added = schema.addedBytes(zone);
        if (open != null
                && (!partition.equals(open.partition)
                        || openBytes + added > target.maxChunkBytes()
                        || open.writer.zoneCount() * Math.max(1, target.fields().size()) >= MAX_FOOTER_ENTRIES)) {
            finishChunk(open);
        }
        if (open == null) {
            open = startChunk(partition);
        }
        kept.place(zone, open.location, open.writer.zoneCount());
        try {
            open.writer.append(zone);
        } catch (IOException e) {
            throw unwritable(open, e);
        }
        openBytes += added;
    }

    List<WrittenChunk> finish() {
        if (open != null) {
            finishChunk(open);
        }
        ZonePipeline.await(closing);
        return List.copyOf(complete);
    }

    private OpenChunk startChunk(List<Value> partition) {
        String location =
                target.folder() + "/" + target.filePrefix() + "-" + writerId + "-" + created.size() + ".parquet";
        // Noted first, since a creation that fails may still leave the file.
        created.add(location);
        OutputStream stream = io.createChunk(location, target.replicas());
        openBytes = schema.emptyFileBytes();
        return new OpenChunk(location, stream, new ParquetWriter(schema, stream), partition);
    }

    private void finishChunk(OpenChunk chunk) {
        ParquetWriter writer = chunk.writer;
        List<WrittenChunk.Column> columns = new ArrayList<>();
        for (ColumnStatistics column : writer.statistics()) {
            columns.add(new WrittenChunk.Column(
                    target.fields().get(columns.size()).id(),
                    column.storedBytes(),
                    column.nullCount(),
                    column.nanCount(),
                    column.bounds().lower(),
                    column.bounds().upper()));
        }
        try {
            long bytes = writer.finish();
            ZonePipeline.await(closing);
            closing = CompletableFuture.runAsync(() -> close(chunk), DiskWork.THREADS);
            complete.add(new WrittenChunk(
                    chunk.location, bytes, writer.rowCount(), writer.zoneOffsets(), columns, chunk.partition));
            open = null;
        } catch (IOException e) {
            throw unwritable(chunk, e);
        }
    }

    private static void close(OpenChunk chunk) {
        try {
            chunk.stream.close();
        } catch (IOException e) {
            throw unwritable(chunk, e);
        }
    }

    private static QuernException unwritable(OpenChunk chunk, IOException cause) {
        return new QuernException(
                ErrorCode.IO_ERROR, "cannot write " + chunk.location + ": " + Reasons.of(cause), cause);
    }

    /** Removes every file that it can. The failure that led here matters more than any met on the way. */
    void delete() {
        ZonePipeline.settle(closing);
        try {
            if (open != null) {
                open.stream.close();
            }
        } catch (IOException unflushed) {
            // Its bytes are about to be deleted.
        }
        for (String location : created) {
            try {
                io.deleteFile(location);
            } catch (UncheckedIOException undeletable) {
                // No snapshot names it, and its prefix marks it as left over.
            }
        }
    }
}
