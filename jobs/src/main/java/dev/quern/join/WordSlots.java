package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.vector.Batch;
import dev.quern.vector.Bits;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorScratch;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A hash table of keys made of longs whose ranges together fit one word. A key's slot is its place in the table. */
final class WordSlots implements KeySlots {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int MAX_ROWS = 1 << 27;

    private final List<LongRange> ranges;

    /** Zero is a free place, and also the word of a key that can match nothing. */
    private final long[] words;

    private final int shift;

    private WordSlots(List<LongRange> ranges, int rows, MemoryAccount memory) {
        this.ranges = ranges;
        // A sparse table saves mispredicted branches, for as long as it costs no cache misses.
        int places = Math.max(rows + rows / 2, Math.min(8 * Math.min(rows, 1 << 15), 1 << 15)) + 2;
        this.words = memory.grow(new long[0], Integer.highestOneBit(places) * 2);
        this.shift = Long.numberOfLeadingZeros(words.length - 1);
    }

    /** Null if the keys do not fit. */
    static @Nullable WordSlots of(List<LongRange> ranges, List<Batch> keys, int rows, MemoryAccount memory) {
        BigInteger combinations = ranges.stream()
                .map(range -> BigInteger.valueOf(range.high())
                        .subtract(BigInteger.valueOf(range.low()))
                        .add(BigInteger.ONE))
                .reduce(BigInteger.ONE, BigInteger::multiply);
        if (rows > MAX_ROWS || ranges.contains(LongRange.EMPTY) || combinations.bitLength() > Long.SIZE) {
            return null;
        }
        WordSlots slots = new WordSlots(ranges, rows, memory);
        Finder finder = slots.new Finder();
        keys.forEach(finder::add);
        return slots;
    }

    @Override
    public int size() {
        return words.length;
    }

    @Override
    public BiConsumer<Batch, int[]> finder() {
        return new Finder()::find;
    }

    private final class Finder {
        private final VectorScratch flattened = new VectorScratch();
        private final VectorScratch scratch = new VectorScratch();
        private final VectorScratch firsts = new VectorScratch();

        void add(Batch keys) {
            long[] packed = pack(keys);
            int[] places = scratch.codes(keys.rowCount());
            fetch(packed, keys.rowCount(), places);
            for (int row = 0; row < keys.rowCount(); row++) {
                if (packed[row] != 0) {
                    words[walk(packed[row], places[row])] = packed[row];
                }
            }
        }

        void find(Batch keys, int[] slots) {
            long[] packed = pack(keys);
            long[] first = fetch(packed, keys.rowCount(), slots);
            for (int row = 0; row < keys.rowCount(); row++) {
                long word = packed[row];
                if (word == 0 || first[row] == 0) {
                    slots[row] = words.length;
                } else if (first[row] != word) {
                    int place = walk(word, slots[row]);
                    slots[row] = words[place] == 0 ? words.length : place;
                }
            }
        }

        /** Writes each word's first place, and returns what is there. Without branches, so that the cache misses overlap. */
        private long[] fetch(long[] packed, int count, int[] places) {
            long[] first = firsts.longs(count);
            for (int row = 0; row < count; row++) {
                long mixed = packed[row] * GOLDEN_RATIO;
                places[row] = (int) (((mixed ^ (mixed >>> 32)) * GOLDEN_RATIO) >>> shift);
            }
            for (int row = 0; row < count; row++) {
                first[row] = words[places[row]];
            }
            return first;
        }

        private int walk(long word, int start) {
            int place = start;
            while (words[place] != word && words[place] != 0) {
                place = (place + 1) & (words.length - 1);
            }
            return place;
        }

        private long[] pack(Batch keys) {
            int count = keys.rowCount();
            long[] packed = scratch.longs(count);
            long[] inside = scratch.highs(count);
            Arrays.fill(packed, 0, count, 0);
            Arrays.fill(inside, 0, count, -1);
            for (int i = 0; i < ranges.size(); i++) {
                LongVector column = (LongVector) flattened.flatten(keys.column(i));
                long[] values = column.values();
                long low = ranges.get(i).low();
                long last = ranges.get(i).high() - low;
                for (int row = 0; row < count; row++) {
                    long offset = values[row] - low;
                    // The borrow of last - offset, as unsigned numbers.
                    inside[row] &= ~(((~last & offset) | (~(last ^ offset) & (last - offset))) >> 63);
                    packed[row] = packed[row] * (last + 1) + offset;
                }
                long[] validity = column.validity();
                for (int row = 0; validity != null && row < count; row++) {
                    inside[row] &= -Bits.bit(validity, row);
                }
            }
            for (int row = 0; row < count; row++) {
                packed[row] = (packed[row] + 1) & inside[row];
            }
            return packed;
        }
    }
}
