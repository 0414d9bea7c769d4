package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.planner.Conditions.Division;
import dev.quern.type.PhysicalType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Moves each condition as near to its scans as keeps the answer, and orders the joins on the way.
 *
 * <p>A conjunct that cannot fail goes wherever its columns are. One that can fail stays behind those written before it,
 * and above the inner joins of its query, so that it never sees a row that they remove. A copy of it that cannot fail
 * goes on down.
 */
final class Pushdown {
    /** Stops the substitution of nested subqueries' columns from growing a condition exponentially. */
    private static final int MAX_SUBSTITUTED_NODES = 1000;

    private final Conditions conditions;
    private final Estimator estimator;

    Pushdown(Conditions conditions, Estimator estimator) {
        this.conditions = conditions;
        this.estimator = estimator;
    }

    /** The rows of the node for which the conjuncts are true. */
    Node push(Node node, List<Expr> conjuncts) {
        for (Expr conjunct : conjuncts) {
            if (Conditions.neverTrue(conjunct)) {
                return Node.Rows.none(node);
            }
        }
        if (node instanceof Node.Scan scan) {
            List<Expr> implied = Implications.forPruning(conjuncts, scan.ids());
            estimator.countElsewhere(implied);
            return new Node.Scan(scan.table(), scan.columns(), Columns.concat(conjuncts, implied));
        } else if (node instanceof Node.Filter filter) {
            return push(filter.input(), Columns.concat(filter.conjuncts(), conjuncts));
        } else if (node instanceof Node.Compute compute) {
            return through(
                    compute,
                    conjuncts,
                    Columns.mapping(compute.defined(), compute.expressions()),
                    conjunct -> true,
                    new BitSet());
        } else if (node instanceof Node.Join join) {
            return new JoinPushdown(this, conditions, estimator).push(join, conjuncts);
        } else if (node instanceof Node.Aggregate aggregate) {
            return aggregate(aggregate, conjuncts);
        } else if (node instanceof Node.Window window) {
            BitSet keys = exactKeys(window.partition());
            return through(window, conjuncts, Map.of(), conjunct -> isSameInGroup(conjunct, window.partition()), keys);
        } else if (node instanceof Node.Generate generate) {
            BitSet ids = generate.input().ids();
            return through(
                    generate,
                    conjuncts,
                    Map.of(),
                    conjunct -> Columns.within(conjunct, ids) && !Conditions.canFail(conjunct),
                    ids);
        } else if (node instanceof Node.Union union) {
            return union(union, conjuncts);
        } else if (node instanceof Node.Recursion) {
            return through(node, conjuncts, Map.of(), conjunct -> false, new BitSet());
        } else if (node instanceof Node.Sort sort) {
            return sort.over(push(sort.input(), conjuncts));
        } else if (node instanceof Node.Limit limit) {
            return Node.Filter.over(limit(push(limit.input(), List.of()), limit), conjuncts);
        }
        return Node.Filter.over(node, conjuncts);
    }

    /**
     * Moves the conjuncts that may pass a node to its one input, where the definitions stand for its columns. What the
     * others imply for the columns that have these ids goes with them.
     */
    private Node through(
            Node node, List<Expr> conjuncts, Map<Expr, Expr> definitions, Predicate<Expr> mayPass, BitSet ids) {
        Division division =
                Conditions.divide(conjuncts, conjunct -> mayPass.test(conjunct) && staysSmall(conjunct, definitions));
        List<Expr> implied = Implications.forInput(division.kept(), ids, division.moved()).stream()
                .filter(conjunct -> staysSmall(conjunct, definitions))
                .toList();
        // Below a grouping the joins are planned by it, which matters more than the number of groups that pass.
        estimator.countElsewhere(node instanceof Node.Aggregate ? List.of() : implied);
        List<Expr> passing = substitute(Columns.concat(division.moved(), implied), definitions);
        return Node.Filter.over(node.map(input -> push(input, passing), UnaryOperator.identity()), division.kept());
    }

