package dev.quern.sql;

import dev.quern.catalog.Catalog;
import dev.quern.function.Casts;
import dev.quern.table.PrimaryKey;
import dev.quern.table.Table;
import dev.quern.table.TableLayout;
import dev.quern.table.TableLayout.PartitionColumn;
import dev.quern.table.TableLayout.SortColumn;
import dev.quern.table.TableModel.ForeignKey;
import dev.quern.table.TableName;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.QuernException.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlIdentifier;

/** The columns, keys and layout that a table will have, as the actions of one ALTER TABLE change them in turn. */
final class Alteration {

    private final Catalog catalog;
    private final Table table;
    private final Position place;

    /** New columns have the id 0. */
    private final List<Field> fields;

    private final Set<Integer> declared = new HashSet<>();
    private final Set<Integer> cascading = new HashSet<>();
    private final List<String> skipped = new ArrayList<>();
    private final Set<String> cascadingKeys = new HashSet<>();
    private final ForeignKeys foreignKeys;
    private PrimaryKey key;
    private TableLayout layout;
    private boolean arranges;

    Alteration(Binder binder, Table table, Position place) {
        this.foreignKeys = new ForeignKeys(binder, table.name(), table.model().foreignKeys());
        this.catalog = binder.catalog();
        this.table = table;
        this.place = place;
        this.fields = new ArrayList<>(table.snapshot().fields());
        this.key = PrimaryKey.of(table);
        this.layout = table.layout();
    }

    Statement statement() {
        return new Statement.AlterTable(
                catalog,
                table,
                place,
                fields,
                key,
                foreignKeys.all(),
                layout,
                arranges,
                declared,
                cascading,
                cascadingKeys,
                skipped);
    }

    void add(DefinitionParser.Column column, boolean ifNotExists) {
        String name = column.name().getSimple();
        if (TableLayout.position(name, fields) < 0) {
            fields.add(new Field(0, name, column.type(), column.nullable()));
            column.keys().forEach(this::addKey);
            column.links().forEach(this::addForeignKey);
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
        if (layout.partitionBy().stream().anyMatch(part -> part.column().equals(field.name()))) {
            throw inLayout(column, "PARTITION BY");
        } else if (layout.sortBy().stream().anyMatch(part -> part.column().equals(field.name()))) {
            throw inLayout(column, "SORT BY");
        } else if (key.has(field.name()) && !cascade) {
            throw inKey(column, ErrorCode.HAS_DEPENDENTS, "Add CASCADE to drop the key too.");
        } else if (cascade) {
            key = key.has(field.name()) ? PrimaryKey.NONE : key;
            cascading.add(field.id());
        }
        layout = layout.keepingBloomFiltersOf(fields);
        cascadeIf(cascade, foreignKeys.dropColumn(column, cascade));
    }

    private void cascadeIf(boolean cascade, List<ForeignKey> dropped) {
        if (cascade) {
            dropped.forEach(link -> cascadingKeys.add(Names.fold(link.name())));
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
        key = new PrimaryKey(key.name(), key.columns().stream().map(renamed).toList());
        foreignKeys.follow(old -> Names.same(old, field.name()) ? name : old);
        layout = new TableLayout(
                layout.sortBy().stream()
                        .map(part -> new SortColumn(renamed.apply(part.column()), part.descending(), part.nullsFirst()))
                        .toList(),
                layout.partitionBy().stream()
                        .map(part -> new PartitionColumn(renamed.apply(part.column()), part.transform()))
                        .toList(),
                layout.bloomFilters().stream().map(renamed).toList());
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
        key = Errors.locating(column, () -> key.fittedTo(fields));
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
        return from.hasDate() && to.equals(DataType.TIMESTAMPTZ);
    }

    void allowNulls(SqlIdentifier column, boolean nullable) {
        int position = position(column);
        Field field = fields.get(position);
        if (nullable && key.has(field.name())) {
            throw inKey(column, ErrorCode.INVALID_DEFINITION, "It stays NOT NULL until DROP PRIMARY KEY.");
        }
        fields.set(position, new Field(field.id(), field.name(), field.type(), nullable));
    }

    void addKey(KeyParser.Written written) {
        if (!key.isEmpty()) {
            throw written.besideAnother("That of \"%s\" is %s; first DROP PRIMARY KEY.".formatted(table.name(), key));
        }
        key = written.fittedTo(fields);
        foreignKeys.checkVacant(key.nameIn(table.name()), written.place(), PrimaryKey.NONE);
        Collections.copy(fields, key.require(fields));
    }

    void addForeignKey(ForeignKeyParser.Written written) {
        foreignKeys.add(written, fields, key).ifPresent(skipped::add);
    }

    void dropKey(Position written) {
        if (key.isEmpty()) {
            throw new QuernException(
                            ErrorCode.UNKNOWN_CONSTRAINT, "table \"%s\" has no primary key.".formatted(table.name()))
                    .at(written);
        }
        key = PrimaryKey.NONE;
    }

    void dropConstraint(SqlIdentifier constraint, boolean ifExists, boolean cascade) {
        Optional<ForeignKey> link = foreignKeys.find(constraint.getSimple());
        if (namesKey(constraint)) {
            key = PrimaryKey.NONE;
        } else if (link.isPresent()) {
            cascadeIf(cascade, foreignKeys.remove(link.get()::equals));
        } else {
            skipOrFail(unknownConstraint(constraint), ifExists);
        }
    }

    void renameConstraint(SqlIdentifier constraint, SqlIdentifier to) {
        Optional<ForeignKey> link = foreignKeys.find(constraint.getSimple());
        if (!namesKey(constraint) && link.isEmpty()) {
            throw unknownConstraint(constraint);
        } else if (!Names.same(constraint.getSimple(), to.getSimple())) {
            foreignKeys.checkVacant(to.getSimple(), Errors.position(to), key);
        }
        if (link.isPresent()) {
            foreignKeys.rename(link.get(), to.getSimple());
        } else {
            key = new PrimaryKey(to.getSimple(), key.columns());
        }
    }

    private QuernException unknownConstraint(SqlIdentifier constraint) {
        return KeyParser.unknownConstraint(constraint, key, foreignKeys.visible(), table.name());
    }

    private boolean namesKey(SqlIdentifier constraint) {
        return key.isCalled(constraint.getSimple(), table.name());
    }

    void arrange(LayoutParser.Written written) {
        layout = written.fittedTo(fields).or(layout);
        arranges = true;
    }

    void unsort() {
        layout = layout.withSortBy(List.of());
    }

    void unpartition() {
        layout = layout.withPartitionBy(List.of());
    }

    void dropBloomFilters() {
        layout = layout.withBloomFilters(List.of());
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
        return unknown(column, table.name(), fields);
    }

    static QuernException unknown(SqlIdentifier column, TableName table, List<Field> fields) {
        String name = column.getSimple();
        return Errors.at(
                column,
                ErrorCode.UNKNOWN_COLUMN,
                "table \"%s\" has no column \"%s\".%s"
                        .formatted(
                                table,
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

    private QuernException inKey(SqlIdentifier column, ErrorCode code, String remedy) {
        return Errors.at(
                column,
                code,
                "column \"%s\" is in the primary key of table \"%s\". %s"
                        .formatted(column.getSimple(), table.name(), remedy));
    }

    private QuernException inLayout(SqlIdentifier column, String clause) {
        return Errors.at(
                column,
                ErrorCode.HAS_DEPENDENTS,
                "column \"%s\" is in the %s of table \"%s\". First SET another %2$s, or RESET %2$s."
                        .formatted(column.getSimple(), clause, table.name()));
    }
}
