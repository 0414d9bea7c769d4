package dev.quern.parquet;

import dev.quern.parquet.ColumnChunk.Layout;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;

/** What reading needs of a file's footer, in a form that is small enough to keep. Immutable. */
public final class Footer {
    private static final int BYTES_PER_ENTRY = 160;

    private final List<ParquetColumn> columns;
    private final Map<Integer, Integer> columnByFieldId = new HashMap<>();
    private final ColumnChunk[][] chunks;
    private final List<Shape> shapes;
    private final Set<String> nested;

    /** The columns as they are stored. A list or map is read from several. */
    private final List<ParquetColumn> leaves;

    private final ColumnChunk[][] leafChunks;
    private final ColumnBounds[][] stated;
    private final long[] firstRows;
    private final long[] storedBytes;

    private Footer(FileMetaData metadata, String location, long fileBytes) {
        FileSchema schema = new FileSchema(metadata.getSchema(), location);
        columns = schema.columns;
        shapes = schema.shapes;
        nested = Set.copyOf(schema.nested);
        leaves = schema.leaves;
        for (int column = 0; column < columns.size(); column++) {
            columnByFieldId.put(columns.get(column).fieldId(), column);
        }
        boolean own = FooterCodec.isOwn(metadata);
        int groups = metadata.getRow_groupsSize();
        chunks = new ColumnChunk[groups][columns.size()];
        leafChunks = leaves.equals(columns) ? chunks : new ColumnChunk[groups][leaves.size()];
        stated = new ColumnBounds[groups][columns.size()];
        firstRows = new long[groups + 1];
        storedBytes = new long[groups];
        for (int group = 0; group < groups; group++) {
            RowGroup rows = metadata.getRow_groups().get(group);
            MalformedParquetException.require(rows.getNum_rows() >= 0, "a row count is negative");
            firstRows[group + 1] = firstRows[group] + rows.getNum_rows();
            for (int column = 0; column < leaves.size(); column++) {
                org.apache.parquet.format.ColumnChunk chunk = rows.getColumns().get(column);
                if (chunk.isSetCrypto_metadata()) {
                    throw FooterCodec.encrypted(location);
                }
                leafChunks[group][column] = compact(leaves.get(column), chunk, own, fileBytes);
                long length = leafChunks[group][column].length();
                long offset = leafChunks[group][column].offset();
                MalformedParquetException.require(
                        offset >= 0 && length >= 0 && length <= fileBytes - offset, "a column lies outside the file");
                storedBytes[group] += length
                        + (own
                                ? leafChunks[group][column]
                                        .indexes()
                                        .bloomFilter()
                                        .length()
                                : 0);
            }
            for (int column = 0; column < columns.size(); column++) {
                chunks[group][column] = gather(shapes.get(column), leafChunks[group]);
                Shape shape = shapes.get(column);
                stated[group][column] = own || shape.kind() != Shape.Kind.LEAF
                        ? chunks[group][column].bounds()
                        : StatedBounds.read(metadata, group, shape.firstLeaf(), columns.get(column));
            }
        }
    }

    /** For a list or map, one that only adds up the sizes of its leaves. */
    private static ColumnChunk gather(Shape shape, ColumnChunk[] stored) {
        ColumnChunk first = stored[shape.firstLeaf()];
        if (shape.kind() == Shape.Kind.LEAF) {
            return first;
        }
        long length = 0;
        long rawBytes = 0;
        for (int leaf = shape.firstLeaf(); leaf < shape.endLeaf(); leaf++) {
            length += stored[leaf].length();
            rawBytes += stored[leaf].rawBytes();
        }
        return new ColumnChunk(
                first.offset(),
                length,
                rawBytes,
                first.codec(),
                Layout.FOREIGN,
                Encoding.PLAIN,
                0,
                ColumnBounds.UNKNOWN,
                IndexPlaces.NONE);
    }

    public static Footer read(ParquetFile file) {
        try {
            return new Footer(FooterCodec.read(file), file.location(), file.length());
        } catch (IOException | RuntimeException e) {
            throw file.failure("its footer", e);
        }
    }

    private static ColumnChunk compact(
            ParquetColumn column, org.apache.parquet.format.ColumnChunk chunk, boolean own, long fileBytes) {
        ColumnMetaData pages = chunk.getMeta_data();
        // Some writers give 0 for the place of a page that they did not write.
        long dictionary = pages.getDictionary_page_offset();
        long data = pages.getData_page_offset();
        ColumnBounds bounds = own ? ColumnStatistics.read(column, pages) : ColumnBounds.UNKNOWN;
        Encoding encoding = own ? pages.getEncodings().get(pages.getEncodingsSize() - 1) : Encoding.PLAIN;
        long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
        return new ColumnChunk(
                start,
                pages.getTotal_compressed_size(),
                pages.getTotal_uncompressed_size(),
                pages.getCodec(),
                own ? layout(column, encoding, bounds) : Layout.FOREIGN,
                encoding,
                !own
                        ? 0
                        : column.stored() == Type.BOOLEAN
                                ? 2
                                : (int) pages.getStatistics().getDistinct_count(),
                bounds,
                IndexPlaces.of(chunk, start, own, fileBytes));
    }

