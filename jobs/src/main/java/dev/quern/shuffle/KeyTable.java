package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Bits;
import dev.quern.vector.BytesVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.LongVector;
import dev.quern.vector.PerDictionary;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in a hash table over any columns. NULL is a key like any other.
 *
 * <p>It works a batch at a time: first every row finds a slot with its hash, then each key column is compared in one
 * loop, and the rare false matches go round again.
 */
public final class KeyTable {
    private static final int MAX_SLOTS = 1 << 30;
    /** Above this the slots no longer fit the processor's own cache. */
    private static final int PREFETCH_SLOTS = 1 << 16;

    private static final int PREFETCH_KEYS = 1 << 12;

    /** A key of more columns is usually a whole row, which seldom comes twice. */
    private static final int MAX_COPIED_COLUMNS = 4;

    private final MemoryAccount memory;
    private final VectorBuilder[] builders;
    private final FlatVector[] keys;

    /** Absent for a column that is not all short text. */
    private final @Nullable ShortTexts[] shortTexts;
    /** The high half of a key's hash above its number plus one, or zero if free. */
    private long[] slots = new long[16];

    private int size;

    /** So many of the last keys have no slot yet. */
    private int unhashed;

    public KeyTable(List<DataType> types, MemoryAccount memory) {
        this.memory = memory;
        this.builders = new VectorBuilder[types.size()];
        this.keys = new FlatVector[types.size()];
        this.shortTexts = new ShortTexts[types.size()];
        for (int i = 0; i < shortTexts.length && types.size() <= MAX_COPIED_COLUMNS; i++) {
            shortTexts[i] = types.get(i).physical() == PhysicalType.BYTES ? new ShortTexts(memory) : null;
        }
        Arrays.setAll(builders, i -> VectorBuilder.of(types.get(i).physical(), memory));
        Arrays.setAll(keys, i -> builders[i].build());
    }

    public int size() {
        return size;
    }

    /** The keys, by number. */
    public Batch keys() {
        return Batch.of(size, keys);
    }

    public Cursor cursor() {
        return new Cursor();
    }

    /** Saves growing step by step, if so many more keys are expected. */
    public void expect(int extra) {
        makeRoom(extra);
        for (VectorBuilder builder : builders) {
            builder.expect(extra, 0);
        }
    }

    /** Adds longs that are known to be new and to differ. They are hashed only if some key is added in the usual way later. */
    void appendNew(Batch batch) {
        for (int i = 0; i < builders.length; i++) {
            builders[i].append(batch.column(i));
            keys[i] = builders[i].build();
        }
        size += batch.rowCount();
        unhashed += batch.rowCount();
    }

    private void hashAppended() {
        KeyHasher hasher = new KeyHasher();
        BatchScratch scratch = new BatchScratch();
        while (unhashed > 0) {
            int first = size - unhashed;
            int count = Math.min(unhashed, Batch.DEFAULT_ROWS);
            long[] hashes =
                    hasher.hash(scratch.flatten(scratch.take(keys(), new Selection(null, first, count))), count);
            for (int i = 0; i < count; i++) {
                insert(hashes[i] >>> 32 << 32 | (first + i + 1), slots);
            }
            unhashed -= count;
        }
    }

    private static void insert(long slot, long[] table) {
        int mask = table.length - 1;
        int position = (int) (slot >>> 32) & mask;
        while (table[position] != 0) {
            position = (position + 1) & mask;
        }
        table[position] = slot;
    }

    private void makeRoom(int extra) {
        long wanted = slots.length;
        // A sparse table saves mispredicted branches, for as long as it costs no cache misses.
        while (wanted < 2L * size + 2L * extra || (wanted < 8L * size && wanted < PREFETCH_SLOTS)) {
            wanted *= 2;
        }
        if (wanted == slots.length) {
            return;
        } else if (wanted > MAX_SLOTS) {
            throw new QuernException(ErrorCode.LIMIT_EXCEEDED, "one hash table would hold over 500 million keys");
        }
        memory.reserve(wanted * Long.BYTES);
        long[] grown = new long[(int) wanted];
        // Packed first, so that whether a slot is free decides no branch.
        long[] old = slots;
        int used = 0;
        for (int i = 0; i < old.length; i++) {
            long slot = old[i];
            old[used] = slot;
            used += (int) ((slot | -slot) >>> 63);
        }
        for (int i = 0; i < used; i++) {
            insert(old[i], grown);
        }
        memory.release((long) slots.length * Long.BYTES);
        slots = grown;
    }

