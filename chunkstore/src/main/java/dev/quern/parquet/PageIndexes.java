package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import dev.quern.file.ByteRange;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.LittleEndian;
import dev.quern.vector.Selection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * The page indexes and Bloom filters of one column of a file, each read when it is first asked for. Those of a chunk are
 * verified; another program's are taken at its word, as its statistics are. Thread-safe, given a file for each thread.
 */
public final class PageIndexes {
    /** What a stored byte of an index comes to once it is parsed. */
    private static final int BYTES_PER_STORED_BYTE = 6;

    /** Reading this much of unwanted pages costs less than another call. */
    private static final long MAX_GAP = 8 << 10;

    private final Footer footer;
    private final int index;
    private final ParquetColumn column;
    private final AtomicReferenceArray<List<PageLocation>> locations;
    private final AtomicReferenceArray<PageBounds> bounds;
    private volatile byte @Nullable [] verified;

    /** Pages that lie together in the file, and the rows that they hold. */
    record Run(ByteRange bytes, int firstRow, int endRow) {}

    /** For the column at this place among the footer's, with its values read as the type, to which they widen. */
    public PageIndexes(Footer footer, int index, DataType type) {
        this.footer = footer;
        this.index = index;
        this.column = footer.column(index).readAs(type);
        this.locations = new AtomicReferenceArray<>(footer.rowGroups());
        this.bounds = new AtomicReferenceArray<>(footer.rowGroups());
    }

    /** About how much memory it can come to take. */
    public long byteSize() {
        long bytes = 0;
        for (int group = 0; group < footer.rowGroups(); group++) {
            bytes += Long.BYTES
                    + BYTES_PER_STORED_BYTE
                            * (places(group).offsetIndex().length()
                                    + places(group).columnIndex().length());
        }
        return bytes;
    }

    private IndexPlaces places(int group) {
        return footer.chunk(group, index).indexes();
    }

    private boolean isForeign() {
        return footer.chunk(0, index).isForeign();
    }

    /** Null if the file has none that can be relied on. */
    public @Nullable PageBounds bounds(ParquetFile file, int group) {
        IndexPlaces places = places(group);
        // Writers disagree on what to say of a page with a NaN. Ours then has no index.
        if (places.columnIndex().length() == 0
                || places.offsetIndex().length() == 0
                || (isForeign()
                        && (column.type().physical() == PhysicalType.DOUBLE || !footer.hasStatedRange(group, index)))) {
            return null;
        }
        if (bounds.get(group) == null) {
            bounds.set(group, explained(file, () -> readBounds(file, group)));
        }
        return bounds.get(group);
    }

    private PageBounds readBounds(ParquetFile file, int group) throws IOException {
        List<PageLocation> pages = locations(file, group);
        ColumnIndex stated = Util.readColumnIndex(
                new ByteArrayInputStream(read(file, places(group).columnIndex())));
        require(stated.getNull_pagesSize() == pages.size(), "its page indexes disagree");
        long[] ends = new long[pages.size()];
        List<ColumnBounds> all = new ArrayList<>();
        for (int page = 0; page < ends.length; page++) {
            ends[page] = endRow(pages, page, group);
            all.add(StatedBounds.ofPage(
                    column, stated, page, ends[page] - pages.get(page).getFirst_row_index()));
        }
        return new PageBounds(ends, List.copyOf(all));
    }

    private long endRow(List<PageLocation> pages, int page, int group) {
        return page + 1 < pages.size() ? pages.get(page + 1).getFirst_row_index() : footer.rowCount(group);
    }

    private List<PageLocation> locations(ParquetFile file, int group) throws IOException {
        if (locations.get(group) == null) {
            List<PageLocation> pages = Util.readOffsetIndex(
                            new ByteArrayInputStream(read(file, places(group).offsetIndex())))
                    .getPage_locations();
            require(
                    !pages.isEmpty()
                            && pages.get(0).getFirst_row_index() == 0
                            && IntStream.range(0, pages.size())
                                    .allMatch(
                                            page -> pages.get(page).getFirst_row_index() < endRow(pages, page, group)),
                    "its offset index is out of order");
            locations.set(group, pages);
        }
        return locations.get(group);
    }

