package dev.quern.join;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Bits;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a build side: an exact bitmap if they are longs in a narrow range, else a Bloom filter. It never misses a
 * key that is there, and never has NULL. Immutable.
 */
final class KeySet {
    private static final long MAX_BITS = 1L << 30;

    /** A bitmap this small beats a Bloom filter, however few keys it holds. */
    private static final long SMALL_BITMAP_BITS = 1L << 23;

    /** Up to eight times that size, so does one with a key in so many bits. */
    private static final int SPARSEST_BITMAP = 1 << 16;

    private static final int FEW_LONGS = 1 << 14;
    private static final int MAX_LISTED = 256;

    private final ColumnBounds extent;

    /** The range of the keys if {@code bits} is a bitmap over it, and absent if it is a Bloom filter. */
    private final @Nullable LongRange exact;

    private final long[] bits;

    /** The distinct keys in order, if they are few and have no bitmap. */
    private final @Nullable List<Value> few;

    /** A bitmap has a bit more than its range, which is clear. */
    KeySet(ColumnBounds extent, @Nullable LongRange exact, long[] bits, @Nullable List<Value> few) {
        this.extent = extent;
        this.exact = exact;
        this.bits = bits;
        this.few = few;
    }

    static KeySet of(List<Batch> build, long rows, int column, DataType type, MemoryAccount memory) {
        VectorScratch flattened = new VectorScratch();
        ColumnBounds extent = ColumnBounds.NO_ROWS;
        for (Batch batch : build) {
            extent = extent.union(extentOf(flattened.flatten(batch.column(column))));
        }
        boolean longs = type.physical() == PhysicalType.LONG;
        LongRange range = longs ? rangeOf(extent) : null;
        long maxBits = Math.min(MAX_BITS, Long.highestOneBit(memory.limit() / 4));
        long bloomBits = Math.min(maxBits, Bloom.bitsFor(rows));
        long small = Math.max(SMALL_BITMAP_BITS, Math.min(8 * SMALL_BITMAP_BITS, SPARSEST_BITMAP * rows));
        long bitmapLimit = Math.max(Math.min(small, memory.limit() / 8), Math.min(maxBits, 4 * bloomBits));
        LongRange exact = range != null && range.width() <= bitmapLimit ? range : null;
        long[] bits = memory.grow(new long[0], Bits.words((int) (exact != null ? exact.width() + 1 : bloomBits)));
        boolean few = exact == null && rows <= (longs ? FEW_LONGS : MAX_LISTED);
        KeySet keys = new KeySet(extent, exact, bits, few ? sorted(build, column) : null);
        Probe probe = keys.new Probe();
        build.forEach(batch -> probe.add(batch.column(column)));
        return keys;
    }

    private static List<Value> sorted(List<Batch> build, int column) {
        Set<Value> keys = new TreeSet<>(Value::compare);
        for (Batch batch : build) {
            for (int row = 0; row < batch.rowCount(); row++) {
                Value key = batch.column(column).value(row);
                if (!key.isNull()) {
                    keys.add(key);
                }
            }
        }
        return List.copyOf(keys);
    }

