package dev.quern.statement;

import dev.quern.operator.SpillFile;
import dev.quern.sql.Statement;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchCodec;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.VectorScratch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a client sends to one COPY. They wait on disk until all have come, so a slow client holds no workers,
 * and the statement can run again after a conflict.
 */
final class Upload implements TableSource, Split, AutoCloseable {
    private final Execution execution;
    private final SpillFile disk;
    private final List<Part> parts = new ArrayList<>();
    private List<Field> fields = List.of();
    private long rows;
    private long bytes;

    private record Part(SpillFile.Extent extent, long firstRow, int rows) {}

    Upload(Execution execution) {
        this.execution = execution;
        this.disk = new SpillFile(execution.options().execution().spillFolder());
    }

    /** Only the first call asks the client for rows. */
    Statement.Insert insert(Statement.CopyIn copy, CopyChannel client) {
        if (fields.isEmpty()) {
            fields = copy.columns();
            client.receive(copy.format(), fields, execution, this::keep);
        } else if (!fields.equals(copy.columns())) {
            throw new QuernException(
                    ErrorCode.TYPE_MISMATCH,
                    "the columns of \"%s\" changed while its rows were being sent; copy them again."
                            .formatted(copy.table().name()));
        }
        return copy.insert().apply(this);
    }

    private void keep(Batch batch) {
        SpillFile.Extent extent = disk.write(BatchCodec.encode(batch));
        parts.add(new Part(extent, rows, batch.rowCount()));
        rows += batch.rowCount();
        bytes += extent.length();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public long rowCount() {
        return rows;
    }

    @Override
    public long storedBytes() {
        return bytes;
    }

    @Override
    public List<? extends Split> splits() {
        return List.of(this);
    }

    @Override
    public ZoneStream open(List<Field> wanted, ReadContext opener) {
        Iterator<Part> left = parts.iterator();
        return reader -> left.hasNext() ? new PartZone(left.next()) : null;
    }

    @Override
    public void close() {
        disk.close();
    }

    private final class PartZone implements Zone {
        private final Part part;
        private @Nullable Batch batch;

        PartZone(Part part) {
            this.part = part;
        }

        @Override
        public int rowCount() {
            return part.rows();
        }

        @Override
        public long firstPosition() {
            return part.firstRow();
        }

        @Override
        public long storedBytes() {
            return part.extent().length();
        }

        @Override
        public long decodedBytes(List<Field> wanted) {
            return 2 * storedBytes();
        }

        @Override
        public StoredColumn column(Field field, Selection needed, ReadContext context) {
            if (batch == null) {
                batch = BatchCodec.decode(
                        disk.read(part.extent()),
                        fields.stream().map(Field::type).toList());
            }
            FlatVector values = new VectorScratch().flatten(batch.column(fields.indexOf(field)));
            return new StoredColumn.Plain(values);
        }
    }
}