    private Node aggregate(Node.Aggregate aggregate, List<Expr> conjuncts) {
        List<Column> inEverySet = new ArrayList<>();
        // With grouping sets, the first key is the set's number.
        for (int i = aggregate.sets().isEmpty() ? 0 : 1; i < aggregate.keys().size(); i++) {
            int key = i;
            if (aggregate.sets().stream().allMatch(set -> set.get(key))) {
                inEverySet.add(aggregate.columns().get(key));
            }
        }
        BitSet keys = exactKeys(inEverySet);
        return through(
                aggregate,
                conjuncts,
                Columns.mapping(aggregate.keyColumns(), aggregate.keys()),
                conjunct -> !inEverySet.isEmpty() && isSameInGroup(conjunct, inEverySet),
                keys);
    }

    private static boolean isSameInGroup(Expr conjunct, List<? extends Expr> keys) {
        return Columns.within(conjunct, exactKeys(keys))
                || (EqualColumns.onlyCompares(conjunct)
                        && Columns.within(
                                conjunct,
                                Columns.of(keys.stream()
                                        .filter(Column.class::isInstance)
                                        .toList())));
    }

    /** Equal doubles and intervals can be told apart, as -0.0 from 0.0, so a condition on one could split a group. */
    private static BitSet exactKeys(List<? extends Expr> keys) {
        return Columns.of(keys.stream()
                .filter(key -> key instanceof Column
                        && key.type().physical() != PhysicalType.DOUBLE
                        && !key.type().hasIntervals())
                .toList());
    }

    private Node union(Node.Union union, List<Expr> conjuncts) {
        List<Node> inputs = new ArrayList<>();
        List<List<Expr>> sources = new ArrayList<>();
        for (int i = 0; i < union.inputs().size(); i++) {
            Node input = push(
                    union.inputs().get(i),
                    substitute(
                            conjuncts,
                            Columns.mapping(union.columns(), union.sources().get(i))));
            if (!isEmpty(input)) {
                inputs.add(input);
                sources.add(union.sources().get(i));
            }
        }
        return inputs.isEmpty() ? Node.Rows.none(union) : new Node.Union(inputs, sources, union.columns());
    }

    private static boolean isEmpty(Node node) {
        return node instanceof Node.Passing passing
                ? isEmpty(passing.input())
                : node instanceof Node.Rows rows && rows.rows().isEmpty();
    }

    /** Limits first and computes afterwards, which also brings the limit next to its sort. */
    private static Node limit(Node input, Node.Limit limit) {
        if (limit.count() == 0) {
            return Node.Rows.none(input);
        }
        return input instanceof Node.Compute compute
                ? compute.over(limit(compute.input(), limit))
                : limit.over(EarlyLimits.within(input, limit.end()));
    }

    private List<Expr> substitute(List<Expr> conjuncts, Map<Expr, Expr> definitions) {
        List<Expr> substituted = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            List<Expr> parts = Conditions.split(conditions.simplify(Columns.replace(conjunct, definitions)));
            if (estimator.isCountedElsewhere(conjunct)) {
                estimator.countElsewhere(parts);
            }
            substituted.addAll(parts);
        }
        return substituted;
    }

    private static boolean staysSmall(Expr conjunct, Map<Expr, Expr> definitions) {
        return nodeCount(conjunct, definitions) <= Math.max(MAX_SUBSTITUTED_NODES, nodeCount(conjunct, Map.of()));
    }

    private static long nodeCount(Expr expression, Map<Expr, Expr> definitions) {
        Expr definition = expression instanceof Column ? definitions.get(expression) : null;
        long count = definition == null ? 1 : nodeCount(definition, Map.of());
        for (Expr child : expression.children()) {
            count += nodeCount(child, definitions);
        }
        return count;
    }
}
