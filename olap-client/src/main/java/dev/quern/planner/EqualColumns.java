package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Expr.Column;
import dev.quern.plan.Expr.Compare.Operator;
import dev.quern.plan.Step;
import dev.quern.type.PhysicalType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies conditions on one column to the columns that are equal to it. */
final class EqualColumns {
    private EqualColumns() {}

    /** The new conjuncts that hold wherever the facts do. None of them can fail. */
    static List<Expr> copies(List<Expr> facts) {
        Map<Column, List<Column>> equal = new HashMap<>();
        List<Expr> tests = new ArrayList<>();
        for (Expr fact : facts) {
            if (fact instanceof Expr.Compare compare
                    && (compare.operator() == Operator.EQUAL || compare.operator() == Operator.NOT_DISTINCT)
                    && compare.left() instanceof Column left
                    && compare.right() instanceof Column right) {
                equal.computeIfAbsent(left, unused -> new ArrayList<>()).add(right);
                equal.computeIfAbsent(right, unused -> new ArrayList<>()).add(left);
            } else if (fact.columns().cardinality() == 1 && !Conditions.canFail(fact)) {
                tests.add(fact);
            }
        }
        int given = tests.size();
        for (int i = 0; i < tests.size(); i++) {
            Expr test = tests.get(i);
            Column from = columnOf(test);
            for (Column to : equal.getOrDefault(from, List.of())) {
                if (areIdentical(from, to) || onlyCompares(test)) {
                    Columns.intern(tests, test.rewrite(node -> node instanceof Column ? to : node));
                }
            }
        }
        return tests.subList(given, tests.size());
    }

    /** Conjuncts that are true for every row of the node. */
    static List<Expr> factsOf(Node node) {
        if (node instanceof Node.Scan scan) {
            return scan.filters();
        } else if (node instanceof Node.Filter filter) {
            return Columns.concat(factsOf(filter.input()), filter.conjuncts());
        } else if (node instanceof Node.Passing passing) {
            return factsOf(passing.input());

        } else if (node instanceof Node.Join join) {
            return join.kind() == Step.Join.Kind.FULL
                    ? List.of()
                    : join.kind() != Step.Join.Kind.INNER
                            ? factsOf(join.left())
                            : Columns.concat(
                                    Columns.concat(factsOf(join.left()), factsOf(join.right())), join.residual());
        }
        return List.of();
    }

    private static Column columnOf(Expr test) {
        return test instanceof Column column
                ? column
                : columnOf(test.children().stream()
                        .filter(child -> !child.columns().isEmpty())
                        .findFirst()
                        .orElseThrow());
    }

    /** A function can tell equal values apart by their types, and -0.0 from 0.0. */
    private static boolean areIdentical(Column from, Column to) {
        return from.type().equals(to.type()) && from.type().physical() != PhysicalType.DOUBLE;
    }

    /** Whether it cannot tell equal values apart. */
    static boolean onlyCompares(Expr test) {
        return test instanceof Expr.Leaf
                || (test instanceof Expr.Condition && test.children().stream().allMatch(EqualColumns::onlyCompares));
    }
}
