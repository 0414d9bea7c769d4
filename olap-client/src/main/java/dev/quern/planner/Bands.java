package dev.quern.planner;

import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the inequalities between the sides of a join by which its lookup can be searched. */
final class Bands {
    /** A condition {@code low <= high}, or less. */
    private record Inequality(Expr low, Expr high) {}

    private final @Nullable Inequality builtBelow;
    private final @Nullable Inequality builtAbove;

    /** The conjuncts are those that every match must pass. */
    Bands(Node.Join join, List<Expr> conjuncts) {
        this.builtBelow = first(conjuncts, join.right(), join.left());
        this.builtAbove = first(conjuncts, join.left(), join.right());
    }

    private static @Nullable Inequality first(List<Expr> conjuncts, Node lower, Node upper) {
        for (Expr conjunct : conjuncts) {
            if (conjunct instanceof Expr.Compare compare
                    && (compare.operator() == Expr.Compare.Operator.LESS
                            || compare.operator() == Expr.Compare.Operator.LESS_OR_EQUAL)
                    && JoinKey.reads(compare.left(), lower.ids())
                    && JoinKey.reads(compare.right(), upper.ids())) {
                // A NULL end is open, so the condition itself still meets the pair, and reports the failure.
                return new Inequality(
                        Conditions.nullIfFailing(compare.left()), Conditions.nullIfFailing(compare.right()));
            }
        }
        return null;
    }

    List<Expr> built() {
        return Stream.concat(
                        Stream.ofNullable(builtBelow).map(Inequality::low),
                        Stream.ofNullable(builtAbove).map(Inequality::high))
                .toList();
    }

    List<Expr> probing() {
        return Stream.concat(
                        Stream.ofNullable(builtBelow).map(Inequality::high),
                        Stream.ofNullable(builtAbove).map(Inequality::low))
                .toList();
    }

    Step.Join.Band in(Layout probe, Layout build) {
        return new Step.Join.Band(
                builtBelow == null ? -1 : build.position(builtBelow.low()),
                builtBelow == null ? -1 : probe.position(builtBelow.high()),
                builtAbove == null ? -1 : probe.position(builtAbove.low()),
                builtAbove == null ? -1 : build.position(builtAbove.high()));
    }
}
