package dev.quern.window;

import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.Bits;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.List;

/** The rows from which a function may take its first argument, numbered from 0: all, or under IGNORE NULLS those with a value. */
final class Candidates {
    /** Stands for the row of a result that there is none for. */
    static final long NONE = -1;

    private final boolean ignoreNulls;
    private final int column;
    private final HeldRows.Reader values;
    private final HeldRows countsBefore;
    private final HeldRows rows;
    private final VectorScratch counts = new VectorScratch();
    private final VectorScratch scratch = new VectorScratch();

    Candidates(boolean ignoreNulls, CallInput input) {
        this.ignoreNulls = ignoreNulls;
        column = input.arguments().get(0);
        values = input.rows().reader(column);
        countsBefore = new HeldRows(List.of(DataType.BIGINT), input.context());
        rows = new HeldRows(List.of(DataType.BIGINT), input.context());
    }

    void append(Batch input) {
        if (!ignoreNulls) {
            return;
        }
        Vector argument = input.column(column);
        long[] before = counts.longs(input.rowCount());
        long[] present = scratch.longs(input.rowCount());
        int count = 0;
        for (int row = 0; row < input.rowCount(); row++) {
            before[row] = rows.size() + count;
            present[count] = countsBefore.size() + row;
            count += argument.isNull(row) ? 0 : 1;
        }
        countsBefore.append(Batch.of(input.rowCount(), new LongVector(before, null, input.rowCount())));
        rows.append(Batch.of(count, new LongVector(present, null, count)));
    }

    /** How many lie before a row, which is also the number of the next. */
    long before(long row) {
        if (!ignoreNulls) {
            return row;
        }
        return row < countsBefore.size() ? countsBefore.number(row) : rows.size();
    }

    long row(long candidate) {
        return ignoreNulls ? rows.number(candidate) : candidate;
    }

    /** The argument at a chosen row for each row of the slice, and NULL for {@link #NONE}. It overwrites the choices. */
    FlatVector fetch(long[] chosen, Slice slice) {
        long[] validity = scratch.validity(slice.count);
        Bits.fill(validity, slice.count);
        // Any held row will do in place of none, and the one before keeps the gather on its page.
        long previous = slice.first;
        for (int i = 0; i < slice.count; i++) {
            if (chosen[i] == NONE) {
                chosen[i] = previous;
                Bits.clear(validity, i);
            }
            previous = chosen[i];
        }
        FlatVector fetched = values.gather(chosen, slice.count);
        long[] present = fetched.validity();
        for (int word = 0; present != null && word < Bits.words(slice.count); word++) {
            validity[word] &= present[word];
        }
        return fetched.withValidity(Bits.count(validity, slice.count) == slice.count ? null : validity);
    }

    void discardBefore(long row) {
        if (ignoreNulls) {
            rows.discardBefore(before(row));
            countsBefore.discardBefore(row);
        }
    }

    void clear() {
        rows.clear();
        countsBefore.clear();
    }
}
