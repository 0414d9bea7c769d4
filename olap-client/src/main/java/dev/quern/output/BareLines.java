package dev.quern.output;

import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** A result of one text column, as the lines that it holds: with no header or box, and never cut. */
public final class BareLines implements ResultWriter {
    private final Cells cells;
    private final Writer out;

    public BareLines(Cells cells, OutputStream out) {
        this.cells = cells;
        this.out = new OutputStreamWriter(out, StandardCharsets.UTF_8);
    }

    @Override
    public void write(Batch batch) throws IOException {
        cells.load(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            for (String line :
                    Objects.requireNonNullElse(cells.text(0, row), "").split("\n", -1)) {
                out.append(Printable.escape(line)).append('\n');
            }
        }
        out.flush();
    }

    @Override
    public void finish() {}
}
