package dev.quern.scan;

import static java.util.Objects.requireNonNull;

import dev.quern.join.KeyFilter;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Codes;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The outcome of a condition for every value in a column's range, worked out by the first thread that needs it. */
final class ValueTable {
    /** A byte for each of more values would miss the processor's caches more than a bit costs to extract. */
    private static final int MAX_UNPACKED_KEYS = 1 << 20;

    private final LongRange domain;
    private final Supplier<@Nullable Outcomes> filler;
    private boolean tried;
    private @Nullable Outcomes outcomes;

    private interface Outcomes {
        int pick(RowPicker picker, Codes offsets, int shift, Selection selection, int[] out);

        static Outcomes of(byte[] table) {
            return (picker, offsets, shift, selection, out) -> picker.byTable(offsets, table, shift, selection, out);
        }
    }

    /** The filler returns null if there can be no table. */
    private ValueTable(LongRange domain, Supplier<@Nullable Outcomes> filler) {
        this.domain = domain;
        this.filler = filler;
    }

    static ValueTable ofKeys(LongRange domain, KeyFilter keys, MemoryAccount memory) {
        return new ValueTable(domain, () -> {
            if (size(domain) <= MAX_UNPACKED_KEYS) {
                byte[] table = memory.grow(new byte[0], RowPicker.tableLength(size(domain)));
                keys.forEachKey(domain.low(), domain.high(), key -> table[(int) (key - domain.low())] = 1);
                return Outcomes.of(table);
            }
            int[] bits = memory.grow(new int[0], RowPicker.tableLength(size(domain) / Integer.SIZE + 1));
            keys.forEachKey(domain.low(), domain.high(), key -> {
                int offset = (int) (key - domain.low());
                bits[offset >>> 5] |= 1 << offset;
            });
            return (picker, offsets, shift, selection, out) -> picker.byBitmap(offsets, bits, shift, selection, out);
        });
    }

    static ValueTable evaluating(
            LongRange domain, Supplier<RowTest> tests, int fieldCount, int field, MemoryAccount memory) {
        return new ValueTable(domain, () -> {
            byte[] table = memory.grow(new byte[0], RowPicker.tableLength(size(domain)));
            return evaluate(domain, new EntryTest(tests.get(), fieldCount, field), table) ? Outcomes.of(table) : null;
        });
    }

    private static boolean evaluate(LongRange domain, EntryTest test, byte[] table) {
        byte[] nullPasses = {0};
        if (!test.mark(ConstantVector.of(PhysicalType.LONG, Value.NULL, 1).single(), nullPasses, 0)
                || nullPasses[0] != 0) {
            return false;
        }
        long[] values = new long[Math.min(size(domain), Batch.DEFAULT_ROWS)];
        for (int first = 0; first < size(domain); first += values.length) {
            long firstValue = domain.low() + first;
            Arrays.setAll(values, i -> firstValue + i);
            if (!test.mark(new LongVector(values, null, Math.min(values.length, size(domain) - first)), table, first)) {
                return false;
            }
        }
        return true;
    }

    private static int size(LongRange domain) {
        return (int) (domain.high() - domain.low()) + 1;
    }

    /** Whether there is a table that covers every offset of the column. */
    synchronized boolean covers(StoredColumn.Offsets column) {
        if (column.base() < domain.low()
                || column.base() > domain.high()
                || column.maxOffset() > domain.high() - column.base()) {
            return false;
        }
        if (!tried) {
            tried = true;
            outcomes = filler.get();
        }
        return outcomes != null;
    }

    /** For a column that it {@link #covers}. */
    int pick(RowPicker picker, StoredColumn.Offsets column, Selection selection, int[] out) {
        Outcomes table = requireNonNull(outcomes);
        int shift = (int) (column.base() - domain.low());
        return picker.withoutNulls(column, () -> table.pick(picker, column.offsets(), shift, selection, out));
    }
}
