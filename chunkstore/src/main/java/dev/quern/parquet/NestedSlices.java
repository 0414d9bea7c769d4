package dev.quern.parquet;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesBuilder;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import java.util.List;

/** Runs of rows of a list or map column, whose pages do not say how many rows they hold, so none can be passed over. */
final class NestedSlices implements AutoCloseable {
    private final MemoryAccount memory;
    private final RowGroupReader reader;
    private final BytesBuilder texts;
    private Batch batch = Batch.of(0);
    private int taken;

    NestedSlices(ParquetFile file, Footer footer, int group, Field field, MemoryAccount parent) {
        this.memory = parent.child();
        this.reader = new RowGroupReader(file, footer, group, List.of(field), parent);
        this.texts = new BytesBuilder(memory);
    }

    /** The result is borrowed until the next call. */
    FlatVector read(long skipped, int rows) {
        texts.clear();
        for (long left = skipped; left > 0; ) {
            left -= next(left).count();
        }
        while (texts.size() < rows) {
            Selection run = next(rows - texts.size());
            texts.append(batch.column(0), run);
        }
        return texts.build();
    }

    private Selection next(long most) {
        if (taken == batch.rowCount()) {
            batch = requireNonNull(reader.next());
            taken = 0;
        }
        Selection run = new Selection(null, taken, (int) Math.min(most, batch.rowCount() - taken));
        taken += run.count();
        return run;
    }

    @Override
    public void close() {
        reader.close();
        memory.close();
    }
}
