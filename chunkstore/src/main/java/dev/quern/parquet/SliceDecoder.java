package dev.quern.parquet;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.PhysicalType;
import dev.quern.vector.Batch;
import dev.quern.vector.Codes;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.io.IOException;
import java.util.Optional;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Decodes runs of rows from one column of a row group of any size. It
 * keeps its place, so runs are cheapest in ascending order. It relies on no statistics. One thread only.
 */
public final class SliceDecoder {
    private static final int READ_AHEAD = 1 << 15;
    private static final int PAGES_PER_ACCOUNT = 16;

    /** Numbers with more different values are quicker to work on without their dictionary. */
    private static final int MAX_NUMBER_ENTRIES = 4096;

    private final MemoryAccount memory;
    private final PageBuffers pages;
    private final Dictionary dictionary;
    private final ColumnBuffer values;
    private final ColumnBuffer narrow;
    private @Nullable Place place;
    private @Nullable ColumnReader flat;
    private @Nullable NestedSlices nested;
    private long position;

    private record Place(ParquetFile file, int group, int column) {}

    /** It shares the account with decoders for up to so many columns, and streams a page that is large for its share. */
    public SliceDecoder(MemoryAccount memory, int columns) {
        this.memory = memory;
        this.pages = new PageBuffers(memory, READ_AHEAD, memory.limit() / PAGES_PER_ACCOUNT / columns);
        this.dictionary = new Dictionary(memory);
        this.values = new ColumnBuffer(memory);
        this.narrow = new ColumnBuffer(memory);
    }

    /** Of a flat column whose every page holds codes. Empty if it has no dictionary after all. */
    public Optional<FlatVector> dictionary(ParquetFile file, Footer footer, int group, Field field) {
        Place wanted = new Place(file, group, field.id() - 1);
        if (!wanted.equals(place) || position == footer.rowCount(group)) {
            start(wanted, footer);
        }
        try {
            ColumnReader reader = requireNonNull(flat);
            return reader.hasMore() && reader.isCoded() ? Optional.of(dictionary.entries()) : Optional.empty();
        } catch (IOException | RuntimeException e) {
            throw file.failure(footer.column(wanted.column), e);
        }
    }

    /**
     * The field is one of {@link Footer#fields}. A page without any {@code needed} row, which count from the first, is not
     * decoded. The result is borrowed until the next call, but not its dictionary.
     */
    public StoredColumn decode(
            ParquetFile file, Footer footer, int group, Field field, long first, int rows, Selection needed) {
        Place wanted = new Place(file, group, field.id() - 1);
        if (!wanted.equals(place) || first < position) {
            start(wanted, footer);
        }
        long skipped = first - position;
        position = first + rows;
        try {
            if (nested != null) {
                return new StoredColumn.Plain(nested.read(skipped, rows));
            }
            skip(requireNonNull(flat), skipped);
            return read(flat, rows, needed);
        } catch (IOException | RuntimeException e) {
            throw file.failure(footer.column(wanted.column), e);
        }
    }

    private void start(Place at, Footer footer) {
        if (nested != null) {
            nested.close();
            nested = null;
        }
        if (footer.shape(at.column).kind() == Shape.Kind.LEAF) {
            ColumnChunk chunk = footer.chunk(at.group, at.column);
            flat = new ColumnReader(
                    at.file, footer.column(at.column), chunk, footer.rowCount(at.group), pages, dictionary);
        } else {
            nested = new NestedSlices(at.file, footer, at.group, at.column, memory);
        }
        place = at;
        position = 0;
    }

    private void skip(ColumnReader reader, long rows) throws IOException {
        for (long left = rows; left > 0; ) {
            int count = reader.available();
            if (count <= left) {
                reader.skipPage();
            } else {
                count = (int) Math.min(left, Batch.DEFAULT_ROWS);
                if (reader.isCoded()) {
                    reader.take(count).readCodes(narrow.start(count).codes(Integer.BYTES), 0, count, null);
                } else {
                    reader.take(count).readValues(values.start(count), 0, count);
                }
            }
            left -= count;
        }
    }

    private StoredColumn read(ColumnReader reader, int rows, Selection needed) throws IOException {
        DataType type = reader.column().type();
        values.start(rows);
        int at = 0;
        if (keepsCodes(reader)) {
            FlatVector entries = dictionary.entries();
            Codes codes = narrow.start(rows).codes(Widths.ofCodes(entries.size() - 1));
            while (at < rows && keepsCodes(reader)) {
                int count = Math.min(rows - at, reader.available());
                if (skips(reader, at, count, needed)) {
                    NarrowCodes.clear(codes, at, count);
                } else {
                    reader.take(count).readCodes(codes, at, count, null);
                }
                at += count;
            }
            MalformedParquetException.require(entries.equals(dictionary.entries()), "it has two dictionaries");
            if (at == rows) {
                return new StoredColumn.Coded(codes, entries);
            }
            expand(codes, at);
        }
        while (at < rows) {
            int count = Math.min(rows - at, reader.available());
            if (skips(reader, at, count, needed)) {
                values.blank(type.physical(), at, count);
            } else {
                reader.take(count).readValues(values, at, count);
            }
            at += count;
        }
        FlatVector vector = values.vector(type.physical());
        ValueChecks.check(type, vector);
        return new StoredColumn.Plain(vector);
    }

    /** Leaves the current page if these are its last rows and none of them is needed. */
    private static boolean skips(ColumnReader reader, int at, int count, Selection needed) throws IOException {
        boolean unwanted =
                count == reader.available() && needed.between(at, at + count).count() == 0;
        if (unwanted) {
            reader.skipPage();
        }
        return unwanted;
    }

    /** Whether the next page is to be read as codes. */
    private boolean keepsCodes(ColumnReader reader) throws IOException {
        reader.available();
        ParquetColumn column = reader.column();
        return column.stored() == Type.BOOLEAN
                || (reader.isCoded()
                        && (column.type().physical() == PhysicalType.BYTES
                                || dictionary.stored() <= MAX_NUMBER_ENTRIES));
    }

    /** The writer gave up its dictionary after so many of the rows, which now need their values too. */
    private void expand(Codes codes, int rows) {
        int[] wide = pages.codes(rows);
        codes.gather(Selection.all(rows), wide);
        dictionary.expand(wide, rows, values, 0);
        byte[] levels = pages.levels(rows);
        for (int row = 0; row < rows; row++) {
            levels[row] = (byte) (wide[row] == dictionary.stored() ? 0 : 1);
        }
        values.markNulls(levels, 0, rows);
    }

    /** What was last decoded, in as few bytes as will do. It is borrowed in the same way. */
    public StoredColumn narrowed(StoredColumn decoded) {
        if (!(decoded instanceof StoredColumn.Plain plain && plain.values() instanceof LongVector longs)) {
            return decoded;
        }
        return narrow.narrowed(longs, pages.codes(longs.size()));
    }
}
