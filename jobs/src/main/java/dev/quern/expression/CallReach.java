package dev.quern.expression;

import dev.quern.function.Casts;
import dev.quern.function.Functions;
import dev.quern.function.ScalarFunction;
import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The reach of a function or cast, found by evaluating it: on the one value that its arguments have, as in a
 * partition, or, if it keeps or reverses their order, on each combination of their ends.
 */
final class CallReach implements Reach.Finder {
    private static final int MAX_CORNERS = 16;

    private final Expr call;
    private final List<Reach.Finder> arguments;
    private final QueryContext context;
    private final boolean canFail;
    private final boolean strict;
    private final @Nullable TextPrefix prefix;
    private final Monotony monotony;
    private @Nullable Evaluator evaluator;

    CallReach(Expr call, List<Reach.Finder> arguments, QueryContext context) {
        this.call = call;
        this.arguments = arguments;
        this.context = context;
        if (call instanceof Expr.Call named) {
            ScalarFunction function = Functions.of(named);
            this.canFail = function.canFail(named);
            this.strict = function.isStrict();
            this.prefix = canFail ? null : TextPrefix.of(named);
        } else {
            this.canFail = Casts.canFail(call.children().get(0).type(), call.type());
            this.strict = true;
            this.prefix = null;
        }
        this.monotony = Monotony.of(call, context);
    }

    @Override
    public Reach within(IntFunction<ColumnBounds> columns) {
        List<ColumnBounds> bounds = new ArrayList<>(arguments.size());
        boolean mayFail = false;
        for (Reach.Finder argument : arguments) {
            Reach reach = argument.within(columns);
            bounds.add(reach.bounds());
            mayFail |= reach.mayFail();
        }
        Reach own = over(bounds);
        return mayFail ? new Reach(own.bounds(), true) : own;
    }

    private Reach over(List<ColumnBounds> bounds) {
        boolean nulls = false;
        boolean single = true;
        for (ColumnBounds argument : bounds) {
            if (strict && !argument.mayHaveValues()) {
                return new Reach(ColumnBounds.ALL_NULL, false);
            }
            nulls |= argument.mayHaveNulls();
            single &= isSingle(argument);
        }
        if (prefix != null && !single) {
            return prefix.test(bounds.get(0));
        }
        Reach unknown = new Reach(ColumnBounds.UNKNOWN, canFail);
        if (nulls && !strict) {
            return unknown;
        }
        try {
            ColumnBounds found = single ? atCorners(bounds) : between(bounds);
            return found == null ? unknown : new Reach(nulls ? found.union(ColumnBounds.ALL_NULL) : found, false);
        } catch (QuernException atSomeEnd) {
            return unknown;
        }
    }

    /** A function can tell -0.0 from 0.0, which bounds do not. */
    private static boolean isSingle(ColumnBounds bounds) {
        return bounds.mayHaveValues()
                && !bounds.lower().isNull()
                && bounds.lower().equals(bounds.upper())
                && !(bounds.lower() instanceof Value.OfDouble number && number.value() == 0);
    }

    private synchronized @Nullable ColumnBounds between(List<ColumnBounds> bounds) {
        List<ColumnBounds> ends = monotony.ends(bounds);
        ColumnBounds found = ends == null ? null : atCorners(ends);
        return found == null ? null : monotony.complete(bounds, found);
    }

    private synchronized @Nullable ColumnBounds atCorners(List<ColumnBounds> ends) {
        int corners = 1;
        for (ColumnBounds end : ends) {
            corners *= end.lower().equals(end.upper()) ? 1 : 2;
            if (corners > MAX_CORNERS) {
                return null;
            }
        }
        Vector[] columns = new Vector[ends.size()];
        int run = 1;
        for (int i = 0; i < columns.length; i++) {
            ColumnBounds end = ends.get(i);
            List<Value> values = new ArrayList<>(corners);
            for (int corner = 0; corner < corners; corner++) {
                values.add(corner / run % 2 == 0 ? end.lower() : end.upper());
            }
            run *= end.lower().equals(end.upper()) ? 1 : 2;
            columns[i] = VectorBuilder.vectorOf(call.children().get(i).type().physical(), values);
        }
        Vector results = evaluator().evaluate(Batch.of(corners, columns));
        ColumnBounds all = ColumnBounds.NO_ROWS;
        for (int corner = 0; corner < corners; corner++) {
            all = all.union(Reach.only(results.value(corner)));
        }
        return all;
    }

    private Evaluator evaluator() {
        if (evaluator == null) {
            List<Expr> inputs = new ArrayList<>();
            for (Expr child : call.children()) {
                inputs.add(child instanceof Expr.Literal ? child : new Expr.Column(inputs.size(), child.type()));
            }
            evaluator = Evaluator.of(call.withChildren(inputs), context);
        }
        return evaluator;
    }
}
