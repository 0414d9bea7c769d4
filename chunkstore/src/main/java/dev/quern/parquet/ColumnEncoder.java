package dev.quern.parquet;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.ColumnBounds;
import dev.quern.type.ErrorCode;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Bits;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DistinctSketch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Chooses an encoding for one column of a zone, and writes its pages. One thread at a time. */
final class ColumnEncoder {
    /** A page of integers and its decoded rows then stay near the processor, and a sparse scan can skip pages. */
    private static final int PAGE_ROWS = 8192;

    private static final int TEXT_PAGE_BYTES = 1 << 19;
    private static final int SAMPLE_BYTES = 1 << 16;

    private final PageWriter pages;
    private final DictionaryBuilder dictionaries;
    private final DeltaEncoder deltas = new DeltaEncoder();
    private final VectorScratch scratch = new VectorScratch();
    private final KeyHasher hasher = new KeyHasher();
    private final VectorScratch slices = new VectorScratch();
    private final long[] levels = new long[PAGE_ROWS];

    /** The values other than NULL, in their {@link StoredForm}, and how they are written. */
    private record Plan(
            Encoding encoding, FlatVector values, @Nullable FlatVector dictionary) {}

    ColumnEncoder(MemoryAccount memory) {
        pages = new PageWriter(memory);
        dictionaries = new DictionaryBuilder(memory);
    }

    EncodedColumn encode(ParquetColumn column, FlatVector vector, DistinctSketch sketch) {
        FlatVector present = withoutNulls(vector);
        FlatVector stored = StoredForm.of(column, present);
        BytesVector texts = stored instanceof BytesVector bytes && bytes.size() > 0 ? dictionaries.build(bytes) : null;
        ColumnBounds bounds = ColumnStatistics.boundsOf(
                column.type(), texts != null && present instanceof BytesVector ? texts : present);
        checkRange(column, bounds);
        LongVector numbers =
                stored instanceof LongVector longs && longs.size() > 0 ? distinctNumbers(column, longs, bounds) : null;
        sketch(texts != null ? texts : numbers != null ? numbers : stored, sketch);
        Plan plan = stored instanceof LongVector longs
                ? plan(column, longs, numbers, bounds)
                : new Plan(texts == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY, stored, texts);

        pages.start();
        ColumnMetaData metadata = new ColumnMetaData();
        if (plan.dictionary != null) {
            writeDictionary(column, plan.dictionary, stored.size());
            metadata.setDictionary_page_offset(0).addToEncodings(Encoding.PLAIN);
        }
        metadata.setData_page_offset(pages.size());
        writeRows(column, vector, plan);

        ColumnStatistics statistics = new ColumnStatistics(
                pages.size(), vector.size() - present.size(), ColumnStatistics.countNans(present), bounds);
        Statistics written = statistics.write(column);
        if (plan.dictionary != null) {
            written.setDistinct_count(plan.dictionary.size());
        }
        metadata.addToEncodings(Encoding.RLE);
        // The reader takes the last for that of the data pages.
        metadata.addToEncodings(plan.encoding);
        metadata.setType(column.stored())
                .setPath_in_schema(List.of(column.name()))
                .setCodec(pages.codec())
                .setNum_values(vector.size())
                .setTotal_uncompressed_size(pages.rawSize())
                .setTotal_compressed_size(pages.size())
                .setStatistics(written);
        return new EncodedColumn(pages.toByteArray(), metadata, statistics);
    }

    private static void checkRange(ParquetColumn column, ColumnBounds bounds) {
        for (Value bound : List.of(bounds.lower(), bounds.upper())) {
            if (column.stored() == Type.INT32
                    && bound instanceof Value.OfLong end
                    && end.value() != (int) end.value()) {
                throw new QuernException(
                        ErrorCode.OUT_OF_RANGE,
                        "%d is out of range for column \"%s\", which is %s"
                                .formatted(end.value(), column.name(), column.type()));
            }
        }
    }

    private FlatVector withoutNulls(FlatVector vector) {
        long[] validity = vector.validity();
        if (validity == null) {
            return vector;
        }
        int[] rows = scratch.codes(vector.size());
        int count = 0;
        for (int row = 0; row < vector.size(); row++) {
            rows[count] = row;
            count += Bits.bit(validity, row);
        }
        return scratch.takeFlat(vector.withValidity(null), Selection.of(rows, count));
    }

    /** Null if there are too many. Unless they are booleans, they are the dictionary that was last built. */
    private @Nullable LongVector distinctNumbers(ParquetColumn column, LongVector values, ColumnBounds bounds) {
        return column.stored() == Type.BOOLEAN
                ? LongVector.of(((Value.OfLong) bounds.lower()).value(), ((Value.OfLong) bounds.upper()).value())
                : dictionaries.build(values.values(), values.size());
    }

