package dev.quern.sql;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.Output;
import dev.quern.sql.Statement.NewKeys;
import dev.quern.table.Table;
import dev.quern.table.TableLayout;
import dev.quern.table.TableSnapshot;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** The table whose rows a statement changes, read together with the place of each row. */
final class ChangeTarget {
    final Table table;
    final Source source;

    /** A column for each field. */
    final List<Expr.Column> oldRow;

    /** Of each row in its chunk. It is NULL only where an outer join has found no row. */
    final Expr.Column position;

    private final Binder binder;
    private final List<Field> fields;
    private final Expr.Column chunkTag;

    /** The table as a statement names it. */
    record Name(SqlIdentifier table, @Nullable SqlIdentifier alias) {}

    ChangeTarget(Binder binder, Name name) {
        this.binder = binder;
        table = binder.table(name.table());
        binder.countTable(name.table());
        TableSnapshot snapshot = table.snapshot();
        fields = snapshot.fields();
        List<Field> read = new ArrayList<>(fields);
        read.addAll(List.of(Input.Scan.CHUNK, Input.Scan.POSITION));
        List<Expr.Column> columns =
                read.stream().map(field -> binder.newColumn(field.type())).toList();
        oldRow = columns.subList(0, fields.size());
        position = columns.get(fields.size() + 1);
        chunkTag = binder.newColumn(DataType.BIGINT);
        Relation rows = new Relation.Extend(
                new Relation.Scan(table.name().toString(), snapshot.snapshotId(), snapshot, read, columns),
                List.of(Expressions.internalCall("chunk_tag", columns.get(fields.size()))),
                List.of(chunkTag));
        SqlIdentifier alias = name.alias();
        source = new Source(
                rows,
                Scope.of(
                        alias == null
                                ? range(table.name().schema(), table.name().table(), oldRow)
                                : range(null, alias.getSimple(), oldRow)));
    }

    /** A row of the table's columns, under a name. */
    Range range(@Nullable String schema, String name, List<Expr.Column> row) {
        return new Range(
                schema, name, Range.zip(fields.stream().map(Field::name).toList(), row));
    }

    /** The positions of the primary key's fields, if there is one. */
    List<Integer> key() {
        return table.primaryKey().stream()
                .map(name -> TableLayout.position(name, fields))
                .toList();
    }

    NewKeys keysOfUpdate(List<Expr> newRow) {
        return key().stream().allMatch(field -> newRow.get(field).equals(oldRow.get(field)))
                ? NewKeys.NONE
                : NewKeys.ANY;
    }

    /** For a row that is inserted because no old one met a condition. Its key is absent if that asks for no more. */
    NewKeys keysOfInsert(List<Expr> newRow, Expr unmet) {
        return Filters.conjuncts(unmet).stream()
                        .allMatch(conjunct -> key().stream().anyMatch(field -> equates(conjunct, field, newRow)))
                ? NewKeys.ABSENT
                : NewKeys.ANY;
    }

    /** Whether the condition holds for just the old row that has the new one's key. */
    boolean matchesByKey(List<Expr> newRow, Expr condition) {
        return !key().isEmpty()
                && keysOfInsert(newRow, condition) == NewKeys.ABSENT
                && key().stream()
                        .allMatch(field -> Filters.conjuncts(condition).stream()
                                .anyMatch(conjunct -> equates(conjunct, field, newRow)));
    }

    private boolean equates(Expr conjunct, int field, List<Expr> newRow) {
        return newRow.get(field) instanceof Expr.Column value
                && (conjunct.equals(Expressions.compare("=", oldRow.get(field), value))
                        || conjunct.equals(Expressions.compare("=", value, oldRow.get(field))));
    }

    /** Whether an updated row is just the one that was proposed with its key, so that nothing of it need be read. */
    boolean isProposed(List<Expr> updated, List<? extends Expr> proposed) {
        List<Integer> key = key();
        return IntStream.range(0, updated.size())
                .allMatch(field -> updated.get(field).equals(proposed.get(field))
                        || (key.contains(field) && updated.get(field).equals(oldRow.get(field))));
    }

    /** The fields by which an error names a row: its key, else those that a condition finds it by, else all. */
    List<Field> identifying(Expr condition) {
        BitSet read = condition.columns();
        List<Integer> positions = !key().isEmpty()
                ? key()
                : IntStream.range(0, fields.size())
                        .filter(field -> read.get(oldRow.get(field).index()))
                        .boxed()
                        .toList();
        return positions.isEmpty()
                ? fields
                : positions.stream().map(fields::get).toList();
    }

    /**
     * Rows as {@link Output.Write} takes them, which delete the old row wherever the input has one.
     *
     * @param newRow empty if none is ever written
     */
    Relation changes(Relation input, List<Expr> newRow, Expr written) {
        List<Expr> values = new ArrayList<>(newRow);
        values.addAll(List.of(chunkTag, position, written));
        return binder.project(input, values);
    }
}
