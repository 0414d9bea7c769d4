package dev.quern.planner;

import dev.quern.expression.Expressions;
import dev.quern.expression.Fallibility;
import dev.quern.expression.Simplifier;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reasoning about conditions, which the planner holds as lists of conjuncts in their written order. */
final class Conditions {
    private final QueryContext context;

    Conditions(QueryContext context) {
        this.context = context;
    }

    /** Conjuncts that move towards the scans, and those that stay. */
    record Division(List<Expr> moved, List<Expr> kept) {}

    static boolean canFail(Expr expression) {
        return Fallibility.canFail(expression);
    }

    static Expr nullIfFailing(Expr value) {
        return Conditions.canFail(value)
                ? Expressions.caseWhen(
                        List.of(Expressions.not(new Expr.TrueOrFails(Expressions.isNull(value)))),
                        List.of(value),
                        Expressions.NULL)
                : value;
    }

    Expr simplify(Expr expression) {
        return Simplifier.simplify(expression, context);
    }

    /** The conjuncts of a condition; none if it is TRUE. */
    static List<Expr> split(Expr condition) {
        List<Expr> conjuncts = new ArrayList<>();
        split(condition, conjuncts);
        return conjuncts;
    }

    private static void split(Expr condition, List<Expr> conjuncts) {
        if (condition instanceof Expr.And and) {
            and.children().forEach(child -> split(child, conjuncts));
        } else if (condition instanceof Expr.Compare compare
                && compare.left() instanceof Expr.Condition
                && isTest(compare, Expr.Literal.TRUE)) {
            split(compare.left(), conjuncts);
        } else if (condition instanceof Expr.Or or
                && or.children().size() == 2
                && or.children().get(1) instanceof Expr.And unknown
                && unknown.children().stream().anyMatch(Conditions::neverTrue)) {
            // The half of an IN that only tells NULL from false, which are alike here.
            split(or.children().get(0), conjuncts);
        } else if (!(condition instanceof Expr.Literal && condition.equals(Expr.Literal.TRUE))) {
            conjuncts.add(nullSafe(condition));
        }
    }

    /** Whether it is true just where its left side has that truth value. */
    static boolean isTest(Expr.Compare compare, Expr.Literal truth) {
        return compare.right().equals(truth)
                && (compare.operator() == Expr.Compare.Operator.EQUAL
                        || compare.operator() == Expr.Compare.Operator.NOT_DISTINCT);
    }

    /** BI tools write {@code a = b OR (a IS NULL AND b IS NULL)}, which is true just where the two are not distinct. */
    private static Expr nullSafe(Expr condition) {
        if (condition instanceof Expr.Or or && or.children().size() == 2) {
            for (int i = 0; i < 2; i++) {
                if (or.children().get(i) instanceof Expr.Compare equal
                        && equal.operator() == Expr.Compare.Operator.EQUAL
                        && or.children().get(1 - i) instanceof Expr.And both
                        && both.children().stream().allMatch(Expr.IsNull.class::isInstance)
                        && uncast(both.children().stream().flatMap(test -> test.children().stream()))
                                .equals(uncast(equal.children().stream()))) {
                    return new Expr.Compare(Expr.Compare.Operator.NOT_DISTINCT, equal.left(), equal.right());
                }
            }
        }
        return condition;
    }

    private static Set<Expr> uncast(Stream<Expr> values) {
        return values.map(value -> value instanceof Expr.Cast cast ? cast.operand() : value)
                .collect(Collectors.toSet());
    }

    static Expr and(List<Expr> conjuncts) {
        return switch (conjuncts.size()) {
            case 0 -> Expr.Literal.TRUE;
            case 1 -> conjuncts.get(0);
            default -> new Expr.And(List.copyOf(conjuncts));
        };
    }

    static boolean neverTrue(Expr condition) {
        return condition instanceof Expr.Literal literal && !literal.value().equals(Expr.Literal.TRUE.value());
    }

    /** Moves the conjuncts that are movable, except that one that can fail never overtakes one that stays. */
    static Division divide(List<Expr> conjuncts, Predicate<Expr> movable) {
        List<Expr> moved = new ArrayList<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            boolean moves = movable.test(conjunct) && (kept.isEmpty() || !canFail(conjunct));
            (moves ? moved : kept).add(conjunct);
        }
        return new Division(moved, kept);
    }

    /** The conjuncts that read no columns but these. */
    static List<Expr> within(List<Expr> conjuncts, BitSet ids) {
        return conjuncts.stream()
                .filter(conjunct -> Columns.within(conjunct, ids))
                .toList();
    }

    /** The order in which a scan runs its filters: first all that cannot fail. */
    static List<Expr> infallibleFirst(List<Expr> conjuncts) {
        Division division = divide(conjuncts, conjunct -> !canFail(conjunct));
        return Columns.concat(division.moved(), division.kept());
    }

    /** Whether the conjuncts are sure to remove every row in which all of these columns are NULL. */
    boolean rejectNulls(List<Expr> conjuncts, BitSet ids) {
        for (Expr conjunct : conjuncts) {
            if (conjunct.columns().intersects(ids) && rejectsNulls(conjunct, ids)) {
                return true;
            }
        }
        return false;
    }

    private boolean rejectsNulls(Expr condition, BitSet ids) {
        if (condition instanceof Expr.And and) {
            return rejectNulls(and.children(), ids);
        } else if (condition instanceof Expr.Or or) {
            return or.children().stream().allMatch(branch -> rejectsNulls(branch, ids));
        }
        return neverTrue(overNulls(condition, ids));
    }

    /** The expression for a row in which all of these columns are NULL. */
    Expr overNulls(Expr expression, BitSet ids) {
        return simplify(expression.rewrite(node -> node instanceof Expr.Column column && ids.get(column.index())
                ? new Expr.Literal(Value.NULL, column.type())
                : node));
    }
}
