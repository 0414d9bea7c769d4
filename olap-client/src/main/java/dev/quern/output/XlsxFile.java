package dev.quern.output;

import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A workbook with one sheet of rows. Text is written into its cells, not a shared table, so no row stays in memory. The XML
 * is spelled here, since libraries make objects of each cell, which takes longer than compressing it.
 */
public final class XlsxFile implements ResultFile.Writer {
    private static final int MAX_ROWS = 1 << 20;
    private static final int MAX_COLUMNS = 1 << 14;

    /** The widths of the columns come before the rows, and so fit only those of the first piece. */
    private static final int PIECE_BYTES = 1 << 20;

    private final Cells cells;
    private final XlsxPackage zip;
    private final WriteBehind pieces;
    private final XlsxStyles styles = new XlsxStyles();
    private final XlsxRows sheet = new XlsxRows(styles);
    private final List<XlsxColumn> columns = new ArrayList<>();
    private final List<String> sheetNames = new ArrayList<>();
    private final List<XlsxRows> textSheets = new ArrayList<>();
    private final Consumer<String> notices;
    private final boolean header;
    private final int frozenColumns;
    private TextBuffer spare = new TextBuffer();
    private boolean started;

    /** Given several threads, it compresses on one while it spells on another. */
    public XlsxFile(
            Cells cells,
            OutputStream out,
            String name,
            boolean header,
            SheetLook look,
            int threads,
            Consumer<String> notices) {
        if (cells.columnCount() > MAX_COLUMNS) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the result has %s, but a sheet holds %s"
                            .formatted(
                                    Plural.count(cells.columnCount(), "column"), Plural.count(MAX_COLUMNS, "column")));
        }
        this.cells = cells;
        this.notices = notices;
        this.header = header;
        frozenColumns = look.frozenColumns();
        sheetNames.add(name);
        for (int column = 0; column < cells.columnCount(); column++) {
            columns.add(new XlsxColumn(cells, column, sheet, look));
        }
        if (header) {
            sheet.startRow();
            columns.forEach(XlsxColumn::writeName);
            sheet.endRow();
        }
        zip = new XlsxPackage(out);
        pieces = new WriteBehind(zip, threads);
    }

    /** Fails if a sheet cannot hold so many rows. The caller asks before it writes any. */
    public static void checkRowCount(long rows, boolean header) {
        int room = header ? MAX_ROWS - 1 : MAX_ROWS;
        if (rows > room) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the result has more than the %s that a sheet holds%s; add a filter or LIMIT, or write CSV or Parquet"
                            .formatted(Plural.count(room, "row"), header ? " below its header" : ""));
        }
    }

    /** A small sheet after the first, to be added before any rows. A text that is too long for its cell goes on to the right. */
    public void addTextSheet(String name, List<List<String>> rows) {
        XlsxRows texts = new XlsxRows(styles);
        for (List<String> row : rows) {
            texts.startRow();
            int column = 0;
            for (String text : row) {
                for (String part : XlsxColumn.cellTexts(text)) {
                    texts.text(column++, false, part);
                }
            }
            texts.endRow();
        }
        sheetNames.add(name);
        textSheets.add(texts);
    }

    @Override
    public void write(Batch batch) throws IOException {
        cells.load(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            writeRow(row);
            if (sheet.bytes() >= PIECE_BYTES) {
                flush(sheet);
            }
        }
    }

    private void writeRow(int row) {
        int index = sheet.count() - (header ? 1 : 0);
        sheet.startRow();
        for (XlsxColumn column : columns) {
            column.write(row, index);
        }
        sheet.endRow();
    }

    private void flush(XlsxRows rows) throws IOException {
        if (!started) {
            started = true;
            zip.listSheets(sheetNames);
            zip.startSheet(1, frozenPane() + widths());
        }
        pieces.await();
        spare = rows.exchange(spare);
        pieces.write(spare);
    }

    private String frozenPane() {
        if (!header) {
            return "";
        }
        return "<sheetViews><sheetView workbookViewId=\"0\"><pane %sySplit=\"1\" topLeftCell=\"%s2\" activePane=\"%s\" state=\"frozen\"/></sheetView></sheetViews>"
                .formatted(
                        frozenColumns == 0 ? "" : "xSplit=\"" + frozenColumns + "\" ",
                        XlsxRows.columnName(frozenColumns),
                        frozenColumns == 0 ? "bottomLeft" : "bottomRight");
    }

    private String widths() {
        StringBuilder widths = new StringBuilder();
        for (int column = 0; column < columns.size(); column++) {
            widths.append("<col min=\"%s\" max=\"%1$s\" width=\"%s\" customWidth=\"1\"/>"
                    .formatted(column + 1, columns.get(column).width()));
        }
        return columns.isEmpty() ? "" : "<cols>" + widths + "</cols>";
    }

    @Override
    public void finish() throws IOException {
        end(sheet);
        for (int i = 0; i < textSheets.size(); i++) {
            zip.startSheet(i + 2, "");
            end(textSheets.get(i));
        }
        zip.endWith(styles);
        columns.forEach(column -> column.report(notices));
    }

    private void end(XlsxRows rows) throws IOException {
        flush(rows);
        pieces.await();
        zip.endSheet();
    }

    @Override
    public void close() {
        pieces.close();
        zip.close();
    }
}
