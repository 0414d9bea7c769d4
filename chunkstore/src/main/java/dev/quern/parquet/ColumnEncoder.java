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
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.DistinctSketch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.KeyHasher;
import dev.quern.vector.LongRange;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
final class ColumnEncoder implements AutoCloseable {
    /** A page of integers and its decoded rows then stay near the processor, and a sparse scan can skip pages. */
    private static final int PAGE_ROWS = 8192;

    private static final int TEXT_PAGE_BYTES = 1 << 19;
    private static final int SAMPLE_BYTES = 1 << 16;

    private final MemoryAccount memory;
    private final PageWriter pages;
    private final DictionaryBuilder dictionaries;
    private final DecodedForm decoded;
    private final DeltaEncoder deltas = new DeltaEncoder();
    private final VectorScratch scratch = new VectorScratch();
    private final KeyHasher hasher = new KeyHasher();
    private final VectorScratch slices = new VectorScratch();
    private final long[] levels = new long[PAGE_ROWS];

    /**
     * Values as they came and in their {@link StoredForm}, and the different ones among them unless those are too many. The
     * bounds of text without a dictionary are left to its pages.
     */
    private record Survey(
            FlatVector present,
            FlatVector stored,
            ColumnBounds bounds,
            @Nullable FlatVector distinct) {}

    /** How a column is written. So many of its rows are not NULL. */
    private record Plan(Encoding encoding, Survey survey, long @Nullable [] validity, int count, long nans) {
        @Nullable
        FlatVector dictionary() {
            return encoding == Encoding.RLE_DICTIONARY ? survey.distinct : null;
        }
    }

    ColumnEncoder(MemoryAccount memory) {
        this.memory = memory;
        pages = new PageWriter(memory);
        dictionaries = new DictionaryBuilder(memory);
        decoded = new DecodedForm(memory);
    }

    /** The keeper, if there is one, is lent the column as a reader would decode it, unless all of it is NULL. */
    EncodedColumn encode(
            ParquetColumn column,
            Vector vector,
            ColumnHistory history,
            boolean bloomFilter,
            @Nullable Consumer<StoredColumn> keeper) {
        Plan plan = vector instanceof DictionaryVector coded ? planCodes(column, coded, history) : null;
        long flatBytes = plan != null || vector instanceof FlatVector ? 0 : 2L * Long.BYTES * vector.size();
        memory.reserve(flatBytes);
        try {
            Vector values = plan == null ? new VectorScratch().flatten(vector) : vector;
            plan = plan == null ? planValues(column, (FlatVector) values, history) : plan;
            if (keeper != null && plan.count > 0) {
                keeper.accept(decoded(column, values, plan, history));
            }
            return write(column, vector.size(), plan, bloomFilter);
        } finally {
            memory.release(flatBytes);
        }
    }

    /** Values without a dictionary are flat. */
    private StoredColumn decoded(ParquetColumn column, Vector values, Plan plan, ColumnHistory history) {
        FlatVector dictionary = plan.dictionary();
        long[] validity = plan.count == values.size() ? null : plan.validity;
        return dictionary == null
                ? decoded.ofValues(column, ((FlatVector) values).withValidity(validity))
                : decoded.ofCodes(
                        column, dictionary, dictionaries.codes(0), validity, values.size(), history.dictionary);
    }

    private Plan planValues(ParquetColumn column, FlatVector vector, ColumnHistory history) {
        FlatVector present = withoutNulls(vector);
        Survey survey = survey(column, present, present.size(), history);
        Encoding encoding = survey.stored instanceof LongVector longs
                ? choose(column, longs, longs.size(), survey)
                : survey.distinct == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
        return new Plan(encoding, survey, vector.validity(), present.size(), ColumnStatistics.countNans(present));
    }

