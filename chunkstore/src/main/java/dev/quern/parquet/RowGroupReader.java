package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import dev.quern.vector.Codes;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a row group of any size as batches, holding at most a page of each column at a time. One thread at a time. */
public final class RowGroupReader implements AutoCloseable {
    private static final int MAX_BATCH_ROWS = 4 * Batch.DEFAULT_ROWS;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int READ_AHEAD = 1 << 14;
    private static final int PAGES_PER_ACCOUNT = 16;

    private final ParquetFile file;
    private final MemoryAccount memory;
    private final List<Column> readers = new ArrayList<>();
    private long rowsLeft;

    private sealed interface Column {
        ParquetColumn column();
    }

    private record Flat(ParquetColumn column, ColumnReader reader) implements Column {}

    private record Nested(ParquetColumn column, NestedReader reader) implements Column {}

    /** Takes over the file. The fields are some of {@link Footer#fields}. */
    public RowGroupReader(ParquetFile file, Footer footer, int group, List<Field> fields, MemoryAccount parent) {
        this.file = file;
        this.memory = parent.child();
        this.rowsLeft = footer.rowCount(group);
        // Some writers make pages of 100 MB. Streaming those is slower, so it is left for when memory is short.
        int stored = fields.stream()
                .map(field -> footer.shape(field.id() - 1))
                .mapToInt(shape -> shape.endLeaf() - shape.firstLeaf())
                .sum();
        long largestPage = parent.limit() / PAGES_PER_ACCOUNT / Math.max(1, stored);
        for (Field field : fields) {
            int index = field.id() - 1;
            ParquetColumn column = footer.column(index);
            Shape shape = footer.shape(index);
            if (shape.kind() == Shape.Kind.LEAF) {
                readers.add(new Flat(column, open(column, footer.chunk(group, index), rowsLeft, largestPage)));
                continue;
            }
            List<LeafCursor> leaves = new ArrayList<>();
            for (int leaf = shape.firstLeaf(); leaf < shape.endLeaf(); leaf++) {
                ColumnReader entries =
                        open(footer.leaf(leaf), footer.leafChunk(group, leaf), Long.MAX_VALUE, largestPage);
                leaves.add(new LeafCursor(entries, memory));
            }
            readers.add(new Nested(column, new NestedReader(shape, leaves, memory)));
        }
    }

    private ColumnReader open(ParquetColumn column, ColumnChunk chunk, long entries, long largestPage) {
        return new ColumnReader(
                file, column, chunk, entries, new PageBuffers(memory, READ_AHEAD, largestPage), new Dictionary(memory));
    }

    /** The next rows, in arrays of their own, or null after the last. */
    public @Nullable Batch next() {
        if (rowsLeft == 0) {
            return null;
        }
        int rows = batchRows();
        List<Vector> columns = new ArrayList<>();
        for (Column reader : readers) {
            try {
                columns.add(
                        reader instanceof Flat flat ? read(flat.reader, rows) : ((Nested) reader).reader.take(rows));
            } catch (IOException | RuntimeException e) {
                throw file.failure(reader.column(), e);
            }
        }
        rowsLeft -= rows;
        return new Batch(columns, rows);
    }

    /** A batch ends with any page of text, so that its size is known beforehand and its codes can stay codes. */
    private int batchRows() {
        long rows = Math.min(rowsLeft, MAX_BATCH_ROWS);
        long rowBytes = 1;
        for (Column reader : readers) {
            rowBytes += Long.BYTES;
            try {
                if (reader instanceof Nested nested) {
                    rows = Math.min(rows, nested.reader.available((int) rows));
                } else if (reader instanceof Flat flat && flat.column.type().physical() == PhysicalType.BYTES) {
                    rows = Math.min(rows, flat.reader.available());
                    rowBytes += flat.reader.bytesPerRow();
                }
            } catch (IOException | RuntimeException e) {
                throw file.failure(reader.column(), e);
            }
        }
        return (int) Math.max(1, Math.min(rows, BATCH_BYTES / rowBytes));
    }

    private static Vector read(ColumnReader reader, int rows) throws IOException {
        DataType type = reader.column().type();
        if (type.physical() == PhysicalType.BYTES && reader.isCoded()) {
            int[] codes = new int[rows];
            reader.take(rows).readCodes(new Codes.Of32(codes), 0, rows, null);
            return new DictionaryVector(codes, reader.dictionary().entries(), rows);
        }
        ColumnBuffer buffer = new ColumnBuffer(MemoryAccount.UNTRACKED).start(rows);
        for (int at = 0; at < rows; ) {
            int count = Math.min(rows - at, reader.available());
            reader.take(count).readValues(buffer, at, count);
            at += count;
        }
        FlatVector values = buffer.vector(type.physical());
        ValueChecks.check(type, values);
        return values;
    }

    @Override
    public void close() {
        readers.clear();
        rowsLeft = 0;
        memory.close();
        file.close();
    }
}
