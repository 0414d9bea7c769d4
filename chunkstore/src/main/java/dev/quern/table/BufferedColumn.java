package dev.quern.table;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import org.jspecify.annotations.Nullable;

/** One column of a zone that is being filled. Rows that come as codes stay codes for as long as their dictionaries are small. */
final class BufferedColumn {
    private static final int MAX_ENTRIES = 1 << 14;
    private static final int MAX_DICTIONARY_BYTES = 1 << 17;

    private final Field field;
    private final MemoryAccount memory;
    private final VectorBuilder values;

    /** The dictionaries of the rows so far, one after another. */
    private final VectorBuilder entries;

    private final VectorScratch taken;
    private final VectorScratch flattened;
    private int[] codes = {};
    private int codedRows;
    private @Nullable FlatVector dictionary;

    /** The scratch spaces may be shared with other columns. */
    BufferedColumn(Field field, MemoryAccount memory, VectorScratch taken, VectorScratch flattened) {
        this.field = field;
        this.memory = memory;
        this.values = VectorBuilder.of(field.type().physical(), memory);
        this.entries = VectorBuilder.of(field.type().physical(), memory);
        this.taken = taken;
        this.flattened = flattened;
    }

    /** What a run of rows takes as plain values. */
    long bytesOf(Vector column, Selection run) {
        if (column instanceof DictionaryVector coded && coded.dictionary() instanceof BytesVector texts) {
            long bytes = 2L * Integer.BYTES * run.count();
            for (int row = run.from(); row < run.from() + run.count(); row++) {
                int code = coded.codes()[row];
                bytes += texts.isNull(code) ? 0 : texts.lengths()[code];
            }
            return bytes;
        }
        return switch (column.physical()) {
            case LONG, DOUBLE -> (long) run.count() * Long.BYTES;
            case INT128 -> 2L * run.count() * Long.BYTES;
            case BYTES -> flat(column, run).byteSize();
        };
    }

    /** It makes room for so many more rows in all. */
    void append(Vector column, Selection run, int expected) {
        if (values.size() == 0 && column instanceof DictionaryVector coded && admit(coded.dictionary())) {
            appendCodes(coded, run, expected);
            return;
        }
        for (int first = 0; first < codedRows; first += Batch.DEFAULT_ROWS) {
            values.append(flat(build(), Selection.all(codedRows).slice(first, Batch.DEFAULT_ROWS)));
        }
        codedRows = 0;
        values.expect(expected, 0);
        values.append(checked(flat(column, run)));
    }

    @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
    private boolean admit(FlatVector next) {
        if (next == dictionary) {
            return true;
        } else if (entries.size() + next.size() > MAX_ENTRIES
                || (!field.nullable() && next.validity() != null)
                || entries.build().byteSize() + next.byteSize() > MAX_DICTIONARY_BYTES) {
            return false;
        }
        entries.append(next);
        dictionary = next;
        return true;
    }

    private void appendCodes(DictionaryVector coded, Selection run, int expected) {
        int count = run.count();
        if (codes.length < codedRows + count) {
            codes = memory.grow(codes, codedRows + Math.max(codedRows + count, expected));
        }
        int firstEntry = entries.size() - coded.dictionary().size();
        System.arraycopy(coded.codes(), run.from(), codes, codedRows, count);
        for (int row = codedRows; firstEntry > 0 && row < codedRows + count; row++) {
            codes[row] += firstEntry;
        }
        codedRows += count;
    }

    private FlatVector flat(Vector column, Selection run) {
        return flattened.flatten(run.count() == column.size() ? column : taken.take(column, run));
    }

    private FlatVector checked(FlatVector rows) {
        for (int row = 0; !field.nullable() && rows.validity() != null && row < rows.size(); row++) {
            if (rows.isNull(row)) {
                throw new QuernException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "column \"%s\" is NOT NULL, but a row has no value for it".formatted(field.name()));
            }
        }
        return rows;
    }

    /** Valid until it is cleared. */
    Vector build() {
        return codedRows > 0 ? new DictionaryVector(codes, entries.build(), codedRows) : values.build();
    }

    void clear() {
        values.clear();
        entries.clear();
        codedRows = 0;
        dictionary = null;
    }
}
