package dev.quern.output;

import dev.quern.type.Plural;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A table for a file or a pipe, which omits nothing. It is aligned a page at a time, so that memory stays bounded; a
 * page that needs wider columns starts with a rule.
 */
final class StreamedTable implements ResultWriter {
    private static final int PAGE_ROWS = 10_000;
    private static final int PAGE_CELLS = 200_000;
    private static final int PAGE_BYTES = 4_000_000;

    /** A wider value juts out, so that one document does not pad every other row to its length. */
    private static final int WIDEST_PADDING = 250;

    private final Cells cells;
    private final OutputStream out;
    private final int pageRows;
    private final SharedLines lines;
    private final TablePage page;
    private long rowCount;
    private @Nullable Box box;

    StreamedTable(Cells cells, OutputStream out, int threads) {
        this.cells = cells;
        this.out = out;
        this.pageRows = Math.max(1, Math.min(PAGE_ROWS, PAGE_CELLS / Math.max(1, cells.columnCount())));
        this.lines = new SharedLines(out, cells.columnCount(), threads);
        this.page = new TablePage(cells, lines);
    }

    @Override
    public void write(Batch batch) throws IOException {
        cells.load(batch);
        for (int first = 0; first < batch.rowCount(); ) {
            int count = Math.min(batch.rowCount() - first, pageRows - page.rowCount());
            while (count > 1 && textBytes(first, count) > PAGE_BYTES) {
                count /= 2;
            }
            page.add(first, count);
            first += count;
            if (page.rowCount() >= pageRows || page.bytes() >= PAGE_BYTES) {
                drawPage();
                out.flush();
            }
        }
        rowCount += batch.rowCount();
    }

    /** Of some rows of the current batch, before they are escaped. */
    private long textBytes(int first, int count) {
        long bytes = 0;
        for (int column = 0; column < cells.columnCount(); column++) {
            if (cells.vector(column) instanceof BytesVector texts) {
                for (int row = first; row < first + count; row++) {
                    bytes += texts.isNull(row) ? 0 : texts.lengths()[row];
                }
            }
        }
        return bytes;
    }

    @Override
    public void finish() throws IOException {
        Box last = drawPage();
        last.close(Plural.count(rowCount, "row"));
        last.flushTo(out);
    }

    private Box drawPage() throws IOException {
        int[] widths = new int[cells.columnCount()];
        Arrays.setAll(widths, column -> Math.min(page.widest(column), WIDEST_PADDING));
        if (box == null) {
            box = new Box(cells, Screen.NONE, widths);
            box.heading((text, width) -> text);
        } else if (!box.hasWidths(widths)) {
            box = new Box(cells, Screen.NONE, widths);
            box.divider();
        }
        Box drawing = box;
        drawing.flushTo(out);
        lines.write(page.rowCount(), (row, text) -> page.draw(row, drawing, text));
        page.clear();
        return box;
    }
}
