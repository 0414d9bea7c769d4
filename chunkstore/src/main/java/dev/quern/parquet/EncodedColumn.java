package dev.quern.parquet;

import java.util.List;
import org.apache.parquet.format.ColumnMetaData;

/**
 * The pages of one column of one zone, with metadata whose offsets count from the first of them.
 *
 * @param columnIndex empty if there is none, and so for the Bloom filter
 */
@SuppressWarnings("ArrayRecordComponent") // It is never changed or compared.
record EncodedColumn(
        byte[] pages,
        ColumnMetaData metadata,
        ColumnStatistics statistics,
        List<PageIndexWriter.Page> dataPages,
        byte[] columnIndex,
        byte[] bloomFilter) {}