    /** One thread's way into the table. Many may find at once, as long as none adds. */
    public final class Cursor {
        private final KeyHasher hasher = new KeyHasher();
        private final BatchScratch flattened = new BatchScratch();
        private final VectorScratch candidates = new VectorScratch();
        private int[] positions = {};
        private int[] pending = {};
        private int[] added = {};
        private boolean[] differs = {};

        @SuppressWarnings("UnusedVariable") // Written only so that the compiler keeps the prefetching loads.
        private long prefetched;

        private Cursor() {}

        /** Writes each row's key number, or the table's size if the key is absent. */
        public void find(Batch batch, int[] numbers) {
            resolve(batch, numbers, false);
        }

        /** Writes each row's key number, adding the keys that are new. */
        public void findOrAdd(Batch batch, int[] numbers) {
            makeRoom(batch.rowCount());
            if (unhashed > 0) {
                hashAppended();
            }
            resolve(batch, numbers, true);
        }

        /** Finds or adds the entries of dictionaries, for a table of one key column. */
        PerDictionary<int[]> entryAdder(int maxEntries) {
            VectorScratch slices = new VectorScratch();
            VectorScratch results = new VectorScratch();
            return new PerDictionary<>(maxEntries, entries -> {
                int[] numbers = results.codes(entries.size());
                for (int first = 0; first < entries.size(); first += Batch.DEFAULT_ROWS) {
                    Selection slice = Selection.all(entries.size()).slice(first, Batch.DEFAULT_ROWS);
                    int[] found = slices.codes(slice.count());
                    findOrAdd(Batch.of(slice.count(), slices.takeFlat(entries, slice)), found);
                    System.arraycopy(found, 0, numbers, first, slice.count());
                }
                return numbers;
            });
        }

        private void resolve(Batch batch, int[] numbers, boolean adding) {
            int count = batch.rowCount();
            FlatVector[] columns = flattened.flatten(batch);
            long[] hashes = hasher.hash(columns, count);
            start(hashes, count);
            while (count > 0) {
                int before = size;
                count = walk(hashes, count, numbers, adding);
                if (size > before) {
                    store(columns, size - before);
                }
                count = keepFalseMatches(columns, count, numbers);
            }
        }

        private void store(FlatVector[] columns, int count) {
            for (int i = 0; i < columns.length; i++) {
                builders[i].append(columns[i], Selection.of(added, count));
                keys[i] = builders[i].build();
                ShortTexts copy = shortTexts[i];
                if (copy != null && !copy.append((BytesVector) columns[i], added, count)) {
                    shortTexts[i] = null;
                }
            }
        }

        private void start(long[] hashes, int count) {
            if (pending.length < count) {
                int room = Math.max(count, 2 * pending.length);
                positions = new int[room];
                pending = new int[room];
                added = new int[room];
                differs = new boolean[room];
            }
            long[] table = slots;
            for (int row = 0; row < count; row++) {
                positions[row] = (int) (hashes[row] >>> 32);
                pending[row] = row;
            }
            if (table.length > PREFETCH_SLOTS) {
                // A loop without branches lets the cache misses overlap.
                long touched = 0;
                for (int row = 0; row < count; row++) {
                    touched += table[positions[row] & (table.length - 1)];
                }
                prefetched = touched;
            }
        }

