package dev.quern.parquet;

import dev.quern.file.ByteRange;
import dev.quern.type.ColumnBounds;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;

/**
 * Where the pages of one column of one row group lie, and what is known of them.
 *
 * @param rawBytes their size once decompressed
 * @param encoding that of every data page, unless the layout is {@link Layout#FOREIGN}
 * @param distinct the entries of the dictionary, in the {@link Layout#CODES} layout
 */
record ColumnChunk(
        long offset,
        long length,
        long rawBytes,
        CompressionCodec codec,
        Layout layout,
        Encoding encoding,
        int distinct,
        ColumnBounds bounds,
        IndexPlaces indexes) {
    /** What the pages are sure to hold. */
    enum Layout {
        /** Dictionary codes, or booleans, in every page. */
        CODES,
        /** Deltas in every page, of values that lie less than 2^31 apart. */
        OFFSETS,
        VALUES,
        /** Written by another program: any mix of encodings, with statistics and values that may be wrong. */
        FOREIGN
    }

    /** Empty unless it has every value. */
    ByteRange dictionaryPage() {
        return new ByteRange(offset, indexes.dictionaryBytes());
    }

    boolean isForeign() {
        return layout == Layout.FOREIGN;
    }
}
