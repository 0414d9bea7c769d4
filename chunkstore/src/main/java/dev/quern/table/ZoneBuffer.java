package dev.quern.table;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;

/** The rows of one zone, gathered from batches until it has enough rows or bytes. One thread at a time. */
final class ZoneBuffer {
    private final List<Field> fields;
    private final int maxRows;
    private final long maxBytes;
    private final MemoryAccount memory;
    private final BufferedColumn[] columns;
    private final VectorScratch taken = new VectorScratch();
    private final VectorScratch flattened = new VectorScratch();
    private int rows;
    private long bytes;

    ZoneBuffer(List<Field> fields, int maxRows, long maxBytes, MemoryAccount parent) {
        this.fields = fields;
        this.maxRows = maxRows;
        this.maxBytes = maxBytes;
        this.memory = parent.child();
        this.columns = new BufferedColumn[fields.size()];
        renewColumns();
    }

    int rowCount() {
        return rows;
    }

    /** Copies rows of the batch from {@code first} up to {@code end}, and returns how many: none only if the zone is full. */
    int append(Batch batch, int first, int end) {
        int count = Math.min(Batch.DEFAULT_ROWS, Math.min(end - first, maxRows - rows));
        for (; count > 0; count /= 2) {
            Selection slice = new Selection(null, first, count);
            long added = bytesOf(batch, slice);
            if (bytes + added <= maxBytes || (rows == 0 && count == 1)) {
                // Past a few batches, one step to full size is cheaper than doubling.
                int expected = rows < 2 * Batch.DEFAULT_ROWS
                        ? 0
                        : (int) Math.min(maxRows, maxBytes * rows / Math.max(1, bytes)) - rows;
                for (int column = 0; column < columns.length; column++) {
                    columns[column].append(batch.column(column), slice, expected);
                }
                rows += count;
                bytes += added;
                break;
            }
        }
        return count;
    }

    private long bytesOf(Batch batch, Selection slice) {
        long total = 0;
        for (int column = 0; column < columns.length; column++) {
            total += columns[column].bytesOf(batch.column(column), slice);
        }
        return total;
    }

    /** Valid until the buffer is cleared. */
    List<Vector> vectors() {
        return Arrays.stream(columns).map(BufferedColumn::build).toList();
    }

    void clear() {
        rows = 0;
        bytes = 0;
        // Long values that move from column to column would otherwise leave every builder large.
        if (memory.held() > 2 * maxBytes) {
            renewColumns();
        }
        for (BufferedColumn column : columns) {
            column.clear();
        }
    }

    private void renewColumns() {
        memory.close();
        Arrays.setAll(columns, column -> new BufferedColumn(fields.get(column), memory, taken, flattened));
    }
}
