package dev.quern.output;

import dev.quern.type.Names;
import java.io.OutputStream;
import java.util.function.IntPredicate;

/** The forms in which a result can be written. */
public enum Format {
    TABLE,
    CSV,
    JSON,
    JSONL,
    MARKDOWN;

    /** Starts a result. Only a table heeds the screen. Up to so many threads spell its rows. */
    public ResultWriter open(Cells cells, OutputStream out, Screen screen, int threads) {
        return switch (this) {
            case TABLE ->
                screen.equals(Screen.NONE)
                        ? new StreamedTable(cells, out, threads)
                        : new FittedTable(cells, out, screen);
            case CSV -> new TextResult(cells, new CsvRows(cells, CsvStyle.DEFAULT, true), out, threads);
            case JSON -> new TextResult(cells, new JsonRows(cells, JsonRows.Layout.ARRAY), out, threads);
            case JSONL -> new TextResult(cells, new JsonRows(cells, JsonRows.Layout.LINES), out, threads);
            case MARKDOWN -> markdown(cells, out, column -> cells.type(column).isNumeric(), threads);
        };
    }

    /** Starts a result in Markdown, whose columns are aligned as the caller says. */
    public static ResultWriter markdown(Cells cells, OutputStream out, IntPredicate alignsRight, int threads) {
        return new TextResult(cells, new MarkdownRows(cells, alignsRight), out, threads);
    }

    @Override
    public String toString() {
        return Names.fold(name());
    }
}
