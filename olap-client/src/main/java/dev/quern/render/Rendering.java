package dev.quern.render;

import dev.quern.memory.MemoryAccount;
import dev.quern.output.FileCompression;
import dev.quern.output.FileFormat;
import dev.quern.output.Format;
import dev.quern.output.ResultFile;
import dev.quern.output.Screen;
import dev.quern.report.Report;
import dev.quern.report.ReportRequest;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes a report. Each method flushes its stream, and leaves it open. A stream that throws stops the work. */
public final class Rendering {
    private final ReportRequest request;
    private final Layout layout;
    private final boolean guardsFormulas;

    /** TIMESTAMPTZ values are shown in the given zone. */
    public Rendering(ReportRequest request, Report report, ZoneId zone) {
        this(request, new Layout(report, zone), false);
    }

    private Rendering(ReportRequest request, Layout layout, boolean guardsFormulas) {
        this.request = request;
        this.layout = layout;
        this.guardsFormulas = guardsFormulas;
    }

    /** The same, with CSV and TSV in which no text can be taken for a formula. */
    public Rendering forSpreadsheets() {
        return new Rendering(request, layout, true);
    }

    public void writeTable(Screen screen, OutputStream out) throws IOException {
        new TextTable(layout, screen).write(utf8(out));
    }

    public void writeTableWithBars(Screen screen, OutputStream out) throws IOException {
        new TextTable(layout, screen).withBars().write(utf8(out));
    }

    /**
     * Writes every row, as a file or a pipe would get it.
     *
     * @param compression NONE unless the format {@link ReportFormat#isCompressible}
     * @param notices told of names and values that had to change
     */
    public void write(
            ReportFormat format,
            FileCompression compression,
            OutputStream out,
            MemoryAccount memory,
            Consumer<String> notices)
            throws IOException {
        switch (format) {
            case TABLE -> writeTable(Screen.NONE, out);
            case MARKDOWN -> writeMarkdown(out);
            case HTML -> new Page(request, layout).write(utf8(out));
            case XLSX -> new Sheet(request, layout).write(CloseShieldOutputStream.wrap(out), notices);
            case CSV, TSV, JSON, JSONL, PARQUET, AVRO -> {
                FileFormat exported = format.exported().orElseThrow();
                Grid grid = exported.isDelimited() ? Grid.delimited(layout) : Grid.typed(layout);
                try (ResultFile.Writer writer = ResultFile.usual(exported, compression, guardsFormulas)
                        .open(grid.cells(), CloseShieldOutputStream.wrap(out), memory, 1, notices)) {
                    grid.writeTo(writer);
                }
            }
        }
        out.flush();
    }

    private void writeMarkdown(OutputStream out) throws IOException {
        Grid grid = Grid.shown(layout);
        grid.writeTo(Format.markdown(
                grid.cells(), out, column -> column >= layout.by().size(), 1));
    }

    private static Writer utf8(OutputStream out) {
        return new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    }
}