        /** Moves each pending row to a free slot or one with its hash, and leaves only the latter pending. */
        private int walk(long[] hashes, int count, int[] numbers, boolean adding) {
            long[] table = slots;
            int mask = table.length - 1;
            int candidates = 0;
            int additions = 0;
            for (int i = 0; i < count; i++) {
                int row = pending[i];
                long tag = hashes[row] >>> 32;
                int position = positions[row] & mask;
                long slot = table[position];
                while (slot >>> 32 != tag && slot != 0) {
                    position = (position + 1) & mask;
                    slot = table[position];
                }
                if (slot != 0) {
                    numbers[row] = (int) slot - 1;
                    positions[row] = position + 1;
                    pending[candidates++] = row;
                } else {
                    numbers[row] = size + additions;
                    if (adding) {
                        added[additions++] = row;
                        table[position] = tag << 32 | (size + additions);
                    }
                }
            }
            if (adding) {
                size += additions;
            }
            return candidates;
        }

        private int keepFalseMatches(FlatVector[] columns, int count, int[] numbers) {
            Arrays.fill(differs, 0, count, false);
            for (int i = 0; i < columns.length; i++) {
                ShortTexts copy = shortTexts[i];
                if (copy != null) {
                    copy.markDifferent((BytesVector) columns[i], pending, count, numbers, differs);
                } else {
                    markDifferent(columns[i], keys[i], count, numbers);
                }
            }
            int remaining = 0;
            for (int i = 0; i < count; i++) {
                if (differs[i]) {
                    pending[remaining++] = pending[i];
                }
            }
            return remaining;
        }

        private void markDifferent(FlatVector column, FlatVector stored, int count, int[] numbers) {
            boolean nullable = column.validity() != null || stored.validity() != null;
            if (!nullable && column instanceof LongVector longs) {
                long[] values = longs.values();
                long[] storedValues = ((LongVector) stored).values();
                for (int i = 0; i < count; i++) {
                    int row = pending[i];
                    differs[i] |= values[row] != storedValues[numbers[row]];
                }
                return;
            }
            if (column instanceof LongVector longs) {
                markDifferentWithNulls(longs, (LongVector) stored, count, numbers);
                return;
            }
            // Gathering the stored keys first lets their cache misses overlap, which the branches of a comparison would
            // not.
            int[] wanted = added;
            for (int i = 0; i < count; i++) {
                wanted[i] = numbers[pending[i]];
            }
            FlatVector others = candidates.takeFlat(stored, Selection.of(wanted, count));
            if (others instanceof BytesVector text) {
                markDifferentText((BytesVector) column, text, count);
                return;
            }
            for (int i = 0; i < count; i++) {
                int row = pending[i];
                if (nullable && (column.isNull(row) || others.isNull(i))) {
                    differs[i] |= column.isNull(row) != others.isNull(i);
                } else {
                    differs[i] |= !column.matches(row, others, i);
                }
            }
        }

        /** A loop of its own, so that its calls are inlined. */
        private void markDifferentText(BytesVector column, BytesVector others, int count) {
            if (size > PREFETCH_KEYS) {
                touch(others);
            }
            for (int i = 0; i < count; i++) {
                int row = pending[i];
                boolean absent = column.isNull(row);
                differs[i] |= absent != others.isNull(i) || (!absent && !column.matches(row, others, i));
            }
        }

        private void markDifferentWithNulls(LongVector column, LongVector stored, int count, int[] numbers) {
            long[] validity = column.validity();
            long[] storedValidity = stored.validity();
            for (int i = 0; i < count; i++) {
                int row = pending[i];
                int key = numbers[row];
                long present = validity == null ? 1 : Bits.bit(validity, row);
                long storedPresent = storedValidity == null ? 1 : Bits.bit(storedValidity, key);
                differs[i] |=
                        ((present ^ storedPresent) | ((column.values()[row] ^ stored.values()[key]) & -present)) != 0;
            }
        }

        private void touch(BytesVector text) {
            byte[] data = text.data();
            int[] starts = text.starts();
            long touched = 0;
            for (int i = 0; data.length > 0 && i < text.size(); i++) {
                touched += data[Math.min(starts[i], data.length - 1)];
            }
            prefetched = touched;
        }
    }
}
