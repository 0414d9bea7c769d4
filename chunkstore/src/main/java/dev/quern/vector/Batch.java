package dev.quern.vector;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;

/** Some rows, by column. Every column has {@code rowCount} rows, and there may be no columns at all. */
public record Batch(List<Vector> columns, int rowCount) {
    /** Rows a batch by default: few enough to stay in the processor's cache. Code must accept any number. */
    public static final int DEFAULT_ROWS = 4096;

    public static Batch of(int rowCount, Vector... columns) {
        return new Batch(Arrays.asList(columns), rowCount);
    }

    public static long totalRows(List<Batch> batches) {
        return batches.stream().mapToLong(Batch::rowCount).sum();
    }

    /** A view of the given columns of each batch, which is fetched only when it is asked for. */
    public static List<Batch> project(List<Batch> batches, List<Integer> indexes) {
        return new AbstractList<>() {
            @Override
            public Batch get(int index) {
                return batches.get(index).project(indexes);
            }

            @Override
            public int size() {
                return batches.size();
            }
        };
    }

    public Vector column(int index) {
        return columns.get(index);
    }

    /** The given columns, in that order. */
    public Batch project(List<Integer> indexes) {
        Vector[] projected = new Vector[indexes.size()];
        Arrays.setAll(projected, i -> column(indexes.get(i)));
        return of(rowCount, projected);
    }

    /** A copy that stays valid after the current call returns. */
    public Batch retain() {
        Vector[] copies = new Vector[columns.size()];
        Arrays.setAll(copies, i -> column(i).retain());
        return of(rowCount, copies);
    }

    public long byteSize() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.byteSize();
        }
        return bytes;
    }
}
