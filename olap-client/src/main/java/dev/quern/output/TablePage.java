package dev.quern.output;

import dev.quern.type.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** The rows of a table that wait to be aligned: the escaped UTF-8 of each cell, and its width on a terminal. */
final class TablePage {
    /** Without these, a value is printable as it is, and each of its bytes fills one character cell. */
    private static final ByteSet IRREGULAR = new ByteSet(value -> value < ' ' || value >= 0x7F);

    private static final byte[] NULL = Box.NULL.getBytes(StandardCharsets.UTF_8);

    private final Cells cells;
    private final SharedLines threads;
    private final int columns;
    private final Part[] parts;

    /** For each row, the part that has its text, and where that starts. */
    private byte[] owners = {};

    private int[] starts = {};

    /** Of each cell, row by row. A cell starts where the one before it in its row ends. */
    private int[] ends = {};

    private int[] widths = {};
    private int rowCount;

    /** What one thread has spelled, and the widest that it has met in each column. */
    private record Part(TextBuffer text, int[] widest) {}

    TablePage(Cells cells, SharedLines threads) {
        this.cells = cells;
        this.threads = threads;
        this.columns = cells.columnCount();
        this.parts = new Part[threads.threads()];
        Arrays.setAll(parts, thread -> new Part(new TextBuffer(), Box.measure(cells, List.of())));
    }

    /** Rows of the batch that was loaded last. */
    void add(int first, int count) {
        int shift = rowCount - first;
        rowCount += count;
        if (rowCount > starts.length) {
            owners = Arrays.copyOf(owners, 2 * rowCount);
            starts = Arrays.copyOf(starts, owners.length);
            ends = Arrays.copyOf(ends, owners.length * columns);
            widths = Arrays.copyOf(widths, ends.length);
        }
        threads.share(first, count, (thread, from, end) -> {
            Arrays.fill(owners, from + shift, end + shift, (byte) thread);
            for (int row = from; row < end; row++) {
                add(row, row + shift, parts[thread]);
            }
        });
    }

    private void add(int row, int place, Part part) {
        starts[place] = part.text.length();
        for (int column = 0, cell = place * columns; column < columns; column++, cell++) {
            int width = append(column, row, part.text);
            widths[cell] = width;
            ends[cell] = part.text.length();
            if (width > part.widest[column]) {
                part.widest[column] = width;
            }
        }
    }

    /** Returns the width. */
    private int append(int column, int row, TextBuffer text) {
        int start = text.length();
        if (!cells.append(column, row, text)) {
            text.append(NULL, 0, NULL.length);
        } else if (cells.isText(column) && IRREGULAR.occursIn(text, start)) {
            String escaped = Printable.escape(TextResult.cut(text, start));
            text.append(escaped);
            return Printable.width(escaped);
        }
        return text.length() - start;
    }

    int rowCount() {
        return rowCount;
    }

    long bytes() {
        long bytes = 0;
        for (Part part : parts) {
            bytes += part.text.length();
        }
        return bytes;
    }

    /** The width in which a column's heading and all of its values so far fit, those of earlier pages included. */
    int widest(int column) {
        return Arrays.stream(parts).mapToInt(part -> part.widest[column]).max().orElseThrow();
    }

    /** Several threads may call it at once. */
    void draw(int row, Box box, TextBuffer line) {
        byte[] text = parts[owners[row]].text.bytes();
        int start = starts[row];
        for (int column = 0, cell = row * columns; column < columns; column++, cell++) {
            box.cell(column, text, start, ends[cell], widths[cell], line);
            start = ends[cell];
        }
        box.endRow(line);
    }

    void clear() {
        for (Part part : parts) {
            part.text.clear();
        }
        rowCount = 0;
    }
}
