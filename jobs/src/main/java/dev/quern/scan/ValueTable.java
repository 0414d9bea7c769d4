package dev.quern.scan;

import dev.quern.join.KeyFilter;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.StoredColumn;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The outcome of a condition for every value in a column's range, worked out by the first thread that needs it. */
final class ValueTable {
    /** A byte for each of more values would not stay in the processor's own cache. */
    private static final int MAX_UNPACKED_KEYS = 1 << 18;

    /** Whether an outcome is a bit rather than a byte. */
    final boolean packed;

    private final LongRange domain;
    private final Predicate<byte[]> filler;
    private final MemoryAccount memory;
    private boolean tried;
    private byte @Nullable [] outcomes;

    /** The filler sets the entries that pass to 1, and returns false if the table must not be used. */
    private ValueTable(LongRange domain, boolean packed, Predicate<byte[]> filler, MemoryAccount memory) {
        this.packed = packed;
        this.domain = domain;
        this.filler = filler;
        this.memory = memory;
    }

    static ValueTable ofKeys(LongRange domain, KeyFilter keys, MemoryAccount memory) {
        boolean packed = size(domain) > MAX_UNPACKED_KEYS;
        int shift = packed ? 3 : 0;
        return new ValueTable(
                domain,
                packed,
                table -> {
                    keys.forEachKey(domain.low(), domain.high(), key -> {
                        int offset = (int) (key - domain.low());
                        table[offset >>> shift] |= (byte) (1 << (packed ? offset & 7 : 0));
                    });
                    return true;
                },
                memory);
    }

    static ValueTable evaluating(
            LongRange domain, Supplier<RowTest> tests, int fieldCount, int field, MemoryAccount memory) {
        return new ValueTable(
                domain, false, table -> evaluate(domain, new EntryTest(tests.get(), fieldCount, field), table), memory);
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

    /** The table, if it covers every offset of the column. Its entry for an offset lies {@link #shift} further on. */
    synchronized byte @Nullable [] covering(StoredColumn.Offsets column) {
        if (column.base() < domain.low()
                || column.base() > domain.high()
                || column.maxOffset() > domain.high() - column.base()) {
            return null;
        }
        if (!tried) {
            tried = true;
            byte[] table = memory.grow(
                    new byte[0], RowPicker.tableLength(packed ? size(domain) / Byte.SIZE + 1 : size(domain)));
            outcomes = filler.test(table) ? table : null;
        }
        return outcomes;
    }

    int shift(StoredColumn.Offsets column) {
        return (int) (column.base() - domain.low());
    }
}
