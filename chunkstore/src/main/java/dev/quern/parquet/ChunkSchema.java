package dev.quern.parquet;

import dev.quern.type.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/** The columns of the chunks of one write, and the footers that describe them. Immutable. */
public final class ChunkSchema {
    /** No file reaches this far, so an offset here takes at least as many bytes as a real one. */
    private static final long FAR_OFFSET = 1L << 40;

    /** What the counts of rows and of row groups may add to a footer as they grow. */
    private static final int COUNT_BYTES = 16;

    final List<ParquetColumn> columns;
    final Set<Integer> bloomFieldIds;

    private final List<SchemaElement> elements;
    private final int emptyFooterBytes;

    /** The fields with these ids get a Bloom filter  in each zone. */
    public ChunkSchema(List<Field> fields, Collection<Integer> bloomFieldIds) {
        this.bloomFieldIds = Set.copyOf(bloomFieldIds);
        elements = SchemaWriter.write(fields);
        columns = new FileSchema(elements, "a chunk").columns;
        emptyFooterBytes = footer(List.of()).length;
    }

    /** At least the size of a file with no zones. */
    public long emptyFileBytes() {
        return (long) Integer.BYTES + emptyFooterBytes + COUNT_BYTES;
    }

    /** At least what the zone adds to a file, in pages, indexes and footer. */
    public long addedBytes(EncodedZone zone) {
        RowGroup group = rowGroup(zone, FAR_OFFSET);
        long indexBytes = PageIndexWriter.placeAlone(zone, group, FAR_OFFSET);
        return zone.bytes() + indexBytes + footer(List.of(group)).length - emptyFooterBytes;
    }

    byte[] footer(List<RowGroup> groups) {
        long rows = 0;
        for (RowGroup group : groups) {
            rows += group.getNum_rows();
        }
        return FooterCodec.write(new FileMetaData(1, elements, rows, groups)
                .setCreated_by(FooterCodec.CREATED_BY)
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))));
    }

    /** A zone's Bloom filters follow its pages. */
    static RowGroup rowGroup(EncodedZone zone, long start) {
        List<org.apache.parquet.format.ColumnChunk> chunks = new ArrayList<>();
        long offset = start;
        long rawBytes = 0;
        for (EncodedColumn column : zone.columns) {
            ColumnMetaData metadata = column.metadata().deepCopy();
            metadata.setData_page_offset(offset + metadata.getData_page_offset());
            if (metadata.isSetDictionary_page_offset()) {
                metadata.setDictionary_page_offset(offset);
            }
            chunks.add(new org.apache.parquet.format.ColumnChunk(0).setMeta_data(metadata));
            offset += column.pages().length;
            rawBytes += metadata.getTotal_uncompressed_size();
        }
        RowGroup group = new RowGroup(chunks, rawBytes, zone.rows)
                .setFile_offset(start)
                .setTotal_compressed_size(offset - start);
        for (int i = 0; i < chunks.size(); i++) {
            int length = zone.columns.get(i).bloomFilter().length;
            if (length > 0) {
                chunks.get(i).getMeta_data().setBloom_filter_offset(offset).setBloom_filter_length(length);
                offset += length;
            }
        }
        return group;
    }
}
