package dev.quern.format;

import static java.util.Objects.requireNonNull;

import dev.quern.memory.MemoryAccount;
import dev.quern.parquet.Footer;
import dev.quern.parquet.ParquetFile;
import dev.quern.parquet.RowGroupReader;
import dev.quern.table.ChunkStore;
import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.Field;
import dev.quern.vector.Batch;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One Parquet file that any program wrote, as a source of rows. Each row group is a split, and is read page by page. */
final class ParquetInput implements TableSource {
    private final ChunkStore store;
    private final String location;
    private final Footer footer;
    private final List<Field> fields;

    private ParquetInput(ChunkStore store, String location) {
        this.store = store;
        this.location = location;
        try (ParquetFile file = file()) {
            footer = Footer.read(file);
        }
        fields = List.copyOf(footer.fields());
    }

    /** Reads the footer. The fields have the ids 1 to n, and are nullable. */
    static ParquetInput open(ChunkStore store, String location) {
        return new ParquetInput(store, location);
    }

    InputFile asInput(InputBytes bytes) { return new InputFile.Typed(bytes.location(), bytes.size(), this, "Parquet", footer::isNested); }

private ParquetFile file() {
        return new ParquetFile(store.io(), location, ParquetFile.Origin.INPUT);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public long rowCount() {
        return footer.rowCount();
    }

    @Override
    public List<? extends Split> splits() {
        return IntStream.range(0, footer.rowGroups()).mapToObj(RowGroup::new).toList();
    }

    private final class RowGroup implements Split {
        private final int group;

        RowGroup(int group) {
            this.group = group;
        }

        @Override
        public long rowCount() {
            return footer.rowCount(group);
        }

        @Override
        public long storedBytes() {
            return footer.storedBytes(group);
        }

        @Override
        public ZoneStream open(List<Field> wanted, ReadContext context) {
            return new Batches(this, wanted, context.memory());
        }
    }

    private final class Batches implements ZoneStream {
        private final RowGroup split;
        private final ParquetFile file = file();
        private final RowGroupReader reader;
        private final Map<Integer, Integer> columnByFieldId = new HashMap<>();
        private long position;

        Batches(RowGroup split, List<Field> wanted, MemoryAccount memory) {
            this.split = split;
            reader = new RowGroupReader(file, footer, split.group, wanted, memory);
            for (int column = 0; column < wanted.size(); column++) {
                columnByFieldId.put(wanted.get(column).id(), column);
            }
        }

        @Override
        public @Nullable Zone next(ReadContext context) {
            long readBefore = file.bytesRead();
            Batch batch = reader.next();
            if (batch == null) {
                return null;
            }
            context.countRead(file.bytesRead() - readBefore);
            long first = position;
            position += batch.rowCount();
            return new Rows(batch, columnByFieldId, first, bytesBefore(position) - bytesBefore(first));
        }

        private long bytesBefore(long row) {
            return Math.round((double) row / (double) split.rowCount() * (double) split.storedBytes());
        }

        @Override
        public void close() {
            reader.close();
        }
    }

    private record Rows(Batch batch, Map<Integer, Integer> columnByFieldId, long firstPosition, long storedBytes)
            implements Zone {
        @Override
        public int rowCount() {
            return batch.rowCount();
        }

        @Override
        public StoredColumn column(Field field, Selection needed, ReadContext context) {
            return new StoredColumn.Plain(batch.column(requireNonNull(columnByFieldId.get(field.id()))));
        }
    }
}
