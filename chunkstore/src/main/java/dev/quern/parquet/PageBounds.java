package dev.quern.parquet;

import dev.quern.type.ColumnBounds;
import java.util.Arrays;
import java.util.List;

/**
 * The bounds of each page of a column in some rows.
 *
 * @param ends for each page, the row after its last. They ascend
 */
@SuppressWarnings("ArrayRecordComponent") // It is never changed or compared.
public record PageBounds(long[] ends, List<ColumnBounds> bounds) {
    /** Those of the pages that have any of so many rows, which are then counted from {@code first}. */
    public PageBounds slice(long first, int rows) {
        int from = pageOf(first);
        int to = pageOf(first + rows - 1) + 1;
        long[] cut = new long[to - from];
        Arrays.setAll(cut, page -> Math.min(rows, ends[from + page] - first));
        return new PageBounds(cut, bounds.subList(from, to));
    }

    /** Whether the first and the last overlap, as they do unless the rows are in the column's order. */
    public boolean areAlike() {
        return bounds.get(0).mayOverlap(bounds.get(bounds.size() - 1));
    }

    public long endOfPageAt(long row) {
        return ends[pageOf(row)];
    }

    public ColumnBounds at(long row) {
        return bounds.get(pageOf(row));
    }

    private int pageOf(long row) {
        int found = Arrays.binarySearch(ends, row);
        return found < 0 ? -found - 1 : found + 1;
    }
}
