package dev.quern.shuffle;

import dev.quern.plan.SortKey;
import dev.quern.type.Ordering;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Bits;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.LongVector;
import java.util.List;

/** An ORDER BY, as a comparison of rows and as normalised words that order in the same way. */
public final class RowOrder {
    private static final int TEXT_BYTES_PER_WORD = 7;

    private final SortKey[] keys;

    public RowOrder(List<SortKey> keys) {
        this.keys = keys.toArray(new SortKey[0]);
    }

    int keyCount() {
        return keys.length;
    }

    public SortKey key(int index) {
        return keys[index];
    }

    /** Compares two rows by the keys from {@code firstKey} on. */
    public int compare(FlatVector[] left, int leftRow, FlatVector[] right, int rightRow, int firstKey) {
        for (int i = firstKey; i < keys.length; i++) {
            SortKey key = keys[i];
            FlatVector a = left[key.column()];
            FlatVector b = right[key.column()];
            int nulls = Boolean.compare(a.isNull(leftRow), b.isNull(rightRow));
            if (nulls != 0) {
                return key.nullsFirst() ? -nulls : nulls;
            }
            int order = a.isNull(leftRow) ? 0 : Integer.signum(a.compare(leftRow, b, rightRow));
            if (order != 0) {
                return key.descending() ? -order : order;
            }
        }
        return 0;
    }

    /** A long that never orders against the rows: where two differ, so do their rows, in the same direction. */
    public long prefix(FlatVector[] columns, int row) {
        SortKey key = keys[0];
        FlatVector column = columns[key.column()];
        if (column.isNull(row)) {
            return key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return word(key, column, row, 0);
    }

    /** The {@link #prefix} of each row. */
    public void prefixes(FlatVector[] columns, int count, long[] prefixes) {
        SortKey key = keys[0];
        FlatVector column = columns[key.column()];
        long flip = key.descending() ? -1 : 0;
        if (column instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < count; row++) {
                prefixes[row] = values[row] ^ flip;
            }
        } else if (column instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int row = 0; row < count; row++) {
                prefixes[row] = Ordering.key(values[row]) ^ flip;
            }
        } else if (column instanceof Int128Vector wide) {
            for (int row = 0; row < count; row++) {
                prefixes[row] = wideWord(wide.highAt(row), wide.low()[row], 0) ^ flip;
            }
        } else if (column instanceof BytesVector text) {
            for (int row = 0; row < count; row++) {
                prefixes[row] = text.isNull(row) ? 0 : textWord(text, row, 0) ^ flip;
            }
        }
        long[] validity = column.validity();
        long absent = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        for (int row = 0; validity != null && row < count; row++) {
            prefixes[row] = absent ^ ((absent ^ prefixes[row]) & -Bits.bit(validity, row));
        }
    }

    /** The key columns of a batch, flat and in their places. The other places are empty. */
    public FlatVector[] keyColumns(Batch batch, BatchScratch scratch) {
        FlatVector[] columns = new FlatVector[batch.columns().size()];
        for (SortKey key : keys) {
            columns[key.column()] = scratch.column(key.column()).flatten(batch.column(key.column()));
        }
        return columns;
    }

    /** One word of a value that is not NULL. Values order as their words do, the first word first. */
    public static long word(SortKey key, FlatVector column, int row, int index) {
        long word;
        if (column instanceof LongVector longs) {
            word = longs.values()[row];
        } else if (column instanceof DoubleVector doubles) {
            word = Ordering.key(doubles.values()[row]);
        } else if (column instanceof Int128Vector wide) {
            word = wideWord(wide.highAt(row), wide.low()[row], index);
        } else {
            word = textWord((BytesVector) column, row, index);
        }
        return key.descending() ? ~word : word;
    }

    /**
     * The words of the rows that lie between two places of an array, for the same places of another. The column starts with
     * row {@code base}.
     */
    static void words(SortKey key, FlatVector column, int[] rows, int base, int from, int to, int index, long[] words) {
        long flip = key.descending() ? -1 : 0;
        if (column instanceof LongVector longs) {
            long[] values = longs.values();
            for (int i = from; i < to; i++) {
                words[i] = values[rows[i] - base] ^ flip;
            }
        } else if (column instanceof BytesVector text) {
            for (int i = from; i < to; i++) {
                words[i] = textWord(text, rows[i] - base, index) ^ flip;
            }
        } else {
            for (int i = from; i < to; i++) {
                words[i] = word(key, column, rows[i] - base, index);
            }
        }
    }

    /** Whether the values of this kind of column can have more than one word. */
    static boolean mayContinue(FlatVector column) {
        return column instanceof BytesVector || column instanceof Int128Vector;
    }

    /** Whether a value goes on after the given word. Values that agree up to that word agree on this too. */
    public static boolean continues(FlatVector column, int row, int index) {
        if (column instanceof BytesVector bytes) {
            return bytes.lengths()[row] > (index + 1L) * TEXT_BYTES_PER_WORD;
        } else if (column instanceof Int128Vector wide) {
            long first = wideWord(wide.highAt(row), wide.low()[row], 0);
            return index < 2 && (first == Long.MIN_VALUE || first == Long.MAX_VALUE);
        }
        return false;
    }

    /** The value clamped to 64 bits, which nearly always decides, and then its two halves. */
    private static long wideWord(long high, long low, int index) {
        if (index == 0) {
            return high == low >> 63 ? low : Long.MAX_VALUE ^ (high >> 63);
        }
        return index == 1 ? high : low ^ Long.MIN_VALUE;
    }

    /** Seven bytes, and then how many are left, so that a text sorts before its extensions. */
    private static long textWord(BytesVector bytes, int row, int index) {
        int skipped = index * TEXT_BYTES_PER_WORD;
        int left = bytes.lengths()[row] - skipped;
        long word = LittleEndian.shortWord(
                bytes.data(), bytes.starts()[row] + skipped, Math.min(left, TEXT_BYTES_PER_WORD));
        return (Long.reverseBytes(word) | Math.min(left, Long.BYTES)) ^ Long.MIN_VALUE;
    }
}
