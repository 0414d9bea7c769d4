package dev.quern.parquet;

import java.util.List;

/** A row group that is ready for a {@link ParquetWriter}. */
public final class EncodedZone {
    final List<EncodedColumn> columns;
    final int rows;
    private final long number;

    EncodedZone(List<EncodedColumn> columns, int rows, long number) {
        this.columns = columns;
        this.rows = rows;
        this.number = number;
    }

    /** Tells it from the other zones of its encoder. */
    public long number() {
        return number;
    }

    /** The size of its pages and Bloom filters. */
    public long bytes() {
        long bytes = 0;
        for (EncodedColumn column : columns) {
            bytes += column.pages().length + column.bloomFilter().length;
        }
        return bytes;
    }
}
