package dev.quern.output;

import dev.quern.type.Names;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/** The forms in which a result can be written. */
public enum Format {
    TABLE,
    CSV,
    JSON,
    JSONL,
    MARKDOWN;

    /** Starts a result. Only a table heeds the screen. */
    public ResultWriter open(Cells cells, OutputStream out, Screen screen) throws IOException {
        return switch (this) {
            case TABLE ->
                screen.equals(Screen.NONE)
                        ? new StreamedTable(cells, utf8(out))
                        : new FittedTable(cells, utf8(out), screen);
            case CSV -> new CsvResult(cells, utf8(out), CsvStyle.DEFAULT, true);
            case JSON -> new JsonResult(cells, out, JsonResult.Layout.ARRAY);
            case JSONL -> new JsonResult(cells, out, JsonResult.Layout.LINES);
            case MARKDOWN -> new MarkdownResult(cells, utf8(out));
        };
    }

    private static Writer utf8(OutputStream out) {
        return new OutputStreamWriter(out, StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return Names.fold(name());
    }
}
