package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.vector.Bits;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.PerDictionary;
import dev.quern.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key column as an axis of a dense array: a long lies at its offset in a range, and a dictionary entry at an id of
 * the axis's own, since codes differ from zone to zone. Position 0 of a range is NULL.
 */
final class KeyAxis {
    /** A computed key comes as plain values until its dictionary pays, so a few wide batches do not end the array. */
    private static final int MAX_WIDE_BATCHES = 64;

    private static final int MANY_ENTRIES = 1 << 12;
    private static final double NEW_SHARE = 0.9;

    private final KeyTable entries;
    private final PerDictionary<int[]> entryIds;
    private final int maxLength;
    private boolean ranged;
    private long lowest;
    private int length;
    private int wideBatches;

    /** How a batch lies on the axis. */
    enum Fit {
        INSIDE,
        /** The axis has changed, and every position with it. */
        MOVED,
        /** This batch has no positions, but a later one may. */
        NOT_NOW,
        TOO_LONG
    }

    KeyAxis(DataType type, int maxLength, MemoryAccount memory) {
        this.entries = new KeyTable(List.of(type), memory);
        this.entryIds = entries.cursor().entryAdder(maxLength);
        this.maxLength = maxLength;
    }

    int length() {
        return length;
    }

    /** Takes each row's index to {@code index * length + position}, which holds only if the result is INSIDE. */
    Fit extend(Vector column, int[] indexes) {
        if (column instanceof LongVector longs) {
            return ranged && extendByOffset(longs, indexes) ? Fit.INSIDE : cover(longs);
        } else if (column instanceof DictionaryVector coded) {
            return extendById(coded.dictionary(), coded.codes(), coded.size(), indexes);
        } else if (column instanceof ConstantVector constant) {
            return extendById(constant.single(), null, constant.size(), indexes);
        }
        return Fit.NOT_NOW;
    }

    private Fit extendById(FlatVector dictionary, int @Nullable [] codes, int count, int[] indexes) {
        int known = entries.size();
        int[] ids = entryIds.of(dictionary, count);
        if (ids == null) {
            return Fit.NOT_NOW;
        } else if (known > MANY_ENTRIES
                && entries.size() - known > Math.max(MANY_ENTRIES, NEW_SHARE * dictionary.size())) {
            // Each zone has values of its own, such as order numbers, so the array would only add to their hashing.
            return Fit.TOO_LONG;
        } else if (ranged || entries.size() > length) {
            length = ranged || length == 0 ? entries.size() : Math.max(entries.size(), length + length / 2);
            ranged = false;
            return length > maxLength ? Fit.TOO_LONG : Fit.MOVED;
        }
        int radix = length;
        if (codes == null) {
            for (int row = 0; row < count; row++) {
                indexes[row] = indexes[row] * radix + ids[0];
            }
        } else {
            for (int row = 0; row < count; row++) {
                indexes[row] = indexes[row] * radix + ids[codes[row]];
            }
        }
        return Fit.INSIDE;
    }

    private boolean extendByOffset(LongVector column, int[] indexes) {
        long[] values = column.values();
        long[] validity = column.validity();
        int count = column.size();
        int radix = length;
        long origin = lowest - 1;
        long last = radix - 1L;
        long outside = 0;
        if (validity == null) {
            for (int row = 0; row < count; row++) {
                long position = values[row] - origin;
                outside |= (position - 1) | (last - position);
                indexes[row] = indexes[row] * radix + (int) position;
            }
        } else {
            for (int row = 0; row < count; row++) {
                long present = -Bits.bit(validity, row);
                long position = values[row] - origin;
                outside |= ((position - 1) | (last - position)) & present;
                indexes[row] = indexes[row] * radix + (int) (position & present);
            }
        }
        return outside >= 0;
    }

    private Fit cover(LongVector column) {
        boolean hadValues = ranged && length > 1;
        LongRange covered =
                LongRange.of(column).span(hadValues ? new LongRange(lowest, lowest + length - 2) : LongRange.EMPTY);
        long low = covered.low();
        long high = covered.high();
        if (low > high) {
            ranged = true;
            length = 1;
            return Fit.MOVED;
        } else if (low < Long.MIN_VALUE / 2 || high > Long.MAX_VALUE / 2 || high - low >= maxLength) {
            return ++wideBatches > MAX_WIDE_BATCHES ? Fit.TOO_LONG : Fit.NOT_NOW;
        }
        ranged = true;
        // Slack on the side that grew keeps the number of moves logarithmic.
        long slack = hadValues ? (high - low) / 4 : 0;
        high += high > lowest + length - 2 ? slack : 0;
        lowest = low < lowest ? low - slack : low;
        length = (int) (high - lowest) + 2;
        return Fit.MOVED;
    }
}
