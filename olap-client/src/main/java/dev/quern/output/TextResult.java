package dev.quern.output;

import com.google.common.base.Utf8;
import dev.quern.type.TextBuffer;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** A result as lines of UTF-8, one for each row. */
final class TextResult implements ResultFile.Writer, SharedLines.Speller {
    private final Cells cells;
    private final Spelling spelling;
    private final OutputStream out;
    private final SharedLines lines;
    private boolean started;
    private long rowCount;

    /** What sets one format apart. */
    interface Spelling {
        /** What comes before the rows, even if there are none. */
        String head();

        /** Of the cells' current batch. Several threads call it at once. */
        void appendRow(int row, boolean isFirst, TextBuffer text);

        default String tail(long rowCount) {
            return "";
        }
    }

    TextResult(Cells cells, Spelling spelling, OutputStream out, int threads) {
        this.cells = cells;
        this.spelling = spelling;
        this.out = out;
        this.lines = new SharedLines(out, cells.columnCount(), threads);
    }

    @Override
    public void append(int row, TextBuffer text) {
        spelling.appendRow(row, rowCount + row == 0, text);
    }

    /** A file that another program wrote may hold text that is not UTF-8. */
    @Override
    public void review(TextBuffer text) {
        if (!Utf8.isWellFormed(text.bytes(), 0, text.length())) {
            text.append(cut(text, 0));
        }
    }

    /** Takes back what was appended from {@code start} on. */
    static String cut(TextBuffer text, int start) {
        String value = new String(text.bytes(), start, text.length() - start, StandardCharsets.UTF_8);
        text.truncate(start);
        return value;
    }

    @Override
    public void write(Batch batch) throws IOException {
        cells.load(batch);
        if (batch.rowCount() > 0) {
            start();
            lines.write(batch.rowCount(), this);
            rowCount += batch.rowCount();
            out.flush();
        }
    }

    private void start() throws IOException {
        if (!started) {
            started = true;
            out.write(spelling.head().getBytes(StandardCharsets.UTF_8));
        }
    }

    @Override
    public void finish() throws IOException {
        start();
        out.write(spelling.tail(rowCount).getBytes(StandardCharsets.UTF_8));
        out.flush();
    }

    /** Only a file is closed, which also ends its compression. */
    @Override
    public void close() throws IOException {
        out.close();
    }
}
