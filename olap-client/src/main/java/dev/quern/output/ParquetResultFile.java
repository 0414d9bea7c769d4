package dev.quern.output;

import dev.quern.memory.MemoryAccount;
import dev.quern.table.SingleFileWriter;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Parquet, encoded as a table's chunks are. */
final class ParquetResultFile implements ResultFile.Writer {
    private final SingleFileWriter file;

    ParquetResultFile(Cells cells, OutputStream out, MemoryAccount memory, int threads, Consumer<String> notices) {
        List<Field> fields = new ArrayList<>();
        for (String name : ColumnNames.inSchema(cells.names(), UnaryOperator.identity(), notices)) {
            fields.add(new Field(fields.size() + 1, name, cells.type(fields.size()), true));
        }
        file = new SingleFileWriter(fields, out, memory, threads);
    }

    @Override
    public void write(Batch batch) throws IOException {
        file.append(batch);
    }

    @Override
    public void finish() throws IOException {
        file.finish();
    }

    @Override
    public void close() {
        file.close();
    }
}
