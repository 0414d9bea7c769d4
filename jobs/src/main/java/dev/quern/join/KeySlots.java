package dev.quern.join;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Step;
import dev.quern.shuffle.KeyTable;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Bits;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each key of a join's build side a slot: its offset in a narrow range, its rank in a sparse one, or else its place or number in a hash table. */
sealed interface KeySlots permits KeySlots.ByOffset, KeySlots.ByRank, KeySlots.ByHash, WordSlots {
    /** The number of slots, which is also the slot of every key that matches nothing. */
    int size();

    /** A function for one thread, which writes the slot of each row of key columns. */
    BiConsumer<Batch, int[]> finder();

    /** Also writes the slot of each built row. */
    static KeySlots of(List<Step.Join.Key> columns, BuildKeys keys, long probes, MemoryAccount memory) {
        boolean rejectsNulls = columns.stream().noneMatch(Step.Join.Key::nullsMatch);
        List<PhysicalType> types = keys.types.stream().map(DataType::physical).toList();
        KeyWords packing = null;
        if (rejectsNulls && types.equals(List.of(PhysicalType.BYTES))) {
            packing = KeyWords.ofText(keys.batches);
        } else if (rejectsNulls && Set.copyOf(types).equals(Set.of(PhysicalType.LONG))) {
            List<LongRange> ranges = IntStream.range(0, types.size())
                    .mapToObj(column -> LongRange.of(keys.batches, column))
                    .toList();
            KeySlots direct = ranges.size() == 1 ? direct(ranges.get(0), keys, probes, memory) : null;
            if (direct != null) {
                keys.placeTogether(direct::finder);
                return direct;
            }
            packing = KeyWords.ofLongs(ranges);
        }
        KeySlots words = packing == null ? null : WordSlots.of(packing, keys, memory);
        return words != null ? words : ByHash.of(columns, keys, memory);
    }

    /** Null if the range is too wide. An array must pay for being cleared: it is well filled, or many rows probe it. */
    private static @Nullable KeySlots direct(LongRange range, BuildKeys keys, long probes, MemoryAccount memory) {
        long forOffsets = Math.max(2L * keys.rows(), Math.min(1 << 21, probes / 4));
        long forRanks = Math.max(256L * keys.rows(), Math.min(1 << 23, probes));
        if (range.width() <= Math.min(forOffsets, Math.min(1 << 30, memory.limit() / 32))) {
            return new ByOffset(range);
        }
        return range.width() <= Math.min(forRanks, Math.min(1 << 30, memory.limit() / 4))
                ? ByRank.of(range, keys.batches, memory)
                : null;
    }

    /** The rows of flat key columns that have no NULL where it matches nothing. */
    static Selection canMatch(List<Step.Join.Key> keys, Batch flat, VectorScratch scratch) {
        long[] present = null;
        for (int i = 0; i < keys.size(); i++) {
            long[] validity = ((FlatVector) flat.column(i)).validity();
            if (validity != null && !keys.get(i).nullsMatch()) {
                present = present == null ? validity.clone() : present;
                for (int word = 0; word < Bits.words(flat.rowCount()); word++) {
                    present[word] &= validity[word];
                }
            }
        }
        int[] rows = scratch.starts(flat.rowCount());
        return present == null
                ? Selection.all(flat.rowCount())
                : Selection.of(rows, Bits.list(present, flat.rowCount(), rows));
    }

    record ByOffset(LongRange range) implements KeySlots {
        @Override
        public int size() {
            return (int) range.width();
        }

        @Override
        public BiConsumer<Batch, int[]> finder() {
            VectorScratch scratch = new VectorScratch();
            return (keys, slots) -> range.offsets((LongVector) scratch.flatten(keys.column(0)), slots);
        }
    }

    /** Each word holds a bit for each of 32 values and, above those, the number of keys before them. */
    record ByRank(LongRange range, long[] words, int size) implements KeySlots {
        static ByRank of(LongRange range, List<Batch> build, MemoryAccount memory) {
            int width = (int) range.width();
            long[] words = memory.grow(new long[0], (width >>> 5) + 1);
            VectorScratch scratch = new VectorScratch();
            VectorScratch flattened = new VectorScratch();
            for (Batch batch : build) {
                int[] offsets = scratch.codes(batch.rowCount());
                range.offsets((LongVector) flattened.flatten(batch.column(0)), offsets);
                for (int row = 0; row < batch.rowCount(); row++) {
                    words[offsets[row] >>> 5] |= 1L << (offsets[row] & 31);
                }
            }
            words[width >>> 5] &= ~(1L << (width & 31));
            long keys = 0;
            for (int i = 0; i < words.length; i++) {
                long bits = words[i];
                words[i] = keys << 32 | bits;
                keys += Long.bitCount(bits);
            }
            return new ByRank(range, words, (int) keys);
        }

        @Override
        public BiConsumer<Batch, int[]> finder() {
            VectorScratch scratch = new VectorScratch();
            return (keys, slots) -> {
                range.offsets((LongVector) scratch.flatten(keys.column(0)), slots);
                rank(slots, keys.rowCount());
            };
        }

        private void rank(int[] offsets, int count) {
            for (int row = 0; row < count; row++) {
                int offset = offsets[row];
                long word = words[offset >>> 5];
                int rank = (int) (word >>> 32) + Integer.bitCount((int) word & ~(-1 << offset));
                offsets[row] = size ^ ((size ^ rank) & -(((int) word >>> offset) & 1));
            }
        }
    }

    record ByHash(KeyTable table) implements KeySlots {
        /** More rows may well have few keys, for which a table of their size would be a waste. */
        private static final int MOST_EXPECTED = 1 << 20;

        private static final int UNMATCHABLE = -1;

        /** Keys with a NULL that matches nothing stay out of the table, so probes need no test for them. */
        static ByHash of(List<Step.Join.Key> columns, BuildKeys keys, MemoryAccount memory) {
            KeyTable table = new KeyTable(keys.types, memory);
            table.expect(Math.min(keys.rows(), MOST_EXPECTED));
            KeyTable.Cursor cursor = table.cursor();
            VectorScratch scratch = new VectorScratch();
            BatchScratch flattened = new BatchScratch();
            BatchScratch matchable = new BatchScratch();
            keys.place((batch, slots) -> {
                Batch flat = Batch.of(batch.rowCount(), flattened.flatten(batch));
                Selection rows = canMatch(columns, flat, scratch);
                int[] numbers = scratch.codes(rows.count());
                cursor.findOrAdd(rows.rows() == null ? flat : matchable.take(flat, rows), numbers);
                Arrays.fill(slots, 0, batch.rowCount(), UNMATCHABLE);
                for (int i = 0; i < rows.count(); i++) {
                    slots[rows.row(i)] = numbers[i];
                }
            });
            int[] slots = keys.slotOfRow;
            for (int row = 0; row < slots.length; row++) {
                slots[row] = slots[row] == UNMATCHABLE ? table.size() : slots[row];
            }
            return new ByHash(table);
        }

        @Override
        public int size() {
            return table.size();
        }

        @Override
        public BiConsumer<Batch, int[]> finder() {
            return table.cursor()::find;
        }
    }
}
