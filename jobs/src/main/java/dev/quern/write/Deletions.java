package dev.quern.write;

import static java.util.Objects.requireNonNull;

import dev.quern.function.ChunkTags;
import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Output;
import dev.quern.table.DeletedRows;
import dev.quern.table.WrittenChunk;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the last columns off the rows of a write that changes a table, and collects the old rows that they name. */
final class Deletions {
    /** Measuring the bitmaps takes time for each chunk, so it is done only after this many rows. */
    private static final int ROWS_BETWEEN_RESERVES = 1 << 20;

    private final Map<Long, String> chunks;
    private final MemoryAccount memory;
    private final DeletedRows deleted = new DeletedRows();
    private final BatchScratch flat = new BatchScratch();
    private final BatchScratch kept = new BatchScratch();
    private final VectorScratch selection = new VectorScratch();
    private long updated;
    private Written.@Nullable Row repeated;
    private long unmeasuredRows;
    private long reservedBytes;

    Deletions(List<String> oldChunks, MemoryAccount memory) {
        this.chunks = ChunkTags.index(oldChunks);
        this.memory = memory;
    }

    /** The rows that are to be written, valid until the next call. */
    Batch split(Batch batch) {
        int width = batch.columns().size() - Output.Write.CHANGE_COLUMNS;
        long[] tags = longs(batch, width).values();
        LongVector positions = longs(batch, width + 1);
        long[] written = longs(batch, width + 2).values();
        int[] rows = selection.codes(batch.rowCount());
        int count = 0;
        String chunk = null;
        long tag = 0;
        for (int row = 0; row < batch.rowCount(); row++) {
            rows[count] = row;
            count += (int) written[row];
            if (positions.isNull(row)) {
                continue;
            } else if (chunk == null || tags[row] != tag) {
                tag = tags[row];
                chunk = requireNonNull(chunks.get(tag));
            }
            updated += written[row];
            if (!deleted.add(chunk, positions.values()[row]) && repeated == null) {
                repeated = new Written.Row(chunk, positions.values()[row]);
            }
        }
        reserve(batch.rowCount());
        Batch values = new Batch(batch.columns().subList(0, width), batch.rowCount());
        return count == batch.rowCount() ? values : kept.take(values, Selection.of(rows, count));
    }

    private LongVector longs(Batch batch, int column) {
        return (LongVector) flat.column(column).flatten(batch.column(column));
    }

    private void reserve(int rows) {
        unmeasuredRows += rows;
        if (unmeasuredRows >= ROWS_BETWEEN_RESERVES) {
            long more = Math.max(0, deleted.byteSize() - reservedBytes);
            memory.reserve(more);
            reservedBytes += more;
            unmeasuredRows = 0;
        }
    }

    /** Whether the job has named a row twice although it writes some, so that all it does will be thrown away. */
    boolean isInVain() {
        return repeated != null && updated > 0;
    }

    Written beside(List<WrittenChunk> newChunks) {
        return new Written(newChunks, deleted.toPlain(), updated, repeated);
    }
}
