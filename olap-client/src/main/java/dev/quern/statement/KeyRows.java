package dev.quern.statement;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Input;
import dev.quern.plan.Step;
import dev.quern.sql.Relation;
import dev.quern.table.ChunkSplit;
import dev.quern.table.OldRows;
import dev.quern.table.TableSnapshot;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The keys of some rows, and the queries that compare them.
 *
 * @param stored the key's columns as the rows have them
 * @param key the same, with the types in which they are compared
 */
record KeyRows(String name, TableSnapshot rows, List<Field> stored, List<Field> key) {
    private static final List<Field> PLACE = List.of(Input.Scan.CHUNK, Input.Scan.POSITION);

    /** The key is among the fields of a write, and the old rows have a value for each of its columns. */
    static KeyRows of(OldRows old, List<Field> fields, List<Field> key) {
        List<Field> stored = key.stream()
                .map(field -> old.rows().fields().get(old.sources().get(fields.indexOf(field))))
                .toList();
        return new KeyRows("stored rows", old.rows(), stored, key);
    }

    /** Without the chunks whose bounds rule out all of the other keys. */
    KeyRows near(KeyRows other) {
        List<ColumnBounds> wanted =
                other.stored.stream().map(other.rows::bounds).toList();
        List<ChunkSplit> near =
                rows.splits().stream().filter(chunk -> mayHold(chunk, wanted)).toList();
        return new KeyRows(name, rows.only(near), stored, key);
    }

    private boolean mayHold(ChunkSplit chunk, List<ColumnBounds> wanted) {
        for (int i = 0; i < key.size(); i++) {
            Field field = stored.get(i);
            if (field.type().equals(key.get(i).type()) && !chunk.bounds(field).mayOverlap(wanted.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** In the order of the rows. */
    Relation keys() {
        return read(List.of(), new Ids());
    }

    Relation repeatedKeys() {
        Ids ids = new Ids();
        Relation keys = read(List.of(), ids);
        List<Expr.Column> columns = new ArrayList<>(ids.of(key));
        Expr.Column count = ids.next(DataType.BIGINT);
        columns.add(count);
        Relation groups = new Relation.Aggregate(
                keys, List.copyOf(keys.columns()), List.of(Relation.Measure.COUNT_ROWS), List.of(), columns);
        return new Relation.Filter(groups, Expressions.compare(">", count, Expressions.integer(1)));
    }

    /** Those of its keys that the others, which are distinct, have too. */
    Relation keysMatching(KeyRows others) {
        Ids ids = new Ids();
        Relation own = read(List.of(), ids);
        return new Relation.Project(join(own, others, ids), List.copyOf(own.columns()), ids.of(key));
    }

    /** Those of its keys that are among these distinct ones. */
    Relation keysAmong(List<List<Value>> wanted) {
        Ids ids = new Ids();
        Relation own = read(List.of(), ids);
        List<List<Expr>> values = wanted.stream()
                .map(row -> IntStream.range(0, key.size())
                        .<Expr>mapToObj(
                                i -> new Expr.Literal(row.get(i), key.get(i).type()))
                        .toList())
                .toList();
        Relation found = values.size() == 1
                ? new Relation.Filter(own, equal(own.columns(), values.get(0)))
                : join(own, new Relation.Rows(values, ids.of(key)));
        return new Relation.Project(found, List.copyOf(own.columns()), ids.of(key));
    }

    /** The chunk and position of the rows with those keys. */
    Relation placesMatching(KeyRows others) {
        Ids ids = new Ids();
        Relation own = read(PLACE, ids);
        List<Expr> place = List.copyOf(own.columns().subList(key.size(), key.size() + PLACE.size()));
        return new Relation.Project(join(own, others, ids), place, ids.of(PLACE));
    }

    /** An inner join leaves the planner free to build the smaller side, and to prune the other by its keys. */
    private Relation join(Relation own, KeyRows others, Ids ids) {
        return join(own, others.read(List.of(), ids));
    }

    private Relation join(Relation own, Relation theirs) {
        return new Relation.Join(Step.Join.Kind.INNER, own, theirs, equal(own.columns(), theirs.columns()));
    }

    private Expr equal(List<? extends Expr> own, List<? extends Expr> theirs) {
        return Expressions.and(IntStream.range(0, key.size())
                .mapToObj(i -> Expressions.compare("=", own.get(i), theirs.get(i)))
                .toList());
    }

    /** The key's columns, and then the further ones. */
    private Relation read(List<Field> further, Ids ids) {
        List<Field> fields = Stream.concat(stored.stream(), further.stream()).toList();
        List<Expr.Column> scanned = ids.of(fields);
        List<Expr.Column> columns =
                ids.of(Stream.concat(key.stream(), further.stream()).toList());
        List<Expr> values = IntStream.range(0, fields.size())
                .mapToObj(i -> Expressions.cast(scanned.get(i), columns.get(i).type()))
                .toList();
        return new Relation.Project(new Relation.Scan(name, rows.snapshotId(), rows, fields, scanned), values, columns);
    }

    /** Numbers the columns of one query. */
    private static final class Ids {
        private int count;

        Expr.Column next(DataType type) {
            return new Expr.Column(count++, type);
        }

        List<Expr.Column> of(List<Field> fields) {
            return fields.stream().map(field -> next(field.type())).toList();
        }
    }
}
