package dev.quern.parquet;

import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongRange;

/** Finds the bounds of a column's values, page by page. The values are numbered with the NULLs left out. */
interface RunBounds {
    /** For at least one value. */
    ColumnBounds of(int from, int count);

    static RunBounds ofValues(DataType type, FlatVector values) {
        return (from, count) -> ColumnStatistics.boundsOf(type, values, from, count);
    }

    /** Only a sorted dictionary makes them cheap to find. */
    static RunBounds ofCodes(DataType type, FlatVector dictionary, long[] codes) {
        for (int entry = 1; entry < dictionary.size(); entry++) {
            if (dictionary.compare(entry - 1, dictionary, entry) > 0) {
                return (from, count) -> ColumnBounds.UNKNOWN;
            }
        }
        return (from, count) -> {
            LongRange used = ColumnStatistics.rangeOf(codes, from, count);
            return ColumnStatistics.boundsOf(type, dictionary, (int) used.low(), 1)
                    .union(ColumnStatistics.boundsOf(type, dictionary, (int) used.high(), 1));
        };
    }
}