    /** Null unless the rows are best stored as codes too. Then no more than a sample of them is ever flat. */
    private @Nullable Plan planCodes(ParquetColumn column, DictionaryVector vector, ColumnHistory history) {
        if (vector.physical() != PhysicalType.LONG && vector.physical() != PhysicalType.BYTES) {
            return null;
        }
        UsedEntries used = new UsedEntries(vector);
        int count = used.rowsWithValues();
        Survey survey = survey(column, used.entries(), count, history);
        if (survey.distinct == null) {
            return null;
        } else if (survey.stored instanceof LongVector) {
            FlatVector sample = withoutNulls(slices.takeFlat(
                    vector.dictionary(), Selection.of(vector.codes(), Math.min(PAGE_ROWS, vector.size()))));
            if (choose(column, (LongVector) sample, count, survey) != Encoding.RLE_DICTIONARY) {
                return null;
            }
        }
        used.spread(dictionaries.codes(vector.size()));
        return new Plan(Encoding.RLE_DICTIONARY, survey, used.validity(), count, 0);
    }

    /** Of the values, none of them NULL, that so many rows have. */
    private Survey survey(ParquetColumn column, FlatVector present, int rows, ColumnHistory history) {
        FlatVector stored = StoredForm.of(column, present);
        BytesVector texts = stored instanceof BytesVector bytes && bytes.size() > 0
                ? dictionaries.build(bytes, rows, history)
                : null;
        FlatVector bounded = present instanceof BytesVector ? texts : present;
        ColumnBounds bounds = bounded == null
                ? ColumnBounds.UNKNOWN
                : ColumnStatistics.boundsOf(column.type(), bounded, 0, bounded.size());
        checkRange(column, bounds);
        FlatVector distinct = stored instanceof LongVector longs && longs.size() > 0
                ? distinctNumbers(column, longs, rows, bounds)
                : texts;
        sketch(distinct != null ? distinct : stored, history.sketch);
        return new Survey(present, stored, bounds, distinct);
    }