    /** The least and greatest of the values that are not NULL. */
    static ColumnBounds extentOf(FlatVector keys) {
        if (keys instanceof LongVector longs) {
            LongRange range = LongRange.of(longs);
            return range.width() == 0
                    ? ColumnBounds.NO_ROWS
                    : new ColumnBounds(Value.of(range.low()), Value.of(range.high()), false, true);
        }
        int low = -1;
        int high = -1;
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                low = low < 0 || keys.compare(row, keys, low) < 0 ? row : low;
                high = high < 0 || keys.compare(row, keys, high) > 0 ? row : high;
            }
        }
        return low < 0 ? ColumnBounds.NO_ROWS : new ColumnBounds(keys.value(low), keys.value(high), false, true);
    }

    /** Of bounds on longs. */
    static LongRange rangeOf(ColumnBounds bounds) {
        return bounds.mayHaveValues()
                ? new LongRange(
                        bounds.lower() instanceof Value.OfLong low ? low.value() : Long.MIN_VALUE,
                        bounds.upper() instanceof Value.OfLong high ? high.value() : Long.MAX_VALUE)
                : LongRange.EMPTY;
    }

    /** The least and greatest key, if the keys are longs. */
    @Nullable
    LongRange range() {
        return exact == null && extent.lower() instanceof Value.OfLong ? rangeOf(extent) : exact;
    }

    boolean isExact() {
        return exact != null;
    }

    @Nullable
    List<Value> listed() {
        if (exact == null) {
            return few != null && few.size() <= MAX_LISTED ? few : null;
        }
        List<Value> keys = new ArrayList<>();
        for (long offset = next(0, 0); offset < exact.width(); offset = next(offset + 1, 0)) {
            if (keys.size() == MAX_LISTED) {
                return null;
            }
            keys.add(Value.of(exact.low() + offset));
        }
        return keys;
    }

    /** Whether a column within these bounds can hold one of the keys. */
    boolean mayOverlap(ColumnBounds bounds) {
        if (!extent.mayOverlap(bounds)) {
            return false;
        } else if (exact != null) {
            LongRange range = rangeOf(bounds);
            return next(Math.max(range.low(), exact.low()) - exact.low(), 0)
                    <= Math.min(range.high(), exact.high()) - exact.low();
        } else if (bounds.lower().isNull() || bounds.upper().isNull()) {
            return true;
        } else if (few != null) {
            int found = Collections.binarySearch(few, bounds.lower(), Value::compare);
            return found >= 0 || Value.compare(few.get(-found - 1), bounds.upper()) <= 0;
        }
        return true;
    }

    /** Whether it is certain that every row of a column within these bounds holds one of the keys. */
    boolean holdsAll(ColumnBounds bounds) {
        LongRange range = rangeOf(bounds);
        return exact != null
                && !bounds.mayHaveNulls()
                && range.width() > 0
                && range.low() >= exact.low()
                && range.high() <= exact.high()
                && next(range.low() - exact.low(), -1) > range.high() - exact.low();
    }

    /** The first offset from {@code offset} on whose bit is not like those of {@code skipped}, or {@link Long#MAX_VALUE}. */
    private long next(long offset, long skipped) {
        int index = (int) (offset >>> 6);
        long word = (bits[index] ^ skipped) & (-1L << offset);
        while (word == 0 && ++index < bits.length) {
            word = bits[index] ^ skipped;
        }
        return word == 0 ? Long.MAX_VALUE : (long) index * Long.SIZE + Long.numberOfTrailingZeros(word);
    }

    void forEachKey(long low, long high, LongConsumer action) {
        long origin = requireNonNull(exact).low();
        for (int index = 0; index < bits.length; index++) {
            for (long word = bits[index]; word != 0; word &= word - 1) {
                long key = origin + (long) index * Long.SIZE + Long.numberOfTrailingZeros(word);
                if (key >= low && key <= high) {
                    action.accept(key);
                }
            }
        }
    }

    /** Selects at least the rows that hold a key. */
    KeyFilter.Tester present() {
        Probe probe = new Probe();
        return exact == null ? probe::byBloom : (column, rows) -> probe.byBitmap(column, 0, rows);
    }

    /** Selects at least the rows that hold none, which for a Bloom filter must be all. */
    KeyFilter.Tester absent() {
        Probe probe = new Probe();
        return exact != null
                ? (column, rows) -> probe.byBitmap(column, 1, rows)
                : (column, rows) -> {
                    for (int row = 0; row < column.size(); row++) {
                        rows[row] = row;
                    }
                    return column.size();
                };
    }

    /** One thread's scratch space. */
    private final class Probe {
        private final VectorScratch flattened = new VectorScratch();
        private final VectorScratch scratch = new VectorScratch();
        private final KeyHasher hasher = new KeyHasher();

        void add(Vector column) {
            if (exact == null) {
                Bloom.add(
                        bits, hasher.hash(new FlatVector[] {flattened.flatten(column)}, column.size()), column.size());
                return;
            }
            int[] offsets = offsets(column);
            for (int row = 0; row < column.size(); row++) {
                Bits.set(bits, offsets[row]);
            }
            Bits.clear(bits, (int) exact.width());
        }

        int byBitmap(Vector column, int unwanted, int[] rows) {
            int[] offsets = offsets(column);
            int count = column.size();
            int kept = 0;
            for (int row = 0; row < count; row++) {
                rows[kept] = row;
                kept += Bits.bit(bits, offsets[row]) ^ unwanted;
            }
            return kept;
        }

        int byBloom(Vector column, int[] rows) {
            FlatVector keys = flattened.flatten(column);
            return Bloom.select(
                    bits, hasher.hash(new FlatVector[] {keys}, keys.size()), keys.validity(), keys.size(), rows);
        }

        private int[] offsets(Vector column) {
            int[] offsets = scratch.codes(column.size());
            requireNonNull(exact).offsets((LongVector) flattened.flatten(column), offsets);
            return offsets;
        }
    }
}
