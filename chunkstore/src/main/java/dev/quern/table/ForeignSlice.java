package dev.quern.table;

import dev.quern.file.ByteRange;
import dev.quern.parquet.Footer;
import dev.quern.parquet.PageBounds;
import dev.quern.parquet.ZoneDecoder;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** So many rows of a foreign file's row group, from its row {@code first} on. */
record ForeignSlice(ForeignRows file, ForeignColumns columns, String cacheKey, int group, long first, int rowCount)
        implements IndexedZone {
    Footer footer() {
        return columns.footer;
    }

    @Override
    public long firstPosition() {
        return footer().firstRow(group) + first;
    }

    @Override
    public long storedBytes() {
        return shareOf(footer().storedBytes(group));
    }

    @Override
    public long storedBytes(Field field) {
        Field column = columns.column(group, field);
        return column == null ? 0 : shareOf(footer().columnBytes(group, column));
    }

    /** This zone's part of so many bytes of its row group. */
    long shareOf(long bytes) {
        return shareBefore(first + rowCount, bytes) - shareBefore(first, bytes);
    }

    private long shareBefore(long row, long bytes) {
        return Math.round((double) bytes / (double) footer().rowCount(group) * (double) row);
    }

    @Override
    public long decodedBytes(List<Field> fields) {
        return (long) ((columns.bytesPerRow(group, fields) + (double) Long.BYTES * fields.size()) * rowCount);
    }

    @Override
    public long @Nullable [] deleted() {
        return file.ghosts().ofZone(file.handle().ghosts(), firstPosition(), rowCount);
    }

    @Override
    public boolean hasOwnBounds() {
        return false;
    }

    @Override
    public ColumnBounds bounds(Field field) {
        Field column = columns.column(group, field);
        return column == null
                ? columns.constant(field).bounds()
                : Widening.apply(footer().statedBounds(group, column), column.type(), field.type());
    }

    @Override
    public StoredColumn column(Field field, Selection needed, ReadContext context) {
        Field column = columns.column(group, field);
        if (column != null) {
            return context.foreign().read(this, column, field, needed);
        }
        FlatVector value = VectorBuilder.vectorOf(
                field.type().physical(), List.of(columns.constant(field).value()));
        return new StoredColumn.Plain(new ConstantVector(value, rowCount));
    }

    @Override
    public @Nullable PageBounds pages(Field field, ReadContext context) {
        Field column = unwidened(field);
        return column == null ? null : context.foreign().pages(this, column);
    }

    @Override
    public @Nullable FlatVector dictionary(Field field, ReadContext context) {
        Field column = unwidened(field);
        return column == null ? null : context.foreign().dictionary(this, column, field);
    }

    @Override
    public boolean mayHold(Field field, List<Value> values, ReadContext context) {
        Field column = unwidened(field);
        return column == null || context.foreign().mayHold(this, column, values);
    }

    /** The file's column, if its values are the field's as they are. */
    private @Nullable Field unwidened(Field field) {
        Field column = columns.column(group, field);
        return column != null && Widening.isFree(column.type(), field.type()) ? column : null;
    }

    /** Where the pages of few rows lie is not known before they are walked. */
    @Override
    public List<ByteRange> ranges(Field field, Selection needed, ReadContext context) {
        Field column = columns.column(group, field);
        if (column == null
                || !ZoneDecoder.needsEveryPage(needed, rowCount)
                || context.foreign().resident(this, column, field) != null) {
            return List.of();
        }
        long bytes = footer().columnBytes(group, column);
        return List.of(new ByteRange(footer().columnStart(group, column) + shareBefore(first, bytes), shareOf(bytes)));
    }
}
