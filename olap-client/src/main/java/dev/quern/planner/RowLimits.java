package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The most rows that a node can have, for choices in which too low an estimate would cost much. */
final class RowLimits {
    private final Estimator estimator;

    private final Map<Subplan, Double> subplans = new HashMap<>();

    RowLimits(Estimator estimator) {
        this.estimator = estimator;
    }

    double maxRows(Node node) {
        if (node instanceof Node.Scan scan) {
            return (double) scan.table().source().rowCount();
        } else if (node instanceof Node.Rows rows) {
            return rows.rows().size();
        } else if (node instanceof Node.Shared shared) {
            return known(shared.subplan());
        } else if (node instanceof Node.Union union) {
            return union.inputs().stream().mapToDouble(this::maxRows).sum();
        } else if (node instanceof Node.Recursion
                || (node instanceof Node.Generate generate && generate.kind().repeatsRows())) {
            return Long.MAX_VALUE;
        } else if (node instanceof Node.Join join) {
            double left = maxRows(join.left());
            double right = join.kind().marks() ? 1 : maxRows(join.right());
            return left * Math.max(1, right) + (join.kind() == Step.Join.Kind.FULL ? right : 0);
        } else if (node instanceof Node.Aggregate aggregate) {
            return maxGroups(aggregate.input(), Columns.of(aggregate.keys()))
                    * Math.max(1, aggregate.sets().size());
        } else if (node instanceof Node.Limit limit) {
            return Math.min(maxRows(limit.input()), (double) limit.count());
        }
        return maxRows(((Node.Passing) node).input());
    }

    private double known(Subplan subplan) {
        Double rows = subplans.get(subplan);
        if (rows == null) {
            rows = maxRows(subplan.body);
            subplans.put(subplan, rows);
        }
        return rows;
    }

    /** The most combinations of these columns' values, NULL aside. Those of one table have no more than it has rows. */
    private double maxGroups(Node node, BitSet ids) {
        List<Expr> columns = Columns.among(node.columns(), ids);
        if (columns.isEmpty()) {
            return 1;
        }
        double groups = 1;
        if (node instanceof Node.Join join) {
            groups = maxGroups(join.left(), ids) * maxGroups(join.right(), ids);
        } else if (node instanceof Node.Passing passing && passing.defined().isEmpty()) {
            groups = maxGroups(passing.input(), ids);
        } else if (node instanceof Node.Compute compute) {
            BitSet sources = (BitSet) ids.clone();
            for (int i = 0; i < compute.defined().size(); i++) {
                if (ids.get(compute.defined().get(i).index())) {
                    sources.or(compute.expressions().get(i).columns());
                }
            }
            groups = maxGroups(compute.input(), sources);
        } else {
            for (Expr column : columns) {
                groups *= estimator.maxDistinctValues(column);
            }
        }
        return Math.min(groups, maxRows(node));
    }
}
