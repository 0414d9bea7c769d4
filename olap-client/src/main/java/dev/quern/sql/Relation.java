package dev.quern.sql;

import dev.quern.plan.AggregateFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import dev.quern.plan.WindowFunction;
import dev.quern.table.TableSource;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A query with its names resolved and its types checked, before any planning.
 *
 * <p>Every {@link Expr.Column} here holds an id, not a position, so that relations can be reordered without renumbering.
 * The right side of a join, and the rows of a subquery, may read the columns to their left.
 */
public sealed interface Relation {
    List<Column> columns();

    /** A relation with the columns of its input, and perhaps more. */
    sealed interface Keeping extends Relation {
        Relation input();

        default List<Column> added() {
            return List.of();
        }

        @Override
        default List<Column> columns() {
            return added().isEmpty()
                    ? input().columns()
                    : Stream.concat(input().columns().stream(), added().stream())
                            .toList();
        }
    }

    /** Reads some fields of a source, which {@code columns} parallels. The snapshot id is 0 if it has none. */
    record Scan(String tableName, long snapshotId, TableSource source, List<Field> fields, List<Column> columns)
            implements Relation {
        public Scan(String tableName, long snapshotId, TableSource source, List<Column> columns) {
            this(tableName, snapshotId, source, source.fields(), columns);
        }
    }

    /** Rows of expressions that read no column. */
    record Rows(List<List<Expr>> rows, List<Column> columns) implements Relation {
        /** What a SELECT without FROM reads. */
        static final Rows ONE = new Rows(List.of(List.of()), List.of());
    }

    record Filter(Relation input, Expr condition) implements Keeping {}

    /** Defines a new column for each expression, and hides those of its input. */
    record Project(Relation input, List<Expr> expressions, List<Column> columns) implements Relation {}

    record Extend(Relation input, List<Expr> expressions, List<Column> added) implements Keeping {}

    /** Inner, left or full. A cross join is an inner join on TRUE, and a right join is a left join with its sides swapped. */
    record Join(Step.Join.Kind kind, Relation left, Relation right, Expr condition) implements Relation {
        @Override
        public List<Column> columns() {
            return Stream.concat(left.columns().stream(), right.columns().stream())
                    .toList();
        }
    }

    /** Adds to each row the one row of an aggregate that has no keys. It must not fail for a row that {@code reached} rules out. */
    record Summary(Relation input, Expr reached, Aggregate row) implements Keeping {
        @Override
        public List<Column> added() {
            return row.columns();
        }
    }

    /** Adds to each row whether the subquery has any for it, under the same rule. */
    record Exists(Relation input, Expr reached, Relation subquery, Column mark) implements Keeping {
        @Override
        public List<Column> added() {
            return List.of(mark);
        }
    }

    /**
     * Defines a new column for each key, and then for each measure. DISTINCT is a grouping with no measures.
     *
     * @param sets the positions of the keys in each grouping set, if the query has those. Then the first key is in every
     *     set, and its column holds the set's number
     */
    record Aggregate(Relation input, List<Expr> keys, List<Measure> measures, List<BitSet> sets, List<Column> columns)
            implements Relation {}

    /** A call of an aggregate. A FILTER clause has become a CASE that makes the argument NULL. */
    record Measure(AggregateFunction function, List<Value> parameters, List<Expr> arguments, boolean distinct) {
        public static final Measure COUNT_ROWS = of(AggregateFunction.COUNT);

        public static Measure of(AggregateFunction function, Expr... arguments) {
            return new Measure(function, List.of(), List.of(arguments), false);
        }

        public Measure over(List<Expr> others) {
            return new Measure(function, parameters, others, distinct);
        }

        public DataType type() {
            return function.resultType(arguments.stream().map(Expr::type).toList());
        }
    }

    record Ordering(Expr value, boolean descending, boolean nullsFirst) {
        public Ordering map(UnaryOperator<Expr> mapping) {
            return new Ordering(mapping.apply(value), descending, nullsFirst);
        }
    }

    /** A call of a window function. The values of the partition and the order are in the form in which they compare. */
    record WindowUse(List<Expr> partition, List<Ordering> order, WindowFunction function, List<Expr> arguments) {
        public WindowUse map(UnaryOperator<Expr> mapping) {
            return new WindowUse(
                    partition.stream().map(mapping).toList(),
                    order.stream().map(key -> key.map(mapping)).toList(),
                    function,
                    arguments.stream().map(mapping).toList());
        }

        public List<Expr> expressions() {
            return Stream.of(partition.stream(), order.stream().map(Ordering::value), arguments.stream())
                    .flatMap(part -> part)
                    .toList();
        }
    }

    record Window(Relation input, WindowUse use, Column column) implements Keeping {
        @Override
        public List<Column> added() {
            return List.of(column);
        }
    }

    /** Adds a column that no expression could compute. A series may add a second, which numbers its values. */
    record Generate(Relation input, Step.Generator kind, List<Expr> arguments, List<Column> added) implements Keeping {}

    /** All the rows of inputs whose columns have exactly these types. */
    record Union(List<Relation> inputs, List<Column> columns) implements Relation {}

    /** One use of rows that several parts of a statement may read. */
    record Use(Reusable rows, List<Column> columns) implements Relation {}

    /**
     * The rows of {@code start}, and then of the step, again and again until it has none. The step's uses of {@code start}
     * read the rows of the round before.
     */
    record Recursion(Reusable start, Relation step, boolean distinct, List<Column> columns) implements Relation {}

    /** Projections and limits above it keep the order. */
    record Sort(Relation input, List<Ordering> keys) implements Keeping {}

    /** A count of {@link Long#MAX_VALUE} means no limit. */
    record Limit(Relation input, long offset, long count) implements Keeping {}
}
