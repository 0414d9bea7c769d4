package dev.quern.statement;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.sql.Relation;
import dev.quern.table.OldRows;
import dev.quern.table.StagedWrite;
import dev.quern.table.TableLayout;
import dev.quern.table.TableSnapshot;
import dev.quern.table.TableSource;
import dev.quern.type.Field;
import java.util.ArrayList;
import java.util.List;

/** The rows of a write, as its table must store them. */
final class WrittenRows {
    private WrittenRows() {}

    /** In the order of their partitions, and within each in the layout's order. */
    static Relation arranged(Relation rows, StagedWrite write) {
        TableLayout layout = write.layout();
        List<Expr.Column> columns = rows.columns();
        List<Relation.Ordering> keys = new ArrayList<>();
        for (TableLayout.PartitionColumn key : layout.partitionBy()) {
            Expr value = columns.get(TableLayout.position(key.column(), write.fields()));
            Expr partition = key.transform() == TableLayout.Transform.IDENTITY
                    ? value
                    : Expressions.internalCall("partition_" + key.transform().word(), value);
            keys.add(new Relation.Ordering(partition, false, false));
        }
        for (TableLayout.SortColumn key : layout.sortBy()) {
            Expr value = columns.get(TableLayout.position(key.column(), write.fields()));
            keys.add(new Relation.Ordering(value, key.descending(), key.nullsFirst()));
        }
        return keys.isEmpty() ? rows : new Relation.Sort(rows, keys);
    }

    /** Every column of a source, under a name for plans. */
    static Relation scan(String name, TableSource source) {
        List<Expr.Column> columns = new ArrayList<>();
        for (Field field : source.fields()) {
            columns.add(new Expr.Column(columns.size(), field.type()));
        }
        return new Relation.Scan(name, source instanceof TableSnapshot table ? table.snapshotId() : 0, source, columns);
    }

    /** With the types of the fields. */
    static Relation of(OldRows old, List<Field> fields) {
        Relation rows = scan("old rows", old.rows());
        List<Expr.Column> stored = rows.columns();
        List<Expr> values = new ArrayList<>();
        List<Expr.Column> columns = new ArrayList<>();
        for (Field field : fields) {
            int source = old.sources().get(columns.size());
            values.add(Expressions.cast(source < 0 ? Expressions.NULL : stored.get(source), field.type()));
            columns.add(new Expr.Column(stored.size() + columns.size(), field.type()));
        }
        return new Relation.Project(rows, values, columns);
    }
}
