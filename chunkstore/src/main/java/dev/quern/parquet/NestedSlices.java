package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesBuilder;
import dev.quern.vector.FlatVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs of rows of a list or map column, whose pages do not say how many rows they hold, so none can be passed over. */
final class NestedSlices implements AutoCloseable {
    private static final int READ_AHEAD = 1 << 14;
    private static final int PAGES_PER_ACCOUNT = 16;

    private final MemoryAccount memory;
    private final NestedReader reader;
    private final BytesBuilder texts;

    NestedSlices(ParquetFile file, Footer footer, int group, int column, MemoryAccount parent) {
        this.memory = parent.child();
        this.texts = new BytesBuilder(memory);
        Shape shape = footer.shape(column);
        // Some writers make pages of 100 MB. Streaming those is slower, so it is left for when memory is short.
        long largestPage = parent.limit() / PAGES_PER_ACCOUNT / Math.max(1, shape.endLeaf() - shape.firstLeaf());
        List<LeafCursor> leaves = new ArrayList<>();
        for (int leaf = shape.firstLeaf(); leaf < shape.endLeaf(); leaf++) {
            PageBuffers pages = new PageBuffers(memory, READ_AHEAD, largestPage);
            leaves.add(new LeafCursor(
                    new ColumnReader(
                            file,
                            footer.leaf(leaf),
                            footer.leafChunk(group, leaf),
                            Long.MAX_VALUE,
                            pages,
                            new Dictionary(memory)),
                    memory));
        }
        this.reader = new NestedReader(shape, leaves, memory);
    }

    /** The result is borrowed until the next call. */
    FlatVector read(long skipped, int rows) throws IOException {
        texts.clear();
        for (long left = skipped; left > 0; ) {
            left -= next(left).size();
        }
        while (texts.size() < rows) {
            texts.append(next(rows - texts.size()));
        }
        return texts.build();
    }

    private FlatVector next(long most) throws IOException {
        int wanted = (int) Math.min(most, Batch.DEFAULT_ROWS);
        return reader.take(Math.min(wanted, reader.available(wanted)));
    }

    @Override
    public void close() {
        memory.close();
    }
}
