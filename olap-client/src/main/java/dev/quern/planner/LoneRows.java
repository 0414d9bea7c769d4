package dev.quern.planner;

import dev.quern.cost.StepCosts;
import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step.Join.Kind;
import dev.quern.sql.Relation.Measure;
import dev.quern.type.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * For DISTINCT over the wide rows of a table in which one column seldom repeats. Only that column is grouped. A row whose
 * value comes once is distinct as it is, and is never copied; just the others are grouped whole. It is exact for any
 * values, so estimates decide only whether it pays.
 */
record LoneRows(StageBuilder builder, Subplans subplans) {
    /** Fewer batches of rows than this are grouped in no time. */
    private static final int FEW_BATCHES = 4;

    /** Narrower rows are grouped in less time than two groupings of one column take. */
    private static final double MIN_ROW_BYTES = 128;

    private static final double MIN_VALUES_PER_ROW = 0.8;

    static boolean hasWideKeys(Node.Aggregate distinct) {
        return StepCosts.rowBytes(Columns.types(distinct.keys())) >= MIN_ROW_BYTES;
    }

    /** A node with the aggregate's columns, or null if it is best as it is. */
    @Nullable
    Node rewrite(Node.Aggregate distinct) {
        if (!(distinct.input() instanceof Node.Scan scan)
                || !distinct.measures().isEmpty()
                || !distinct.sets().isEmpty()
                || !hasWideKeys(distinct)
                || builder.rows(scan)
                        < (double) FEW_BATCHES * builder.options.execution().batchRows()
                || !distinct.keys().stream().allMatch(Column.class::isInstance)
                || scan.filters().stream().anyMatch(Conditions::canFail)) {
            return null;
        }
        double wanted = MIN_VALUES_PER_ROW * builder.estimator.estimate(scan).unfilteredRows();
        return distinct.keys().stream()
                .filter(key -> builder.estimator.countedValues(key) >= wanted)
                .min(Comparator.comparing(key -> key.type().physical()))
                .map(key -> split(
                        distinct,
                        new Copies(scan, distinct.keys(), distinct.keys().indexOf(key), subplans)))
                .orElse(null);
    }

    private Node split(Node.Aggregate distinct, Copies copies) {
        Subplans.Reading lone = copies.joinedWithRepeats(Kind.ANTI);
        Subplans.Reading repeated = copies.joinedWithRepeats(Kind.SEMI);
        Subplans.Reading absent = copies.where(Expressions::isNull);
        List<Column> suspects = subplans.newColumns(distinct.keys());
        List<Column> groups = subplans.newColumns(distinct.keys());
        Node grouped = new Node.Aggregate(
                union(repeated, absent, suspects), List.copyOf(suspects), List.of(), List.of(), groups);
        return union(lone, new Subplans.Reading(grouped, groups), distinct.columns());
    }

    private static Node union(Subplans.Reading first, Subplans.Reading second, List<Column> columns) {
        return new Node.Union(
                List.of(first.node(), second.node()),
                List.of(List.copyOf(first.columns()), List.copyOf(second.columns())),
                columns);
    }

    /** Further readings of a scan's keys, of which that at {@code rare} seldom repeats. */
    private record Copies(Node.Scan scan, List<Expr> keys, int rare, Subplans subplans) {
        Subplans.Reading where(UnaryOperator<Expr> test) {
            Node.Scan narrowed = new Node.Scan(
                    scan.table(), scan.columns(), Columns.concat(scan.filters(), List.of(test.apply(keys.get(rare)))));
            return subplans.copy(narrowed, keys.stream().map(Column.class::cast).toList());
        }

        /** NULL is left out, since a join that matches it sends its scans no filter. */
        Subplans.Reading joinedWithRepeats(Kind kind) {
            Subplans.Reading rows = where(Copies::isPresent);
            Subplans.Reading counted = where(Copies::isPresent);
            Column value = subplans.newColumn(keys.get(rare));
            Column times = subplans.newColumn(DataType.BIGINT);
            Node repeats = new Node.Filter(
                    new Node.Aggregate(
                            counted.node(),
                            List.of(counted.columns().get(rare)),
                            List.of(Measure.COUNT_ROWS),
                            List.of(),
                            List.of(value, times)),
                    List.of(Expressions.compare(">", times, Expressions.integer(1))));
            Node joined = new Node.Join(
                    kind,
                    rows.node(),
                    repeats,
                    List.of(new JoinKey(rows.columns().get(rare), value, false)),
                    List.of(),
                    List.of(subplans.newColumn(DataType.BOOLEAN)));
            return new Subplans.Reading(joined, rows.columns());
        }

        private static Expr isPresent(Expr value) {
            return Expressions.not(Expressions.isNull(value));
        }
    }
}
