package dev.quern.scan;

import dev.quern.vector.Bits;
import dev.quern.vector.Codes;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks rows by their codes. Each method writes the selected rows that pass to {@code out}, which may be the selection's
 * own array, and returns how many. One thread only.
 *
 * <p>A block of rows is first tested into a bitmap, and only then are the set bits turned into rows. A single loop that
 * did both would make each store wait for the load before it, and so take its cache misses one at a time.
 */
public final class RowPicker {
    private static final int BLOCK = RangeKernel.BLOCK;

    private final RangeKernel ranges;
    private final byte[] flags = new byte[BLOCK];
    private final long[] bits = new long[BLOCK / Long.SIZE];
    private final int[] gathered = new int[BLOCK];
    private final Codes gatheredCodes = new Codes.Of32(gathered);
    /** With room for the rows that {@link #positions} writes past the last. */
    private final int[] positions = new int[BLOCK + 4];

    private boolean onlyCounts;

    /** Of the column that is being tested. */
    private long @Nullable [] validity;

    public RowPicker(RangeKernel ranges) {
        this.ranges = ranges;
    }

    /** Runs a test whose rows nobody will look at, so that they need not be written. */
    int counting(IntSupplier test) {
        onlyCounts = true;
        try {
            return test.getAsInt();
        } finally {
            onlyCounts = false;
        }
    }

    /** Runs a test of the column's offsets, and keeps none of its NULLs. */
    int withoutNulls(StoredColumn.Offsets column, IntSupplier test) {
        validity = column.validity();
        try {
            return test.getAsInt();
        } finally {
            validity = null;
        }
    }

    /** A lookup table for {@link #byTable}, with room for some entries. */
    static int tableLength(int entries) {
        return Integer.highestOneBit(Math.max(1, 2 * entries - 1));
    }

    /** Keeps the rows whose value lies in the range. */
    int inRange(StoredColumn.Offsets column, LongRange range, Selection selection, int[] out) {
        long low = Math.max(range.low(), column.base());
        long high = Math.min(range.high(), column.base() + column.maxOffset());
        int from = (int) (low - column.base());
        int to = (int) (high - column.base());
        return low > high ? 0 : withoutNulls(column, () -> inRange(column.offsets(), from, to, selection, out));
    }

    /** For wide values of which few pass, so that a branch is cheaper than a bitmap. */
    static int rarelyInRange(LongVector column, LongRange range, Selection selection, int[] out) {
        if (range.low() > range.high()) {
            return 0;
        }
        // Moved so that the range starts at the least long, one comparison tests both of its ends.
        long shift = Long.MIN_VALUE - range.low();
        long limit = range.high() + shift;
        long[] values = column.values();
        int kept = 0;
        for (int i = 0; i < selection.count(); i++) {
            int row = selection.row(i);
            if (values[row] + shift <= limit && !column.isNull(row)) {
                out[kept++] = row;
            }
        }
        return kept;
    }

    /** Keeps codes from {@code low} to {@code high}, which both fit the codes' width. */
    public int inRange(Codes codes, int low, int high, Selection selection, int[] out) {
        int kept = 0;
        for (int first = 0; first < selection.count(); first += BLOCK) {
            Selection block = selection.slice(first, BLOCK);
            if (block.rows() == null) {
                ranges.mark(codes, block.from(), block.count(), low, high, bits);
            } else {
                codes.gather(block, gathered);
                ranges.mark(gatheredCodes, 0, block.count(), low, high, bits);
            }
            kept = append(block, out, kept);
        }
        return kept;
    }

    /** Keeps codes for which {@code table[shift + code]} is 1 rather than 0. The table has a {@link #tableLength}. */
    int byTable(Codes codes, byte[] table, int shift, Selection selection, int[] out) {
        int kept = 0;
        for (int first = 0; first < selection.count(); first += BLOCK) {
            Selection block = selection.slice(first, BLOCK);
            if (block.rows() != null) {
                codes.gather(block, gathered);
                lookUp(gathered, 0, block.count(), table, shift, flags);
            } else if (codes instanceof Codes.Of8 narrow) {
                lookUp(narrow.values(), block.from(), block.count(), table, shift, flags);
            } else if (codes instanceof Codes.Of16 middle) {
                lookUp(middle.values(), block.from(), block.count(), table, shift, flags);
            } else {
                lookUp(((Codes.Of32) codes).values(), block.from(), block.count(), table, shift, flags);
            }
            Flags.pack(flags, 0, block.count(), bits);
            kept = append(block, out, kept);
        }
        return kept;
    }

