package dev.quern.table;

import dev.quern.file.ByteRange;
import dev.quern.parquet.Footer;
import dev.quern.parquet.PageBounds;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The rows of one chunk, with a zone for each row group. */
record ChunkRows(ChunkHandle handle, GhostRows ghosts) implements Split {
    @Override
    public long rowCount() {
        return handle.rowCount();
    }

    @Override
    public long storedBytes() {
        return handle.bytes();
    }

    @Override
    public Optional<String> location() {
        return Optional.of(handle.location());
    }

    @Override
    public ZoneStream open(List<Field> fields, ReadContext opener) {
        Footer footer = opener.chunks().footer(handle);
        AtomicInteger next = new AtomicInteger();
        return context -> {
            int group = next.getAndIncrement();
            return group < footer.rowGroups() ? new RowGroup(this, footer, group) : null;
        };
    }

    record RowGroup(ChunkRows chunk, Footer footer, int group) implements IndexedZone {
        String location() {
            return chunk.handle.location();
        }

        @Override
        public int rowCount() {
            return Math.toIntExact(footer.rowCount(group));
        }

        @Override
        public long firstPosition() {
            return footer.firstRow(group);
        }

        @Override
        public long storedBytes() {
            return footer.storedBytes(group);
        }

        @Override
        public long decodedBytes(List<Field> fields) {
            return fields.stream()
                    .mapToLong(field -> footer.rawBytes(group, field) + (long) Long.BYTES * rowCount())
                    .sum();
        }

        @Override
        public long @Nullable [] deleted() {
            return chunk.ghosts.ofZone(chunk.handle.ghosts(), firstPosition(), rowCount());
        }

        @Override
        public ColumnBounds bounds(Field field) {
            return footer.bounds(group, field);
        }

        @Override
        public StoredColumn column(Field field, Selection needed, ReadContext context) {
            return context.chunks().column(this, field, needed);
        }

        @Override
        public long storedBytes(Field field) {
            return footer.storedBytes(group, field);
        }

        @Override
        public @Nullable PageBounds pages(Field field, ReadContext context) {
            return context.chunks().pages(this, field);
        }

        @Override
        public @Nullable FlatVector dictionary(Field field, ReadContext context) {
            return context.chunks().dictionary(this, field);
        }

        @Override
        public boolean mayHold(Field field, List<Value> values, ReadContext context) {
            return context.chunks().mayHold(this, field, values);
        }

        @Override
        public List<ByteRange> ranges(Field field, Selection needed, ReadContext context) {
            return context.chunks().ranges(this, field, needed);
        }
    }
}
