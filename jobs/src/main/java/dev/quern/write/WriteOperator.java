package dev.quern.write;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Operator;
import dev.quern.plan.Output;
import dev.quern.table.ChunkStore;
import dev.quern.table.DeletedRows;
import dev.quern.table.TableWriter;
import dev.quern.table.WrittenChunk;
import dev.quern.vector.Batch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes its input to chunks, in order. Closing it before it has finished deletes them. */
public final class WriteOperator implements Operator, AutoCloseable {
    private final MemoryAccount memory;
    private final @Nullable Deletions deletions;
    private final TableWriter writer;
    private List<WrittenChunk> chunks = List.of();

    public WriteOperator(Output.Write output, ChunkStore store, MemoryAccount memory, int threads) {
        List<String> oldChunks = output.oldChunks();
        this.memory = memory.child();
        this.deletions = oldChunks == null ? null : new Deletions(oldChunks, this.memory);
        this.writer = new TableWriter(store, output.target(), memory, threads);
    }

    @Override
    public boolean push(Batch batch) {
        Batch rows = deletions == null ? batch : deletions.split(batch);
        if (rows.rowCount() > 0) {
            writer.append(rows);
        }
        return deletions == null || !deletions.isInVain();
    }

    @Override
    public void finish() {
        chunks = writer.finish();
    }

    /** What it did, once it has finished. */
    public Written written() {
        return deletions == null
                ? new Written(chunks, new DeletedRows.Plain(Map.of()), 0, null)
                : deletions.beside(chunks);
    }

    @Override
    public void close() {
        try (memory) {
            writer.close();
        }
    }
}