    private EncodedColumn write(ParquetColumn column, int rows, Plan plan, boolean bloomFilter) {
        FlatVector dictionary = plan.dictionary();
        pages.start();
        ColumnMetaData metadata = new ColumnMetaData();
        if (dictionary != null) {
            writeDictionary(column, dictionary, plan.count);
            metadata.setDictionary_page_offset(0).addToEncodings(Encoding.PLAIN);
        }
        metadata.setData_page_offset(pages.size());
        List<PageIndexWriter.Page> dataPages = writeRows(column, rows, plan);
        ColumnBounds bounds = plan.survey.bounds.equals(ColumnBounds.UNKNOWN)
                ? dataPages.stream()
                        .map(PageIndexWriter.Page::bounds)
                        .reduce(ColumnBounds.ALL_NULL, ColumnBounds::union)
                : plan.survey.bounds;
        ColumnStatistics statistics = new ColumnStatistics(pages.size(), rows - plan.count, plan.nans, bounds);
        Statistics written = statistics.write(column);
        if (dictionary != null) {
            written.setDistinct_count(dictionary.size());
        }
        metadata.addToEncodings(Encoding.RLE);
        // The reader takes the last for that of the data pages.
        metadata.addToEncodings(plan.encoding);
        metadata.setType(column.stored())
                .setPath_in_schema(List.of(column.name()))
                .setCodec(pages.codec())
                .setNum_values(rows)
                .setTotal_uncompressed_size(pages.rawSize())
                .setTotal_compressed_size(pages.size())
                .setStatistics(written);
        FlatVector distinct = plan.survey.distinct;
        return new EncodedColumn(
                pages.toByteArray(),
                metadata,
                statistics,
                dataPages,
                PageIndexWriter.columnIndex(column, dataPages),
                bloomFilter && plan.count > 0
                        ? BloomFilters.write(column, distinct != null ? distinct : plan.survey.stored)
                        : new byte[0]);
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
    private @Nullable LongVector distinctNumbers(
            ParquetColumn column, LongVector values, int rows, ColumnBounds bounds) {
        // The bounds of floats are not those of their bits.
        LongRange range = bounds.lower() instanceof Value.OfLong low && bounds.upper() instanceof Value.OfLong high
                ? new LongRange(low.value(), high.value())
                : new LongRange(Long.MIN_VALUE, Long.MAX_VALUE);
        return column.stored() == Type.BOOLEAN
                ? LongVector.of(range.low(), range.high())
                : dictionaries.build(values.values(), values.size(), rows, range);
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

    /** For so many numbers, of which the sample may be all. */
    private Encoding choose(ParquetColumn column, LongVector sample, int count, Survey survey) {
        if (count == 0 || column.stored() == Type.BOOLEAN) {
            return Encoding.PLAIN;
        }
        Encoding encoding = Encoding.PLAIN;
        long bytes = (long) count * column.width();
        if (column.isInteger() && sample.size() > 0) {
            long deltaBytes =
                    deltas.estimateBytes(sample.values(), sample.size(), column.width()) * count / sample.size();
            if (Widths.ofOffsets(survey.bounds) < Long.BYTES || deltaBytes < bytes * 7 / 8) {
                encoding = Encoding.DELTA_BINARY_PACKED;
                bytes = deltaBytes;
            }
        }
        FlatVector dictionary = survey.distinct;
        // Codes decode faster than deltas and can be picked out one by one, so they may be a little larger.
        return dictionary != null
                        && (long) dictionary.size() * column.width() + codeBytes(dictionary, count) <= bytes * 3 / 2
                ? Encoding.RLE_DICTIONARY
                : encoding;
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

    private List<PageIndexWriter.Page> writeRows(ParquetColumn column, int rowCount, Plan plan) {
        int pageRows = PAGE_ROWS;
        int valueCount = plan.count;
        if (plan.encoding == Encoding.PLAIN && valueCount > 0 && column.type().physical() != PhysicalType.LONG) {
            long valueBytes = plan.survey.stored.byteSize() / valueCount;
            pageRows = (int) Math.min(PAGE_ROWS, TEXT_PAGE_BYTES / valueBytes + 1);
            int sample = (int) Math.min(valueCount, SAMPLE_BYTES / valueBytes + 1);
            StoredForm.writePlain(column, plan.survey.stored, (valueCount - sample) / 2, sample, pages.body);
            pages.chooseCodec(0);
            pages.dropBody();
        }
        RunBounds bounds = pageBounds(column, plan);
        List<PageIndexWriter.Page> written = new ArrayList<>();
        int from = 0;
        for (int row = 0; row < rowCount; row += pageRows) {
            int rows = Math.min(pageRows, rowCount - row);
            int count = column.optional() ? writeLevels(plan.validity, row, rows) : rows;
            writeValues(column, plan, from, count);
            int start = pages.size();
            pages.write(new PageHeader()
                    .setType(PageType.DATA_PAGE)
                    .setData_page_header(new DataPageHeader(rows, plan.encoding, Encoding.RLE, Encoding.RLE)));
            written.add(new PageIndexWriter.Page(
                    start,
                    pages.size() - start,
                    row,
                    rows - count,
                    count == 0 ? ColumnBounds.ALL_NULL : bounds.of(from, count)));
            from += count;
        }
        return written;
    }

    private RunBounds pageBounds(ParquetColumn column, Plan plan) {
        FlatVector dictionary = plan.dictionary();
        PhysicalType physical = column.type().physical();
        if (plan.nans > 0) {
            return (from, count) -> ColumnBounds.UNKNOWN;
        }
        return dictionary != null && (physical == PhysicalType.LONG || physical == PhysicalType.BYTES)
                ? RunBounds.ofCodes(column.type(), dictionary, dictionaries.codes(0))
                : RunBounds.ofValues(column.type(), plan.survey.present);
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
        FlatVector dictionary = plan.dictionary();
        if (dictionary != null) {
            int width = codeWidth(dictionary);
            pages.body.write(width);
            HybridEncoder.write(dictionaries.codes(0), from, count, width, pages.body);
        } else if (plan.encoding == Encoding.DELTA_BINARY_PACKED) {
            deltas.write(((LongVector) plan.survey.stored).values(), from, count, column.width(), pages.body);
        } else {
            StoredForm.writePlain(column, plan.survey.stored, from, count, pages.body);
        }
    }

    @Override
    public void close() {
        pages.close();
    }
}
