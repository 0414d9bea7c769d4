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

    /** Starts a result. Only a table heeds the screen. */
    public ResultWriter open(Cells cells, OutputStream out, Screen screen) {
        return switch (this) {
            case TABLE ->
                screen.equals(Screen.NONE)
                        ? new StreamedTable(cells, out, Runtime.getRuntime().availableProcessors())
                        : new FittedTable(cells, out, screen);
            case CSV -> lines(cells, new CsvRows(cells, CsvStyle.DEFAULT, true), out);
            case JSON -> lines(cells, new JsonRows(cells, JsonRows.Layout.ARRAY), out);
            case JSONL -> lines(cells, new JsonRows(cells, JsonRows.Layout.LINES), out);
            case MARKDOWN -> markdown(cells, out, column -> cells.type(column).isNumeric());
        };
    }

    /** Starts a result in Markdown, whose columns are aligned as the caller says. */
    public static ResultWriter markdown(Cells cells, OutputStream out, IntPredicate alignsRight) {
        return lines(cells, new MarkdownRows(cells, alignsRight), out);
    }

    private static ResultWriter lines(Cells cells, TextResult.Spelling spelling, OutputStream out) {
        return new TextResult(cells, spelling, out, Runtime.getRuntime().availableProcessors());
    }

    @Override
    public String toString() {
        return Names.fold(name());
    }
}
