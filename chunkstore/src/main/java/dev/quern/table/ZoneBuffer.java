package dev.quern.table;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;

/** The rows of one zone, gathered from batches until it has enough rows or bytes. One thread at a time. */
final class ZoneBuffer {
    private final List<Field> fields;
    private final int maxRows;
    private final long maxBytes;
    private final MemoryAccount memory;
    private final VectorBuilder[] builders;
    private final VectorScratch taken = new VectorScratch();
    private final VectorScratch flattened = new VectorScratch();
    private int rows;
    private long bytes;

    ZoneBuffer(List<Field> fields, int maxRows, long maxBytes, MemoryAccount parent) {
        this.fields = fields;
        this.maxRows = maxRows;
        this.maxBytes = maxBytes;
        this.memory = parent.child();
        this.builders = new VectorBuilder[fields.size()];
        renewBuilders();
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
                for (int column = 0; column < builders.length; column++) {
                    builders[column].append(checked(fields.get(column), flat(batch.column(column), slice)));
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
        for (Vector column : batch.columns()) {
            total += switch (column.physical()) {
                case LONG, DOUBLE -> (long) slice.count() * Long.BYTES;
                case INT128 -> 2L * slice.count() * Long.BYTES;
                case BYTES -> flat(column, slice).byteSize();
            };
        }
        return total;
    }

    private FlatVector flat(Vector column, Selection slice) {
        return flattened.flatten(slice.count() == column.size() ? column : taken.take(column, slice));
    }

    private static FlatVector checked(Field field, FlatVector values) {
        for (int row = 0; !field.nullable() && values.validity() != null && row < values.size(); row++) {
            if (values.isNull(row)) {
                throw new QuernException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "column \"%s\" is NOT NULL, but a row has no value for it".formatted(field.name()));
            }
        }
        return values;
    }

    /** Valid until the buffer is cleared. */
    List<FlatVector> vectors() {
        return Arrays.stream(builders).map(VectorBuilder::build).toList();
    }

    void clear() {
        rows = 0;
        bytes = 0;
        // Long values that move from column to column would otherwise leave every builder large.
        if (memory.held() > 2 * maxBytes) {
            renewBuilders();
        }
        for (VectorBuilder builder : builders) {
            builder.clear();
        }
    }

    private void renewBuilders() {
        memory.close();
        Arrays.setAll(
                builders, column -> VectorBuilder.of(fields.get(column).type().physical(), memory));
    }
}
