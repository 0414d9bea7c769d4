package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.LongVector;
import java.io.IOException;

/** Steps through the entries of a column inside a list or map: each has two levels, and a value if it is defined. */
final class LeafCursor {
    private static final int MAX_ENTRIES = 1024;
    private static final int BUFFER_BYTES = 1 << 20;

    private final ColumnReader reader;
    private final ColumnBuffer buffer;
    private final byte[] repetitions = new byte[MAX_ENTRIES + LittleEndian.PADDING];
    private final byte[] definitions = new byte[MAX_ENTRIES + LittleEndian.PADDING];
    private final int[] codes = new int[MAX_ENTRIES + ColumnBuffer.SLACK];
    private FlatVector values = LongVector.of();
    private boolean coded;
    private int entries;
    private int entry;
    private int value;

    LeafCursor(ColumnReader reader, MemoryAccount memory) {
        this.reader = reader;
        this.buffer = new ColumnBuffer(memory);
    }

    DataType type() {
        return reader.column().type();
    }

    /** That of the next entry, or 0 after the last, as if a row began there. */
    int repetition() throws IOException {
        return entry < entries || fill() ? repetitions[entry] : 0;
    }

    int definition() throws IOException {
        require(entry < entries || fill(), "its pages hold fewer rows than its row group");
        return definitions[entry];
    }

    /** Passes an entry that has no value. */
    void skip() throws IOException {
        require(definition() < reader.column().definition(), "the fields of a list disagree");
        entry++;
    }

    /** Passes an entry that has a value, and returns its row in {@link #values}. */
    int take() throws IOException {
        require(definition() == reader.column().definition(), "the fields of a list disagree");
        entry++;
        return coded ? codes[value++] : value++;
    }

    FlatVector values() {
        return values;
    }

    private boolean fill() throws IOException {
        if (!reader.hasMore()) {
            return false;
        }
        entries = Math.min(reader.available(), Math.max(1, Math.min(MAX_ENTRIES, BUFFER_BYTES / reader.bytesPerRow())));
        DataPage page = reader.take(entries);
        int present = page.readLevels(repetitions, definitions, entries);
        entry = 0;
        value = 0;
        coded = reader.isCoded();
        if (present > 0 && coded) {
            System.arraycopy(page.checkedCodes(present), 0, codes, 0, present);
            values = reader.dictionary().entries();
        } else if (present > 0) {
            page.readPresent(buffer.start(present), 0, present);
            values = buffer.vector(type().physical());
            ValueChecks.check(type(), values);
        }
        return true;
    }
}
