package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.Bits;
import dev.quern.vector.Codes;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.StoredColumn;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Makes what {@link ZoneDecoder} would make of a column from what its encoder has at hand, with no page to decompress.
 * A result is borrowed until the next call. One thread at a time.
 */
final class DecodedForm {
    private final ByteSink page;
    private final ColumnBuffer narrow;
    private final ColumnBuffer wide;

    DecodedForm(MemoryAccount memory) {
        page = new ByteSink(memory);
        narrow = new ColumnBuffer(memory);
        wide = new ColumnBuffer(memory);
    }

    /**
     * The entries are in their {@link StoredForm}, and only rows that are not NULL have a code.
     *
     * @param dictionary that of the column's last zone, which stays the same vector if it can
     */
    StoredColumn ofCodes(
            ParquetColumn column,
            FlatVector entries,
            long[] codes,
            long @Nullable [] validity,
            int rows,
            Dictionary dictionary) {
        page.resize(0);
        StoredForm.writePlain(column, entries, 0, entries.size(), page);
        dictionary.read(column, new ByteCursor(page.room(0), 0, page.size()), entries.size(), validity != null);
        int[] spread = wide.start(rows).ints();
        for (int row = 0, next = 0; row < rows; row++) {
            int present = validity == null ? 1 : Bits.bit(validity, row);
            spread[row] = present == 0 ? entries.size() : (int) codes[next];
            next += present;
        }
        Codes narrowed =
                narrow.start(rows).codes(Widths.ofCodes(dictionary.entries().size() - 1));
        NarrowCodes.copy(spread, rows, narrowed, 0);
        return new StoredColumn.Coded(narrowed, dictionary.entries());
    }

    StoredColumn ofValues(ParquetColumn column, FlatVector values) {
        int rows = values.size();
        if (values instanceof LongVector longs) {
            return narrow.narrowed(longs, wide.start(rows).ints());
        } else if (column.stored() == Type.FLOAT) {
            double[] rounded = wide.start(rows).doubles();
            for (int row = 0; row < rows; row++) {
                rounded[row] = (float) ((DoubleVector) values).values()[row];
            }
            return new StoredColumn.Plain(new DoubleVector(rounded, values.validity(), rows));
        }
        return new StoredColumn.Plain(values);
    }
}
