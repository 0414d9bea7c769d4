package dev.quern.parquet;

import dev.quern.file.ByteRange;
import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.ColumnChunk.Layout;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Codes;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes whole columns of a chunk's row groups into arrays that it reuses, field by field. One thread only. */
public final class ZoneDecoder {
    /** Any column of numbers is one read. Larger ones, of text, pass through a window of this size. */
    private static final int READ_AHEAD = 1 << 20;

    /** Pages of long text are this short, and still worth skipping. */
    private static final int SHORT_PAGE_ROWS = 2048;

    private final MemoryAccount memory;
    private final PageBuffers pages;
    private final Map<Integer, FieldBuffers> fields = new HashMap<>();

    private static final class FieldBuffers {
        final ColumnBuffer values;
        final Dictionary dictionary;

        /** Whose dictionary it holds. */
        @Nullable
        ColumnChunk chunk;

        FieldBuffers(MemoryAccount memory) {
            values = new ColumnBuffer(memory);
            dictionary = new Dictionary(memory);
        }
    }

    public ZoneDecoder(MemoryAccount memory) {
        this.memory = memory;
        this.pages = new PageBuffers(memory, READ_AHEAD, Long.MAX_VALUE);
    }

    /** Whether the rows lie so close that there is no point in looking for pages without any. */
    public static boolean needsEveryPage(Selection needed, int rows) {
        for (int first = 0; needed.count() < rows && first < rows; first += SHORT_PAGE_ROWS) {
            if (needed.between(first, first + SHORT_PAGE_ROWS).count() == 0) {
                return false;
            }
        }
        return true;
    }

    /** The parts of the file that {@link #decode} reads. */
    public static List<ByteRange> ranges(
            ParquetFile file, Footer footer, int group, Field field, Selection needed, @Nullable PageIndexes indexes) {
        if (!footer.bounds(group, field).mayHaveValues()) {
            return List.of();
        }
        ColumnChunk chunk = footer.chunk(group, footer.columnOf(field));
        List<ByteRange> ranges = new ArrayList<>(List.of(chunk.dictionaryPage()));
        runs(file, footer, group, chunk, needed, indexes).forEach(run -> ranges.add(run.bytes()));
        return ranges;
    }

    private static List<PageIndexes.Run> runs(
            ParquetFile file,
            Footer footer,
            int group,
            ColumnChunk chunk,
            Selection needed,
            @Nullable PageIndexes indexes) {
        return indexes == null
                ? List.of(PageIndexes.everyPage(chunk, Math.toIntExact(footer.rowCount(group))))
                : indexes.runs(file, group, needed);
    }

    /** Of a column that has one. It is immutable, and is not read again if the column is decoded next. */
    public FlatVector dictionary(ParquetFile file, Footer footer, int group, Field field) {
        try {
            return start(file, footer, group, field, List.of()).dictionary().entries();
        } catch (IOException | RuntimeException e) {
            throw file.failure(footer.column(footer.columnOf(field)), e);
        }
    }

    /**
     * Only the {@code needed} rows, which ascend, are sure to be decoded, and given the indexes only their pages are fetched.
     * The column is borrowed until the same field is decoded again, but its dictionary is immutable.
     */
    public StoredColumn decode(
            ParquetFile file, Footer footer, int group, Field field, Selection needed, @Nullable PageIndexes indexes) {
        int rows = Math.toIntExact(footer.rowCount(group));
        ColumnBounds bounds = footer.bounds(group, field);
        if (!bounds.mayHaveValues()) {
            return new StoredColumn.Plain(ConstantVector.of(field.type().physical(), Value.NULL, rows));
        }
        int index = footer.columnOf(field);
        ColumnChunk chunk = footer.chunk(group, index);
        try {
            List<PageIndexes.Run> runs = runs(file, footer, group, chunk, needed, indexes);
            Wanted wanted = new Wanted(start(file, footer, group, field, runs), runs, needed);
            return decode(wanted, chunk, bounds, buffers(field).values.start(rows));
        } catch (IOException | RuntimeException e) {
            throw file.failure(footer.column(index), e);
        }
    }

    private FieldBuffers buffers(Field field) {
        return fields.computeIfAbsent(field.id(), id -> new FieldBuffers(memory));
    }

    /** A reader that has the column's dictionary, if there is one. */
    @SuppressWarnings("ReferenceEquality") // Those of two files may be equal.
    private ColumnReader start(ParquetFile file, Footer footer, int group, Field field, List<PageIndexes.Run> runs)
            throws IOException {
        ParquetColumn column = footer.column(footer.columnOf(field));
        ColumnChunk chunk = footer.chunk(group, footer.columnOf(field));
        if (!column.widensTo(field.type())) {
            throw new MalformedParquetException("it holds " + column.type() + ", not " + field.type());
        }
        FieldBuffers buffers = buffers(field);
        ColumnReader reader = new ColumnReader(
                file, column.readAs(field.type()), chunk, footer.rowCount(group), pages, buffers.dictionary);
        ByteRange page = chunk.dictionaryPage();
        if (buffers.chunk == chunk) {
            reader.assumeDictionary();
        } else {
            buffers.chunk = null;
            if (page.length() > 0) {
                boolean adjoins = !runs.isEmpty() && runs.get(0).bytes().offset() == page.end();
                reader.readDictionary(adjoins ? runs.get(0).bytes().end() : page.end());
                buffers.chunk = chunk;
            }
        }
        return reader;
    }

    private static StoredColumn decode(Wanted wanted, ColumnChunk chunk, ColumnBounds bounds, ColumnBuffer buffer)
            throws IOException {
        PhysicalType physical = wanted.reader.column().type().physical();
        if (chunk.layout() == Layout.CODES) {
            Codes codes = buffer.codes(Widths.ofCodes(chunk.distinct() - (bounds.mayHaveNulls() ? 0 : 1)));
            wanted.read((page, at, count, rows) -> page.readCodes(codes, at, count, rows));
            return new StoredColumn.Coded(codes, wanted.reader.dictionary().entries());
        } else if (chunk.layout() == Layout.OFFSETS && physical == PhysicalType.LONG) {
            long base = ((Value.OfLong) bounds.lower()).value();
            int maxOffset = (int) (((Value.OfLong) bounds.upper()).value() - base);
            Codes offsets = buffer.codes(Widths.ofCodes(maxOffset));
            wanted.read((page, at, count, rows) -> page.readOffsets(offsets, buffer, at, base, rows));
            return new StoredColumn.Offsets(offsets, base, maxOffset, buffer.validity());
        }
        wanted.read((page, at, count, rows) -> page.readValues(buffer, at, count));
        return new StoredColumn.Plain(buffer.vector(physical));
    }

    private interface PageTask {
        void read(DataPage page, int at, int count, Selection needed) throws IOException;
    }

    private record Wanted(ColumnReader reader, List<PageIndexes.Run> runs, Selection needed) {
        /** Walks every header of a run, so that a damaged row count cannot shift rows unseen. */
        void read(PageTask task) throws IOException {
            for (PageIndexes.Run run : runs) {
                reader.jump(run);
                for (int at = run.firstRow(); at < run.endRow(); ) {
                    int count = reader.available();
                    Selection rows = needed.between(at, at + count);
                    if (rows.count() == 0) {
                        reader.skipPage();
                    } else {
                        task.read(reader.take(count), at, count, rows);
                    }
                    at += count;
                }
            }
        }
    }
}
