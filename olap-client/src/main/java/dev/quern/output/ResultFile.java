package dev.quern.output;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.apache.commons.io.output.WriterOutputStream;

/**
 * A file that a result is to be saved as.
 *
 * @param path as the user gave it
 * @param header whether delimited text or a sheet starts with the names of the columns
 * @param sheet the name of a workbook's one sheet
 */
public record ResultFile(
        String path, FileFormat format, FileCompression compression, boolean header, CsvStyle csv, String sheet) {
    /** Writes one file. Closing it frees what it holds, whether or not it was finished, and may close the stream. */
    public interface Writer extends ResultWriter, Closeable {}

    /** With COPY's defaults. For the guard, see {@link CsvStyle#forSpreadsheets}. */
    public static ResultFile usual(FileFormat format, FileCompression compression, boolean guardsFormulas) {
        CsvStyle style = format == FileFormat.TSV ? CsvStyle.TABS : CsvStyle.DEFAULT;
        return new ResultFile(
                "result." + format,
                format,
                format == FileFormat.AVRO ? FileCompression.SNAPPY : compression,
                true,
                guardsFormulas ? style.forSpreadsheets() : style,
                "Result");
    }

    /** Whether there is a limit for {@link #checkRowCount} to enforce. */
    public boolean limitsRows() {
        return format == FileFormat.XLSX;
    }

    /** Fails if the file cannot hold so many rows. */
    public void checkRowCount(long rows) {
        if (limitsRows()) {
            XlsxFile.checkRowCount(rows, header);
        }
    }

    /** No format has a type that holds every interval, so they must be given as text. So must arrays, unless the file is text. */
    public boolean takes(DataType type) {
        return !type.equals(DataType.INTERVAL) && (!type.isArray() || format.isText());
    }

    /** Starts the file, which must {@link #takes take} each column. The notices tell of names and values that had to change. */
    public Writer open(Cells cells, OutputStream stream, MemoryAccount memory, int threads, Consumer<String> notices)
            throws IOException {
        return switch (format) {
            case PARQUET -> new ParquetResultFile(cells, stream, memory, threads, notices);
            case AVRO -> new AvroFile(cells, stream, compression, notices);
            case XLSX -> new XlsxFile(cells, stream, sheet, header, SheetLook.PLAIN, threads, notices);
            case CSV, TSV, JSON, JSONL -> text(cells, compression.around(stream), threads);
        };
    }

    private Writer text(Cells cells, OutputStream stream, int threads) throws IOException {
        OutputStream out = csv.encoding().equals(StandardCharsets.UTF_8) ? stream : encoded(stream);
        TextResult.Spelling spelling = format.isDelimited()
                ? new CsvRows(cells, csv, header)
                : new JsonRows(cells, format == FileFormat.JSON ? JsonRows.Layout.ARRAY : JsonRows.Layout.LINES);
        return new TextResult(cells, spelling, out, threads);
    }

    /** Takes UTF-8. Unlike a bare charset, its encoder reports a character that it lacks. */
    private OutputStream encoded(OutputStream stream) throws IOException {
        return WriterOutputStream.builder()
                .setWriter(new OutputStreamWriter(stream, csv.encoding().newEncoder()))
                .setCharset(StandardCharsets.UTF_8)
                .get();
    }
}
