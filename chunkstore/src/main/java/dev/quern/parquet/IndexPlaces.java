package dev.quern.parquet;

import dev.quern.file.ByteRange;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageType;

/**
 * Where a file keeps what lets a reader skip some or all of one column chunk. What it lacks has the length 0.
 *
 * @param bloomFilter of length 1 if the footer gives only its start
 * @param dictionaryBytes of the page that starts the column chunk, if that has every value
 */
record IndexPlaces(ByteRange offsetIndex, ByteRange columnIndex, ByteRange bloomFilter, long dictionaryBytes) {
    private static final ByteRange ABSENT = new ByteRange(0, 0);
    static final IndexPlaces NONE = new IndexPlaces(ABSENT, ABSENT, ABSENT, 0);

    /** For a column chunk that begins at {@code start}. */
    static IndexPlaces of(org.apache.parquet.format.ColumnChunk chunk, long start, boolean own, long fileBytes) {
        ColumnMetaData pages = chunk.getMeta_data();
        return new IndexPlaces(
                within(fileBytes, chunk.getOffset_index_offset(), chunk.getOffset_index_length()),
                within(fileBytes, chunk.getColumn_index_offset(), chunk.getColumn_index_length()),
                within(fileBytes, pages.getBloom_filter_offset(), Math.max(1, pages.getBloom_filter_length())),
                own || isAllCoded(pages) ? Math.max(0, pages.getData_page_offset() - start) : 0);
    }

    private static ByteRange within(long fileBytes, long offset, int length) {
        return offset > 0 && length > 0 && offset <= fileBytes - length ? new ByteRange(offset, length) : ABSENT;
    }

    /** Other writers give their dictionary up when it grows too large. */
    private static boolean isAllCoded(ColumnMetaData pages) {
        return pages.getEncoding_statsSize() > 1
                && pages.getEncoding_stats().stream()
                        .allMatch(kind -> kind.getPage_type() == PageType.DICTIONARY_PAGE
                                || DataPage.usesDictionary(kind.getEncoding()));
    }

    /** Of one of Quern's chunks: where the checksums of the Bloom filter follow the indexes. */
    ByteRange bloomChecksums() {
        return new ByteRange(
                offsetIndex.end() + columnIndex.length(), BloomFilters.checksumBytes(bloomFilter.length()));
    }
}
