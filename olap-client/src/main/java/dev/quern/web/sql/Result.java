package dev.quern.web.sql;

import dev.quern.output.Cells;
import dev.quern.session.KeptRows;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows that one run of a statement gave. They are freed when its last user closes it. Thread-safe. */
final class Result implements AutoCloseable {
    /** A page ends with the row that takes it past so many characters. */
    private static final int PAGE_CHARACTERS = 2 << 20;

    /** For the quotes and the comma, so that a page of many empty columns ends too. */
    private static final int CELL_CHARACTERS = 4;

    private final List<String> names;
    private final List<DataType> types;
    private final ZoneId timeZone;
    private final int outputThreads;
    private final KeptRows rows;

    /** The row at which each batch ends. */
    private final List<Long> ends = new ArrayList<>();

    private long rowCount;
    private long bytes;
    private int users = 1;

    /** Every cell is text, so that no digit is lost in the browser. */
    record Page(long offset, long rowCount, List<List<@Nullable String>> rows) {}

    Result(List<String> names, List<DataType> types, ZoneId timeZone, int outputThreads, KeptRows rows) {
        this.names = names;
        this.types = types;
        this.timeZone = timeZone;
        this.outputThreads = outputThreads;
        this.rows = rows;
    }

    List<String> names() {
        return names;
    }

    List<DataType> types() {
        return types;
    }

    ZoneId timeZone() {
        return timeZone;
    }

    int outputThreads() {
        return outputThreads;
    }

    synchronized long rowCount() {
        return rowCount;
    }

    synchronized long bytes() {
        return bytes;
    }

    /** Keeps the first rows of a borrowed batch. */
    synchronized void add(Batch batch, int count) {
        BatchScratch space = new BatchScratch();
        Batch flat = Batch.of(count, new BatchScratch().flatten(space.take(batch, Selection.all(count))));
        rows.add(rowCount + 1, flat);
        rowCount += count;
        bytes += flat.byteSize();
        ends.add(rowCount);
    }

    /** Fewer rows than the limit if they are huge, but at least one if there is any. */
    synchronized Page page(long offset, int limit) {
        List<List<@Nullable String>> page = new ArrayList<>();
        Cells cells = new Cells(names, types, timeZone);
        long end = offset + Math.min(limit, Math.max(0, rowCount - offset));
        long characters = 0;
        while (offset + page.size() < end && characters < PAGE_CHARACTERS) {
            Batch batch = read(offset + page.size(), end);
            cells.load(batch);
            for (int row = 0; row < batch.rowCount() && characters < PAGE_CHARACTERS; row++) {
                @Nullable String[] texts = new String[types.size()];
                for (int column = 0; column < texts.length; column++) {
                    String text = cells.text(column, row);
                    texts[column] = text;
                    characters += CELL_CHARACTERS + (text == null ? 0 : text.length());
                }
                page.add(Arrays.asList(texts));
            }
        }
        return new Page(offset, rowCount, page);
    }

    /** The taker may be slow, and holds up no other reader. */
    void forEach(Consumer<Batch> taker) {
        long end = rowCount();
        for (long offset = 0; offset < end; ) {
            Batch batch = read(offset, end);
            taker.accept(batch);
            offset += batch.rowCount();
        }
    }

    /** A copy of the rows from the offset to the end, or to that of their batch if it is nearer. */
    private synchronized Batch read(long offset, long end) {
        int found = Collections.binarySearch(ends, offset + 1);
        List<Batch> copy = new ArrayList<>(1);
        rows.read(
                offset + 1, Math.min(end, ends.get(found < 0 ? -found - 1 : found)), batch -> copy.add(batch.retain()));
        return copy.get(0);
    }

    /** Adds a user, who must close it too. */
    synchronized Result share() {
        users++;
        return this;
    }

    @Override
    public synchronized void close() {
        if (--users == 0) {
            rows.close();
        }
    }
}
