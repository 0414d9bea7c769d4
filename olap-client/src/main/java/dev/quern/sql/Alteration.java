package dev.quern.sql;

import dev.quern.function.Casts;
import dev.quern.table.Table;
import dev.quern.table.TableLayout;
import dev.quern.table.TableLayout.PartitionColumn;
import dev.quern.table.TableLayout.SortColumn;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlIdentifier;

/** The columns and layout that a table will have, as the actions of one ALTER TABLE change them in turn. */
final class Alteration {

    private final Table table;
    private final Position place;

    /** New columns have the id 0. */
    private final List<Field> fields;

    private final Set<Integer> declared = new HashSet<>();
    private final Set<Integer> cascading = new HashSet<>();
    private final List<String> skipped = new ArrayList<>();
    private TableLayout layout;
    private boolean arranges;

    Alteration(Table table, Position place) {
        this.table = table;
        this.place = place;
        this.fields = new ArrayList<>(table.snapshot().fields());
        this.layout = table.layout();
    }

    Statement statement() {
        return new Statement.AlterTable(table, place, fields, layout, arranges, declared, cascading, skipped);
    }

    void add(DefinitionParser.Column column, boolean ifNotExists) {
        String name = column.name().getSimple();
        if (TableLayout.position(name, fields) < 0) {
            fields.add(new Field(0, name, column.type(), column.nullable()));
        } else {
            skipOrFail(taken(column.name()), ifNotExists);
        }
    }

    void drop(SqlIdentifier column, boolean ifExists, boolean cascade) {
        if (TableLayout.position(column.getSimple(), fields) < 0) {
            skipOrFail(unknown(column), ifExists);
            return;
        }
        Field field = fields.remove(position(column));
        if (layout.partitionBy().stream().anyMatch(key -> key.column().equals(field.name()))) {
            throw inLayout(column, "PARTITION BY");
        } else if (layout.sortBy().stream().anyMatch(key -> key.column().equals(field.name()))) {
            throw inLayout(column, "SORT BY");
        } else if (cascade) {
            cascading.add(field.id());
        }
    }

    void rename(SqlIdentifier column, SqlIdentifier to) {
        int position = position(column);
        Field field = fields.get(position);
        String name = to.getSimple();
        if (!Names.same(name, field.name()) && TableLayout.position(name, fields) >= 0) {
            throw taken(to);
        }
        fields.set(position, new Field(field.id(), name, field.type(), field.nullable()));
        UnaryOperator<String> renamed = old -> old.equals(field.name()) ? name : old;
        layout = new TableLayout(
                layout.sortBy().stream()
                        .map(key -> new SortColumn(renamed.apply(key.column()), key.descending(), key.nullsFirst()))
                        .toList(),
                layout.partitionBy().stream()
                        .map(key -> new PartitionColumn(renamed.apply(key.column()), key.transform()))
                        .toList());
    }

    void retype(SqlIdentifier column, DataType type) {
        int position = position(column);
        Field field = fields.get(position);
        for (Field stored : table.snapshot().fields()) {
            if (stored.id() == field.id() && !keepsValues(stored.type(), type) && !table.isAllNull(stored)) {
                throw Errors.at(
                        column,
                        ErrorCode.TYPE_MISMATCH,
                        "column \"%s\" cannot change from %s to %s, which would not keep every value as it is. Use CREATE TABLE ... AS with a cast."
                                .formatted(field.name(), stored.type(), type));
            }
        }
        fields.set(position, new Field(field.id(), field.name(), type, field.nullable()));
        declared.add(field.id());
    }

    /** A number that is too large for an exact type fails the rewrite, and so is never lost either. */
    private static boolean keepsValues(DataType from, DataType to) {
        if (from.equals(to) || to.equals(DataType.VARCHAR) || Casts.isLossless(from, to)) {
            return true;
        } else if (Decimals.isExact(from)) {
            return Decimals.isExact(to)
                    ? to.scale() >= from.scale()
                    : to.equals(DataType.DOUBLE) && Decimals.asDecimal(from).precision() <= Decimals.DOUBLE_DIGITS;
        }
        return Casts.hasDate(from) && to.equals(DataType.TIMESTAMPTZ);
    }

    void allowNulls(SqlIdentifier column, boolean nullable) {
        int position = position(column);
        Field field = fields.get(position);
        fields.set(position, new Field(field.id(), field.name(), field.type(), nullable));
    }

    void arrange(LayoutParser.Written written) {
        layout = written.fittedTo(fields).or(layout);
        arranges = true;
    }

    void unsort() {
        layout = new TableLayout(List.of(), layout.partitionBy());
    }

    void unpartition() {
        layout = new TableLayout(layout.sortBy(), List.of());
    }

    private int position(SqlIdentifier column) {
        int position = TableLayout.position(column.getSimple(), fields);
        if (position < 0) {
            throw unknown(column);
        }
        return position;
    }

    private void skipOrFail(QuernException failure, boolean allowed) {
        if (!allowed) {
            throw failure;
        }
        skipped.add(failure.getMessage());
    }

    private QuernException unknown(SqlIdentifier column) {
        String name = column.getSimple();
        return Errors.at(
                column,
                ErrorCode.UNKNOWN_COLUMN,
                "table \"%s\" has no column \"%s\".%s"
                        .formatted(
                                table.name(),
                                name,
                                Names.suggestion(
                                        name, fields.stream().map(Field::name).toList())));
    }

    private QuernException taken(SqlIdentifier column) {
        return Errors.at(
                column,
                ErrorCode.DUPLICATE_COLUMN,
                "table \"%s\" already has a column \"%s\".".formatted(table.name(), column.getSimple()));
    }

    private QuernException inLayout(SqlIdentifier column, String clause) {
        return Errors.at(
                column,
                ErrorCode.HAS_DEPENDENTS,
                "column \"%s\" is in the %s of table \"%s\". First SET another %2$s, or RESET %2$s."
                        .formatted(column.getSimple(), clause, table.name()));
    }
}
