package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;
import static java.util.Objects.requireNonNull;

import dev.quern.vector.Codes;
import dev.quern.vector.Selection;
import java.io.IOException;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Decodes the rows of one data page, of either version, in order. */
final class DataPage {
    private final ParquetColumn column;
    private final Dictionary dictionary;
    private final PageBuffers buffers;
    private final Encoding encoding;
    private final int rows;
    private final ByteCursor values;
    private final @Nullable HybridDecoder repetitions;
    private final @Nullable HybridDecoder levels;

    // A page of NULLs may have no bytes for these to start on.
    private @Nullable HybridDecoder codes;
    private @Nullable DeltaDecoder deltas;
    private @Nullable RareEncodings rare;

    DataPage(ParquetColumn column, PageHeader header, PageReader pages, Dictionary dictionary, PageBuffers buffers)
            throws IOException {
        this.column = column;
        this.dictionary = dictionary;
        this.buffers = buffers;
        this.encoding = encoding(header);
        this.rows = rows(header);
        ByteCursor body = pages.body(header);
        int size = header.getUncompressed_page_size();
        if (header.isSetData_page_header_v2()) {
            DataPageHeaderV2 parts = header.getData_page_header_v2();
            ByteCursor repeats = body.slice(parts.getRepetition_levels_byte_length());
            ByteCursor marks = body.slice(parts.getDefinition_levels_byte_length());
            size -= parts.getRepetition_levels_byte_length() + parts.getDefinition_levels_byte_length();
            repetitions = column.repetition() > 0 ? new HybridDecoder(repeats, width(column.repetition())) : null;
            levels = column.optional() ? new HybridDecoder(marks, width(column.definition())) : null;
            values = parts.isIs_compressed() ? pages.decompress(body, size) : body;
            return;
        }
        values = pages.decompress(body, size);
        repetitions = levels(column.repetition(), header.getData_page_header().getRepetition_level_encoding());
        levels = levels(column.definition(), header.getData_page_header().getDefinition_level_encoding());
    }

    /** The next levels at the start of a page of the first version, or null if they can only be 0. */
    private @Nullable HybridDecoder levels(int highest, Encoding levelEncoding) {
        if (highest == 0) {
            return null;
        } else if (levelEncoding == Encoding.BIT_PACKED) {
            return RareEncodings.packedLevels(values, rows, width(highest));
        }
        return new HybridDecoder(values.slice(values.readInt()), width(highest));
    }

    private static int width(int highestLevel) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highestLevel);
    }

    static int rows(PageHeader header) {
        return header.isSetData_page_header_v2()
                ? header.getData_page_header_v2().getNum_values()
                : header.getData_page_header().getNum_values();
    }

    static Encoding encoding(PageHeader header) {
        return header.isSetData_page_header_v2()
                ? header.getData_page_header_v2().getEncoding()
                : header.getData_page_header().getEncoding();
    }

    static boolean usesDictionary(Encoding encoding) {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    void readValues(ColumnBuffer target, int at, int count) throws IOException {
        int present = readLevels(count);
        if (present > 0) {
            readPresent(target, at, present);
        }
        if (present < count) {
            byte[] marks = buffers.levels(count);
            Nulls.spread(column.type().physical(), target, at, marks, count, present);
            target.markNulls(marks, at, count);
        }
    }

    void readPresent(ColumnBuffer target, int at, int count) throws IOException {
        if (usesDictionary(encoding) || column.stored() == Type.BOOLEAN) {
            dictionary.expand(checkedCodes(count), count, target, at);
        } else if (encoding == Encoding.PLAIN) {
            PlainDecoder.read(column, values, target, at, count);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && column.isInteger()) {
            deltas = deltas == null ? new DeltaDecoder(values) : deltas;
            deltas.read(target.longs(), at, count);
            PlainDecoder.convertIntegers(column, target, at, count);
        } else {
            rare = rare == null ? new RareEncodings(column, encoding, values, rows) : rare;
            PlainDecoder.read(column, rare.nextPlain(count), target, at, count);
        }
    }

    /** Reads dictionary codes, with the dictionary's own code for NULL. Rows not {@code needed} may be left out. */
    void readCodes(Codes target, int at, int count, @Nullable Selection needed) {
        int present = readLevels(count);
        if (present == count && needed != null) {
            codes().read(target, at, count, needed);
            return;
        }
        int[] spread = buffers.codes(count);
        if (present > 0) {
            checkedCodes(present);
        }
        if (present < count) {
            Nulls.spread(spread, 0, buffers.levels(count), count, present, dictionary.stored());
        }
        NarrowCodes.copy(spread, count, target, at);
    }

    /** Reads a whole page of deltas as offsets, which are 0 under a NULL. */
    void readOffsets(Codes target, ColumnBuffer validity, int at, long base, Selection needed) {
        int present = readLevels(rows);
        if (present == rows && !(target instanceof Codes.Of8)) {
            new DeltaDecoder(values).readOffsets(target, at, rows, base, needed);
            return;
        }
        int[] spread = buffers.codes(rows);
        if (present > 0) {
            new DeltaDecoder(values).readOffsets(new Codes.Of32(spread), 0, present, base, null);
        }
        if (present < rows) {
            Nulls.spread(spread, 0, buffers.levels(rows), rows, present, 0);
            validity.markNulls(buffers.levels(rows), at, rows);
        }
        NarrowCodes.copy(spread, rows, target, at);
    }

    /** Returns how many of the next rows are not NULL. If some are, the buffers' levels say which. */
    private int readLevels(int count) {
        if (levels == null || levels.skipRepeats(column.definition(), count)) {
            return count;
        }
        byte[] marks = buffers.levels(count);
        levels.read(new Codes.Of8(marks), 0, count, null);
        if (column.definition() > 1) {
            for (int i = 0; i < count; i++) {
                marks[i] = (byte) (marks[i] == column.definition() ? 1 : 0);
            }
        }
        return Nulls.countPresent(marks, count);
    }

    /** Reads both levels of the next entries of a column in a list or map, and returns how many have a value. */
    int readLevels(byte[] repetitionLevels, byte[] definitionLevels, int count) {
        requireNonNull(repetitions).read(new Codes.Of8(repetitionLevels), 0, count, null);
        requireNonNull(levels).read(new Codes.Of8(definitionLevels), 0, count, null);
        int present = 0;
        for (int i = 0; i < count; i++) {
            present += definitionLevels[i] == column.definition() ? 1 : 0;
        }
        return present;
    }

    int[] checkedCodes(int count) {
        int[] decoded = buffers.codes(count);
        codes().read(new Codes.Of32(decoded), 0, count, null);
        dictionary.checkCodes(decoded, count);
        return decoded;
    }

    private HybridDecoder codes() {
        if (codes == null) {
            if (column.stored() != Type.BOOLEAN) {
                codes = new HybridDecoder(values, values.readByte());
            } else if (encoding == Encoding.RLE) {
                codes = new HybridDecoder(values.slice(values.readInt()), 1);
            } else {
                require(encoding == Encoding.PLAIN, "booleans have an impossible encoding");
                codes = HybridDecoder.ofBits(values, 1);
            }
        }
        return codes;
    }
}
