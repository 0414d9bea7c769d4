package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * Tells from the bounds of a chunk, zone or page what some filters can be for its rows. When in doubt, they can be
 * anything. Thread-safe.
 */
public final class BoundsTest {
    /** In the order in which a scan runs them. */
    private final List<Reach.Finder> filters;

    private BoundsTest(List<Reach.Finder> filters) {
        this.filters = filters;
    }

    /** Of filters that must all be true. Those that can fail run after the others, in the order given. */
    public static BoundsTest of(List<Expr> filters, QueryContext context) {
        List<Reach.Finder> ordered = new ArrayList<>();
        int safe = 0;
        for (Expr filter : filters) {
            ordered.add(Fallibility.canFail(filter) ? ordered.size() : safe++, Reaches.of(filter, context));
        }
        return new BoundsTest(ordered);
    }

    /** The bounds of an expression that cannot fail, from those of the one column that it reads. */
    public static UnaryOperator<ColumnBounds> mapping(Expr expression, QueryContext context) {
        Reach.Finder finder = Reaches.of(expression, context);
        return bounds -> finder.within(column -> bounds).bounds();
    }

    /** False only if no row passes and none fails: skipping rows must not hide a failure. */
    public boolean mayBeTrue(IntFunction<ColumnBounds> boundsByColumn) {
        for (Reach.Finder filter : filters) {
            Reach reach = filter.within(boundsByColumn);
            if (reach.mayFail() || !reach.mayBeTrue()) {
                return reach.mayFail();
            }
        }
        return true;
    }

    /** True only if every row passes, and none fails. */
    public boolean alwaysTrue(IntFunction<ColumnBounds> boundsByColumn) {
        for (Reach.Finder filter : filters) {
            Reach reach = filter.within(boundsByColumn);
            if (reach.mayFail() || reach.mayBeFalse() || reach.mayBeNull()) {
                return false;
            }
        }
        return true;
    }
}