    private static Layout layout(ParquetColumn column, Encoding encoding, ColumnBounds bounds) {
        if (encoding == Encoding.RLE_DICTIONARY || column.stored() == Type.BOOLEAN) {
            return Layout.CODES;
        }
        boolean deltas = encoding == Encoding.DELTA_BINARY_PACKED;
        return deltas && Widths.ofOffsets(bounds) < Long.BYTES ? Layout.OFFSETS : Layout.VALUES;
    }

    /** The columns, with the ids 1 to n whatever the file's own are. All are nullable. */
    public List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        for (ParquetColumn column : columns) {
            fields.add(new Field(fields.size() + 1, column.name(), column.type(), true));
        }
        return fields;
    }

    /** The id that the file gives one of its {@link #fields}, or 0. */
    public int storedId(Field column) {
        return columns.get(column.id() - 1).fieldId();
    }

    /** What the file claims of one of its {@link #fields}. Rows may be skipped on it, but decoding must not rely on it. */
    public ColumnBounds statedBounds(int group, Field column) {
        return stated[group][column.id() - 1];
    }

    /** Where the pages of one of its {@link #fields} start. */
    public long columnStart(int group, Field column) {
        return chunks[group][column.id() - 1].offset();
    }

    /** The stored size of one of its {@link #fields}. */
    public long columnBytes(int group, Field column) {
        return chunks[group][column.id() - 1].length();
    }

    /** The same once decompressed. */
    public long pageBytes(int group, Field column) {
        return chunks[group][column.id() - 1].rawBytes();
    }

    /** Whether a column is a field of a struct. */
    public boolean isNested(String column) {
        return nested.contains(column);
    }

    public int rowGroups() {
        return chunks.length;
    }

    public long rowCount() {
        return firstRows[chunks.length];
    }

    public long rowCount(int group) {
        return firstRows[group + 1] - firstRows[group];
    }

    public long firstRow(int group) {
        return firstRows[group];
    }

    public long storedBytes(int group) {
        return storedBytes[group];
    }

    /** Here and below, a field is found by its id, and is all NULL if the file lacks it. */
    public long storedBytes(int group, Field field) {
        int column = columnOf(field);
        return column < 0 ? 0 : chunks[group][column].length();
    }

    /** The same once decompressed. */
    public long rawBytes(int group, Field field) {
        int column = columnOf(field);
        return column < 0 ? 0 : chunks[group][column].rawBytes();
    }

    public ColumnBounds bounds(int group, Field field) {
        int column = columnOf(field);
        if (column < 0) {
            return ColumnBounds.ALL_NULL;
        }
        ColumnBounds bounds = chunks[group][column].bounds();
        if (field.type().physical() == PhysicalType.INT128
                && bounds.lower() instanceof Value.OfLong lower
                && bounds.upper() instanceof Value.OfLong upper) {
            return new ColumnBounds(widen(lower.value()), widen(upper.value()), bounds.mayHaveNulls(), true);
        }
        return bounds;
    }

    private static Value widen(long value) {
        return new Value.OfInt128(value >> 63, value);
    }

    /** About how much memory the column takes when it is decoded. */
    public long decodedBytes(int group, Field field) {
        ColumnBounds bounds = bounds(group, field);
        if (!bounds.mayHaveValues()) {
            return 0;
        }
        ColumnChunk chunk = chunks[group][columnOf(field)];
        long rows = rowCount(group);
        if (chunk.layout() == Layout.CODES) {
            // The pages' size stands in for that of the dictionary, where that can be large.
            int width = Widths.ofCodes(chunk.distinct());
            return rows * width + Math.min(chunk.rawBytes(), (long) chunk.distinct() * BYTES_PER_ENTRY);
        }
        return switch (field.type().physical()) {
            case LONG -> rows * Widths.ofOffsets(bounds);
            case DOUBLE -> rows * Double.BYTES;
            case INT128 -> rows * 2 * Long.BYTES;
            case BYTES -> rows * Integer.BYTES + chunk.rawBytes();
        };
    }

    /** About how much memory this object takes. */
    public long byteSize() {
        long bytes = 0;
        for (ParquetColumn column : columns) {
            int entry = (column.type().physical() == PhysicalType.BYTES ? 3 : 2) * BYTES_PER_ENTRY;
            bytes += (long) entry * (chunks.length + 1);
        }
        return bytes + BYTES_PER_ENTRY;
    }

    /** Here and below, the column is a place among those of the file, or -1. */
    public boolean hasDictionary(int group, int column) {
        return column >= 0 && chunks[group][column].indexes().dictionaryBytes() > 0;
    }

    public boolean hasPageBounds(int group, int column) {
        return column >= 0 && chunks[group][column].indexes().columnIndex().length() > 0;
    }

    public boolean hasBloomFilter(int group, int column) {
        return column >= 0 && chunks[group][column].indexes().bloomFilter().length() > 0;
    }

    /** Whether the file gives bounds in an order that can be relied on. */
    boolean hasStatedRange(int group, int column) {
        return !stated[group][column].lower().isNull();
    }

    /** The place of the field's column, or -1. */
    public int columnOf(Field field) {
        return columnByFieldId.getOrDefault(field.id(), -1);
    }

    ParquetColumn column(int column) {
        return columns.get(column);
    }

    Shape shape(int column) {
        return shapes.get(column);
    }

    ParquetColumn leaf(int leaf) {
        return leaves.get(leaf);
    }

    ColumnChunk leafChunk(int group, int leaf) {
        return leafChunks[group][leaf];
    }

    ColumnChunk chunk(int group, int column) {
        return chunks[group][column];
    }
}
