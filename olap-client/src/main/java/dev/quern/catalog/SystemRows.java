package dev.quern.catalog;

import dev.quern.table.ReadContext;
import dev.quern.table.Split;
import dev.quern.table.TableSource;
import dev.quern.table.Zone;
import dev.quern.table.ZoneStream;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.Selection;
import dev.quern.vector.StoredColumn;
import dev.quern.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The rows of a system table for one statement, as one split. They are gathered once, when first needed. */
final class SystemRows implements TableSource, Split {
    private final SystemTable table;
    private final Catalog catalog;
    private @Nullable List<List<Value>> gathered;

    SystemRows(SystemTable table, Catalog catalog) {
        this.table = table;
        this.catalog = catalog;
    }

    private synchronized List<List<Value>> rows() {
        if (gathered == null) {
            List<List<Value>> rows = new ArrayList<>();
            table.rows().accept(catalog, rows::add);
            gathered = rows;
        }
        return gathered;
    }

    @Override
    public List<Field> fields() {
        return table.fields();
    }

    @Override
    public long rowCount() {
        return rows().size();
    }

    @Override
    public List<? extends Split> splits() {
        return List.of(this);
    }

    @Override
    public long storedBytes() {
        return 0;
    }

    @Override
    public ZoneStream open(List<Field> fields, ReadContext opener) {
        List<List<Value>> rows = rows();
        AtomicInteger taken = new AtomicInteger();
        return context -> {
            int first = taken.get();
            taken.set(Math.min(rows.size(), first + Zone.DEFAULT_ROWS));
            return first == rows.size() ? null : new Slice(rows.subList(first, taken.get()), first);
        };
    }

    private record Slice(List<List<Value>> rows, long firstPosition) implements Zone {
        @Override
        public int rowCount() {
            return rows.size();
        }

        @Override
        public long storedBytes() {
            return 0;
        }

        @Override
        public StoredColumn column(Field field, Selection needed, ReadContext context) {
            // A row may compute a value only now, at the cost of opening a table.
            List<Value> values = new ArrayList<>(Collections.nCopies(rows.size(), Value.NULL));
            for (int i = 0; i < needed.count(); i++) {
                values.set(needed.row(i), rows.get(needed.row(i)).get(field.id() - 1));
            }
            return new StoredColumn.Plain(VectorBuilder.vectorOf(field.type().physical(), values));
        }
    }
}