    private void sketch(FlatVector values, DistinctSketch sketch) {
        for (int first = 0; first < values.size(); first += Batch.DEFAULT_ROWS) {
            Selection slice = Selection.all(values.size()).slice(first, Batch.DEFAULT_ROWS);
            if (values instanceof LongVector longs) {
                sketch.add(longs.values(), first, slice.count(), slices.longs(slice.count()));
            } else {
                long[] hashes = hasher.hash(new FlatVector[] {slices.takeFlat(values, slice)}, slice.count());
                sketch.add(hashes, 0, slice.count(), hashes);
            }
        }
    }

    private Plan plan(ParquetColumn column, LongVector values, @Nullable LongVector dictionary, ColumnBounds bounds) {
        int count = values.size();
        if (count == 0 || column.stored() == Type.BOOLEAN) {
            return new Plan(Encoding.PLAIN, values, null);
        }
        Encoding encoding = Encoding.PLAIN;
        long bytes = (long) count * column.width();
        if (column.isInteger()) {
            long deltaBytes = deltas.estimateBytes(values.values(), count, column.width());
            if (Widths.ofOffsets(bounds) < Long.BYTES || deltaBytes < bytes * 7 / 8) {
                encoding = Encoding.DELTA_BINARY_PACKED;
                bytes = deltaBytes;
            }
        }
        // Codes decode faster than deltas and can be picked out one by one, so they may be a little larger.
        return dictionary != null
                        && (long) dictionary.size() * column.width() + codeBytes(dictionary, count) <= bytes * 3 / 2
                ? new Plan(Encoding.RLE_DICTIONARY, values, dictionary)
                : new Plan(encoding, values, null);
    }

    private static int codeWidth(FlatVector dictionary) {
        return Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(dictionary.size() - 1));
    }

    private static long codeBytes(FlatVector dictionary, int count) {
        return dictionary.size() == 1 ? 0 : (long) count * codeWidth(dictionary) / 8;
    }

    private void writeDictionary(ParquetColumn column, FlatVector dictionary, int valueCount) {
        StoredForm.writePlain(column, dictionary, 0, dictionary.size(), pages.body);
        if (dictionary instanceof BytesVector) {
            pages.chooseCodec(codeBytes(dictionary, valueCount));
        }
        pages.write(new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN)));
    }

    private void writeRows(ParquetColumn column, FlatVector vector, Plan plan) {
        int pageRows = PAGE_ROWS;
        int valueCount = plan.values.size();
        if (plan.encoding == Encoding.PLAIN && valueCount > 0 && column.type().physical() != PhysicalType.LONG) {
            long valueBytes = plan.values.byteSize() / valueCount;
            pageRows = (int) Math.min(PAGE_ROWS, TEXT_PAGE_BYTES / valueBytes + 1);
            int sample = (int) Math.min(valueCount, SAMPLE_BYTES / valueBytes + 1);
            StoredForm.writePlain(column, plan.values, (valueCount - sample) / 2, sample, pages.body);
            pages.chooseCodec(0);
            pages.body.resize(0);
        }
        int from = 0;
        for (int row = 0; row < vector.size(); row += pageRows) {
            int rows = Math.min(pageRows, vector.size() - row);
            int count = column.optional() ? writeLevels(vector.validity(), row, rows) : rows;
            writeValues(column, plan, from, count);
            from += count;
            pages.write(new PageHeader()
                    .setType(PageType.DATA_PAGE)
                    .setData_page_header(new DataPageHeader(rows, plan.encoding, Encoding.RLE, Encoding.RLE)));
        }
    }

    /** Starts a page with its NULL marks, and returns how many rows are not NULL. */
    private int writeLevels(long @Nullable [] validity, int first, int rows) {
        ByteSink body = pages.body;
        body.putFixed(0, Integer.BYTES);
        int present = 0;
        if (validity == null) {
            present = rows;
            HybridEncoder.writeRepeated(1, rows, 1, body);
        } else {
            for (int i = 0; i < rows; i++) {
                levels[i] = Bits.bit(validity, first + i);
                present += (int) levels[i];
            }
            HybridEncoder.write(levels, 0, rows, 1, body);
        }
        ByteBuffer.wrap(body.room(0)).order(ByteOrder.LITTLE_ENDIAN).putInt(body.size() - Integer.BYTES);
        return present;
    }

    private void writeValues(ParquetColumn column, Plan plan, int from, int count) {
        if (plan.dictionary != null) {
            int width = codeWidth(plan.dictionary);
            pages.body.write(width);
            HybridEncoder.write(dictionaries.codes(), from, count, width, pages.body);
        } else if (plan.encoding == Encoding.DELTA_BINARY_PACKED) {
            deltas.write(((LongVector) plan.values).values(), from, count, column.width(), pages.body);
        } else {
            StoredForm.writePlain(column, plan.values, from, count, pages.body);
        }
    }
}
