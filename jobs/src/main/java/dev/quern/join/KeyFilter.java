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
import dev.quern.vector.LongBuilder;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a broadcast, for a scan to test: an exact bitmap if they are longs in a narrow range, else a Bloom
 * filter. It never rejects a key that is there, and always rejects NULL. Immutable.
 */
public final class KeyFilter {
    private static final int BLOOM_BITS_PER_KEY = 16;
    private static final long MAX_BITS = 1L << 30;
    /** A bitmap this small beats a Bloom filter, however few keys it holds. */
    private static final long SMALL_BITMAP_BITS = 1L << 23;

    /** Up to eight times that size, so does one with a key in so many bits. */
    private static final int SPARSEST_BITMAP = 1 << 16;

    private static final int FEW_KEYS = 1 << 14;

    private final long keyCount;
    /** Absent unless the keys are longs. */
    private final @Nullable LongRange range;
    /** The range again if {@code bits} is a bitmap over it, and absent if it is a Bloom filter. */
    private final @Nullable LongRange exact;

    private final long[] bits;

    /** A few longs that are too far apart for a bitmap, in order; otherwise absent. */
    private final long @Nullable [] few;
    /** Of keys that are not longs; NULL if there are none. */
    private Value least = Value.NULL;

    private Value greatest = Value.NULL;

    public KeyFilter(List<Batch> build, long rows, int column, DataType type, MemoryAccount memory) {
        this.keyCount = rows;
        this.range = type.physical() == PhysicalType.LONG ? LongRange.of(build, column) : null;
        long maxBits = Math.min(MAX_BITS, Long.highestOneBit(memory.limit() / 4));
        long bloomBits = Math.min(maxBits, Long.highestOneBit(keyCount * BLOOM_BITS_PER_KEY + Long.SIZE) * 2);
        long bitmapLimit = Math.max(
                Math.min(
                        Math.max(SMALL_BITMAP_BITS, Math.min(8 * SMALL_BITMAP_BITS, SPARSEST_BITMAP * keyCount)),
                        memory.limit() / 8),
                Math.min(maxBits, 4 * bloomBits));
        this.exact = range != null && range.width() <= bitmapLimit ? range : null;
        this.bits = memory.grow(new long[0], Bits.words((int) (exact != null ? exact.width() + 1 : bloomBits)));
        this.few = range != null && exact == null && rows <= FEW_KEYS ? sortedKeys(build, column) : null;
        Tester tester = new Tester();
        for (Batch batch : build) {
            FlatVector keys = tester.flattened.flatten(batch.column(column));
            tester.add(keys);
            if (range == null) {
                widenExtremes(keys);
            }
        }
    }

    private static long[] sortedKeys(List<Batch> build, int column) {
        LongBuilder keys = new LongBuilder(MemoryAccount.UNTRACKED);
        build.forEach(batch -> keys.append(batch.column(column)));
        LongVector all = (LongVector) keys.build();
        return IntStream.range(0, all.size())
                .filter(row -> !all.isNull(row))
                .mapToLong(row -> all.values()[row])
                .sorted()
                .toArray();
    }

    private void widenExtremes(FlatVector keys) {
        int low = -1;
        int high = -1;
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                low = low < 0 || keys.compare(row, keys, low) < 0 ? row : low;
                high = high < 0 || keys.compare(row, keys, high) > 0 ? row : high;
            }
        }
        if (low >= 0) {
            least = least.isNull() || isAbove(least, keys.value(low)) ? keys.value(low) : least;
            greatest = greatest.isNull() || isAbove(keys.value(high), greatest) ? keys.value(high) : greatest;
        }
    }

    /** The least and greatest key, if the keys are longs. */
    public @Nullable LongRange range() {
        return range;
    }

    /** Whether a column within these bounds can hold one of the keys. */
    public boolean mayOverlap(ColumnBounds bounds) {
        if (keyCount == 0 || !bounds.mayHaveValues()) {
            return false;
        } else if (range == null) {
            return !isAbove(bounds.lower(), greatest) && !isAbove(least, bounds.upper());
        }
        long low = Math.max(range.low(), bounds.lower() instanceof Value.OfLong v ? v.value() : Long.MIN_VALUE);
        long high = Math.min(range.high(), bounds.upper() instanceof Value.OfLong v ? v.value() : Long.MAX_VALUE);
        if (few != null && low <= high) {
            int found = Arrays.binarySearch(few, low);
            return found >= 0 || few[-found - 1] <= high;
        }
        return low <= high && (exact == null || nextKey(low - exact.low()) <= high - exact.low());
    }

    private static boolean isAbove(Value left, Value right) {
        return !left.isNull() && !right.isNull() && Value.compare(left, right) > 0;
    }

    /** The first offset from {@code offset} on that holds a key, or {@link Long#MAX_VALUE}. */
    private long nextKey(long offset) {
        int index = (int) (offset >>> 6);
        long word = bits[index] & (-1L << offset);
        while (word == 0 && ++index < bits.length) {
            word = bits[index];
        }
        return word == 0 ? Long.MAX_VALUE : (long) index * Long.SIZE + Long.numberOfTrailingZeros(word);
    }

    public boolean isExact() {
        return exact != null;
    }

    /** Of an exact filter: hands over each key from {@code low} to {@code high}, in order. */
    public void forEachKey(long low, long high, LongConsumer action) {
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

    public Tester tester() {
        return new Tester();
    }

    /** One thread's way to test keys. */
    public final class Tester {
        private final VectorScratch flattened = new VectorScratch();
        private final VectorScratch scratch = new VectorScratch();
        private final KeyHasher hasher = new KeyHasher();

        private Tester() {}

        private void add(FlatVector keys) {
            if (exact != null) {
                int[] offsets = offsets(exact, keys);
                for (int row = 0; row < keys.size(); row++) {
                    Bits.set(bits, offsets[row]);
                }
                Bits.clear(bits, (int) exact.width());
                return;
            }
            long[] hashes = hasher.hash(new FlatVector[] {keys}, keys.size());
            for (int row = 0; row < keys.size(); row++) {
                bits[bloomWord(hashes[row])] |= bloomMask(hashes[row]);
            }
        }

        /** Writes the rows whose key may be there, and returns how many. */
        public int select(Vector column, int[] rows) {
            FlatVector keys = flattened.flatten(column);
            int kept = 0;
            if (exact != null) {
                int[] offsets = offsets(exact, keys);
                for (int row = 0; row < keys.size(); row++) {
                    rows[kept] = row;
                    kept += Bits.bit(bits, offsets[row]);
                }
                return kept;
            }
            long[] hashes = hasher.hash(new FlatVector[] {keys}, keys.size());
            long[] validity = keys.validity();
            for (int row = 0; row < keys.size(); row++) {
                long absent = bloomMask(hashes[row]) & ~bits[bloomWord(hashes[row])];
                rows[kept] = row;
                kept += (int) (~(absent | -absent) >>> 63) & (validity == null ? 1 : Bits.bit(validity, row));
            }
            return kept;
        }

        private int[] offsets(LongRange within, FlatVector keys) {
            int[] offsets = scratch.codes(keys.size());
            within.offsets((LongVector) keys, offsets);
            return offsets;
        }

        private int bloomWord(long hash) {
            return (int) (hash >>> 32) & (bits.length - 1);
        }

        /** Three bits of one word, so that a test costs one cache miss. */
        private static long bloomMask(long hash) {
            return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
        }
    }
}