    /** Of a chunk: the data pages that hold the needed rows. Without an index, that is all of them. */
    List<Run> runs(ParquetFile file, int group, Selection needed) {
        if (places(group).offsetIndex().length() == 0) {
            return List.of(everyPage(footer.chunk(group, index), (int) footer.rowCount(group)));
        }
        List<PageLocation> pages = explained(file, () -> locations(file, group));
        List<Run> runs = new ArrayList<>();
        for (int page = 0; page < pages.size(); page++) {
            PageLocation place = pages.get(page);
            int first = (int) place.getFirst_row_index();
            int end = (int) endRow(pages, page, group);
            if (needed.between(first, end).count() > 0) {
                long offset = place.getOffset();
                if (!runs.isEmpty() && offset - runs.get(runs.size() - 1).bytes.end() <= MAX_GAP) {
                    Run before = runs.remove(runs.size() - 1);
                    offset = before.bytes.offset();
                    first = before.firstRow;
                }
                runs.add(new Run(
                        new ByteRange(offset, place.getOffset() + place.getCompressed_page_size() - offset),
                        first,
                        end));
            }
        }
        return runs;
    }

    static Run everyPage(ColumnChunk chunk, int rows) {
        long dictionary = chunk.dictionaryPage().length();
        return new Run(new ByteRange(chunk.offset() + dictionary, chunk.length() - dictionary), 0, rows);
    }

    /** False only if the row group's Bloom filter shows that it has none of the values, of which none is NULL. */
    public boolean mayHold(ParquetFile file, int group, List<Value> values) {
        ByteRange filter = places(group).bloomFilter();
        if (filter.length() == 0 || !hashesAsStored()) {
            return true;
        }
        return explained(
                file,
                () -> BloomFilters.mayHold(
                        file,
                        filter,
                        isForeign() ? null : read(file, places(group).bloomChecksums()),
                        column,
                        values));
    }

    /** Whether {@link StoredForm} gives a value the bytes that the file has for it. */
    private boolean hashesAsStored() {
        PhysicalType physical = column.type().physical();
        if (physical != footer.column(index).type().physical()) {
            return false;
        }
        return !isForeign()
                || (column.conversion() == ParquetColumn.Conversion.NONE
                        && switch (column.stored()) {
                            case INT32, INT64 -> physical == PhysicalType.LONG;
                            case FLOAT, DOUBLE -> true;
                            case BYTE_ARRAY -> physical == PhysicalType.BYTES;
                            default -> false;
                        });
    }

    /** Of a chunk: reads all of a row group's, and fails if any is damaged. */
    void verify(ParquetFile file, int group) {
        if (places(group).offsetIndex().length() > 0) {
            explained(file, () -> {
                ByteRange filter = places(group).bloomFilter();
                return BloomFilters.read(
                        file, filter, filter, read(file, places(group).bloomChecksums()));
            });
        }
    }

    private byte[] read(ParquetFile file, ByteRange part) {
        if (isForeign()) {
            return file.readIndex(part);
        }
        long start = places(0).offsetIndex().offset();
        byte[] all = verified;
        if (all == null) {
            int length = (int) (places(footer.rowGroups() - 1).bloomChecksums().end() - start);
            all = file.readIndex(new ByteRange(start, length + Integer.BYTES));
            require(
                    LittleEndian.intAt(all, length) == FooterCodec.checksum(all, 0, length),
                    "a page index's checksum does not match");
            verified = all;
        }
        return Arrays.copyOfRange(all, (int) (part.offset() - start), (int) (part.end() - start));
    }

    private interface Reading<T> {
        T get() throws IOException;
    }

    private <T> T explained(ParquetFile file, Reading<T> reading) {
        try {
            return reading.get();
        } catch (IOException | RuntimeException e) {
            throw file.failure(column, e);
        }
    }
}
