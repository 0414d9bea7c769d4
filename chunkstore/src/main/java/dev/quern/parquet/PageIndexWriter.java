package dev.quern.parquet;

import dev.quern.type.ColumnBounds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * Gathers a file's page indexes, which go before its footer. Those of one column lie together, so that one read and one
 * checksum cover them: for each zone its offset index, any column index and any Bloom filter's checksums.
 */
final class PageIndexWriter {
    private final List<ByteArrayOutputStream> columns = new ArrayList<>();
    private final List<RowGroup> groups = new ArrayList<>();
    private boolean useful;

    /**
     * One data page.
     *
     * @param offset from the start of its column in the zone
     * @param bounds without a lower and upper one where those are not known
     */
    record Page(long offset, int bytes, int firstRow, int nulls, ColumnBounds bounds) {}

    /** Nothing if there is only one page, or if a page lacks the bounds that Parquet demands. */
    static byte[] columnIndex(ParquetColumn column, List<Page> pages) {
        if (pages.size() == 1
                || pages.stream()
                        .map(Page::bounds)
                        .anyMatch(bounds -> bounds.mayHaveValues()
                                && (bounds.lower().isNull() || bounds.upper().isNull()))) {
            return new byte[0];
        }
        ColumnIndex index = new ColumnIndex().setBoundary_order(BoundaryOrder.UNORDERED);
        for (Page page : pages) {
            boolean empty = !page.bounds.mayHaveValues();
            index.addToNull_pages(empty);
            index.addToMin_values(
                    ByteBuffer.wrap(empty ? new byte[0] : ColumnStatistics.bytesOf(column, page.bounds.lower())));
            index.addToMax_values(
                    ByteBuffer.wrap(empty ? new byte[0] : ColumnStatistics.bytesOf(column, page.bounds.upper())));
            index.addToNull_counts(page.nulls);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Util.writeColumnIndex(index, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Gives a row group the places of its indexes as if they were alone at a position, and returns their size. */
    static int placeAlone(EncodedZone zone, RowGroup group, long position) {
        PageIndexWriter alone = new PageIndexWriter();
        alone.useful = true;
        alone.add(zone, group);
        return alone.finish(position).length;
    }

    /** Adds a zone's indexes, and gives its row group their places, as counted from the start of each column's. */
    void add(EncodedZone zone, RowGroup group) {
        groups.add(group);
        for (int i = 0; i < zone.columns.size(); i++) {
            if (i == columns.size()) {
                columns.add(new ByteArrayOutputStream());
            }
            add(zone.columns.get(i), group.getColumns().get(i), columns.get(i));
        }
    }

    private void add(EncodedColumn column, org.apache.parquet.format.ColumnChunk chunk, ByteArrayOutputStream bytes) {
        useful |= column.dataPages().size() > 1 || column.bloomFilter().length > 0;
        long start =
                chunk.getMeta_data().getData_page_offset() - column.dataPages().get(0).offset;
        chunk.setOffset_index_offset(bytes.size());
        try {
            Util.writeOffsetIndex(
                    new OffsetIndex(column.dataPages().stream()
                            .map(page -> new PageLocation(start + page.offset, page.bytes, page.firstRow))
                            .toList()),
                    bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        chunk.setOffset_index_length(bytes.size() - (int) chunk.getOffset_index_offset());
        if (column.columnIndex().length > 0) {
            chunk.setColumn_index_offset(bytes.size()).setColumn_index_length(column.columnIndex().length);
            bytes.writeBytes(column.columnIndex());
        }
        bytes.writeBytes(BloomFilters.checksums(column.bloomFilter()));
    }

    /** All that is to be written at a position, where the row groups then find it. Nothing if it could skip nothing. */
    byte[] finish(long position) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int i = 0; i < columns.size(); i++) {
            for (RowGroup group : groups) {
                place(group.getColumns().get(i), position + all.size());
            }
            if (useful) {
                byte[] bytes = columns.get(i).toByteArray();
                all.writeBytes(bytes);
                all.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(FooterCodec.checksum(bytes, 0, bytes.length))
                        .array());
            }
        }
        return all.toByteArray();
    }

    private void place(org.apache.parquet.format.ColumnChunk chunk, long start) {
        if (!useful) {
            chunk.unsetOffset_index_offset();
            chunk.unsetOffset_index_length();
            return;
        }
        chunk.setOffset_index_offset(start + chunk.getOffset_index_offset());
        if (chunk.isSetColumn_index_offset()) {
            chunk.setColumn_index_offset(start + chunk.getColumn_index_offset());
        }
    }
}
