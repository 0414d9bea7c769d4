package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Step;
import dev.quern.plan.WindowFrame;
import dev.quern.plan.WindowFunction;
import dev.quern.sql.Relation;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers an aggregate over whole partitions, such as a share of a total, by grouping a second reading of the rows and
 * joining the groups back. For many rows in few partitions that is far quicker than shuffling and sorting them all.
 */
final class PartitionTotals {
    private static final int MIN_ROWS_PER_PARTITION = 16;

    private final Estimator estimator;
    private final Subplans subplans;

    /** For each join made here, the same rows without the totals. */
    private final IdentityHashMap<Node, Node> plainRows = new IdentityHashMap<>();

    PartitionTotals(Estimator estimator, Subplans subplans) {
        this.estimator = estimator;
        this.subplans = subplans;
    }

    /** The input with the column added, or null if a window is the better way. */
    @Nullable
    Node tryAdd(Node input, Relation.WindowUse use, Column column) {
        Node rows = plainRows.getOrDefault(input, input);
        BitSet read = Columns.of(use.expressions());
        if (!(use.function() instanceof WindowFunction.Aggregate total)
                || !coversPartition(total.frame(), use)
                || total.function().takesLaterNulls()
                || !use.expressions().stream().allMatch(value -> Columns.within(value, rows.ids()))
                || !rows.sortedBy().isEmpty()
                || !Subplans.outerIds(rows).isEmpty()
                || !subplans.isCheaperToCopy(rows)
                || estimator.groups(use.partition()) * MIN_ROWS_PER_PARTITION
                        > estimator.estimate(rows).rows()) {
            return null;
        }
        List<Column> originals =
                rows.columns().stream().filter(own -> read.get(own.index())).toList();
        Subplans.Reading copy = subplans.copy(rows, originals);
        Relation.WindowUse copied = use.map(value -> value.rewrite(
                part -> part instanceof Column own ? copy.columns().get(originals.indexOf(own)) : part));
        List<Column> keys = subplans.newColumns(copied.partition());
        Node groups = new Node.Aggregate(
                copy.node(),
                copied.partition(),
                List.of(new Relation.Measure(total.function(), total.parameters(), copied.arguments(), false)),
                List.of(),
                Columns.concat(keys, List.of(column)));
        Node joined = Node.Join.of(
                Step.Join.Kind.INNER,
                input,
                groups,
                IntStream.range(0, keys.size())
                        .<Expr>mapToObj(i -> new Expr.Compare(
                                Expr.Compare.Operator.NOT_DISTINCT,
                                use.partition().get(i),
                                keys.get(i)))
                        .toList());
        plainRows.put(joined, rows);
        return joined;
    }

    private static boolean coversPartition(WindowFrame frame, Relation.WindowUse use) {
        return frame.equals(WindowFrame.WHOLE) || (use.order().isEmpty() && frame.equals(WindowFrame.DEFAULT));
    }
}
