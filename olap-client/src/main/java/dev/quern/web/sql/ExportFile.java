package dev.quern.web.sql;

import dev.quern.memory.MemoryAccount;
import dev.quern.output.Cells;
import dev.quern.output.ResultFile;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes rows as COPY would write them to a file. It never closes the stream, so an unfinished file cannot pass for whole. */
final class ExportFile implements Closeable {
    private final ResultFile file;
    private final List<DataType> types;
    private final List<DataType> written;
    private final Cells texts;
    private final ResultFile.Writer writer;
    private long rows;

    ExportFile(ResultFile file, Result shape, OutputStream out, MemoryAccount memory) throws IOException {
        this.file = file;
        this.types = shape.types();
        this.written = types.stream()
                .map(type -> file.takes(type) ? type : DataType.VARCHAR)
                .toList();
        this.texts = new Cells(shape.names(), types, shape.timeZone());
        this.writer = file.open(
                new Cells(shape.names(), written, shape.timeZone()),
                CloseShieldOutputStream.wrap(out),
                memory,
                // Text borrows the threads that all exports share, whereas Parquet starts its own.
                file.format().isText() ? shape.outputThreads() : 1,
                notice -> {});
    }

    void write(Batch batch) {
        rows += batch.rowCount();
        file.checkRowCount(rows);
        try {
            writer.write(written.equals(types) ? batch : withText(batch));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Batch withText(Batch batch) {
        texts.load(batch);
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < types.size(); column++) {
            columns.add(
                    written.get(column).equals(types.get(column))
                            ? batch.column(column)
                            : asText(column, batch.rowCount()));
        }
        return new Batch(columns, batch.rowCount());
    }

    private Vector asText(int column, int rowCount) {
        return VectorBuilder.vectorOf(
                DataType.VARCHAR.physical(),
                IntStream.range(0, rowCount)
                        .mapToObj(row -> texts.text(column, row))
                        .map(text -> text == null ? Value.NULL : Value.of(text))
                        .toList());
    }

    void finish() throws IOException {
        writer.finish();
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