    /** The same, for a table of 32 outcomes an int. */
    int byBitmap(Codes codes, int[] table, int shift, Selection selection, int[] out) {
        int kept = 0;
        for (int first = 0; first < selection.count(); first += BLOCK) {
            Selection block = selection.slice(first, BLOCK);
            if (block.rows() == null && codes instanceof Codes.Of32 wide) {
                lookUpBits(wide.values(), block.from(), block.count(), table, shift, flags);
            } else {
                codes.gather(block, gathered);
                lookUpBits(gathered, 0, block.count(), table, shift, flags);
            }
            Flags.pack(flags, 0, block.count(), bits);
            kept = append(block, out, kept);
        }
        return kept;
    }

    private static void lookUpBits(int[] codes, int from, int count, int[] table, int shift, byte[] flags) {
        for (int i = 0; i < count; i++) {
            int bit = shift + codes[from + i];
            flags[i] = (byte) (table[(bit >>> 5) & (table.length - 1)] >>> bit);
        }
    }

    /** Keeps the rows whose bit has the wanted value, 0 or 1, as most are expected to. */
    static int byBit(long[] rowBits, int wanted, Selection selection, int[] out) {
        int[] rows = selection.rows();
        int end = selection.from() + selection.count();
        if (rows == null) {
            return runsByBit(rowBits, wanted, selection.from(), end, out);
        }
        int kept = 0;
        for (int i = selection.from(); i < end; i++) {
            int row = rows[i];
            out[kept] = row;
            kept += Bits.bit(rowBits, row) ^ wanted ^ 1;
        }
        return kept;
    }

    /** Visits only the unwanted rows, and counts through the runs between them. */
    private static int runsByBit(long[] rowBits, int wanted, int from, int end, int[] out) {
        int kept = 0;
        int next = from;
        for (int index = from >>> 6; index < Bits.words(end); index++) {
            for (long word = rowBits[index] ^ -wanted; word != 0; word &= word - 1) {
                int unwanted = index * Long.SIZE + Long.numberOfTrailingZeros(word);
                if (unwanted >= from && unwanted < end) {
                    kept = appendRun(next, unwanted, out, kept);
                    next = unwanted + 1;
                }
            }
        }
        return appendRun(next, end, out, kept);
    }

    static int appendRun(int from, int end, int[] out, int kept) {
        for (int i = 0; i < end - from; i++) {
            out[kept + i] = from + i;
        }
        return kept + end - from;
    }

    // The masks change no index, but prove to the compiler that it needs no bounds check.

    private static void lookUp(byte[] codes, int from, int count, byte[] table, int shift, byte[] flags) {
        for (int i = 0; i < count; i++) {
            flags[i] = table[(shift + (codes[from + i] & 0xFF)) & (table.length - 1)];
        }
    }

    private static void lookUp(char[] codes, int from, int count, byte[] table, int shift, byte[] flags) {
        for (int i = 0; i < count; i++) {
            flags[i] = table[(shift + codes[from + i]) & (table.length - 1)];
        }
    }

    private static void lookUp(int[] codes, int from, int count, byte[] table, int shift, byte[] flags) {
        for (int i = 0; i < count; i++) {
            flags[i] = table[(shift + codes[from + i]) & (table.length - 1)];
        }
    }

    /** Appends the block's rows whose bits are set. */
    private int append(Selection block, int[] out, int kept) {
        int words = Bits.words(block.count());
        int[] rows = block.rows();
        long[] valid = validity;
        if (valid != null && rows == null && block.from() % Long.SIZE == 0) {
            for (int word = 0; word < words; word++) {
                bits[word] &= valid[block.from() / Long.SIZE + word];
            }
            valid = null;
        }
        if (onlyCounts && valid == null) {
            return kept + Bits.count(bits, block.count());
        }
        bits[words - 1] &= Bits.lastWordMask(block.count());
        int count = positions(bits, words, block.from(), positions);
        for (int i = 0; rows != null && i < count; i++) {
            positions[i] = rows[positions[i]];
        }
        if (valid != null) {
            count = byBit(valid, 1, Selection.of(positions, count), positions);
        }
        System.arraycopy(positions, 0, out, kept, count);
        return kept + count;
    }

    /** Takes four bits a turn whether or not they are there, so that sparse words cost no mispredicted branch. */
    private static int positions(long[] bits, int words, int first, int[] positions) {
        int count = 0;
        for (int index = 0; index < words; index++) {
            long word = bits[index];
            int base = first + index * Long.SIZE;
            int at = count;
            count += Long.bitCount(word);
            do {
                positions[at] = base + Long.numberOfTrailingZeros(word);
                word &= word - 1;
                positions[at + 1] = base + Long.numberOfTrailingZeros(word);
                word &= word - 1;
                positions[at + 2] = base + Long.numberOfTrailingZeros(word);
                word &= word - 1;
                positions[at + 3] = base + Long.numberOfTrailingZeros(word);
                word &= word - 1;
                at += 4;
            } while (word != 0);
        }
        return count;
    }
}
