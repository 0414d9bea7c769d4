package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.type.ColumnBounds;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of arithmetic, rounding and casts on numbers. */
final class NumberMonotony implements Monotony {
    /** More than the error of a quotient of decimals, which has 15 good digits. */
    private static final double QUOTIENT_ERROR = 1e-14;

    private final String name;
    private final Expr call;

    private NumberMonotony(String name, Expr call) {
        this.name = name;
        this.call = call;
    }

    static Monotony of(String name, Expr call) {
        List<Expr> arguments = call.children();
        boolean ordered = switch (name) {
            case "+", "-", "*", "/", "abs", "sign", "floor", "ceil", "sqrt", "cbrt", "ln", "exp" -> true;
            case "log", "to_timestamp" -> arguments.size() == 1;
            case "round", "trunc", "comparable_at_scale" ->
                arguments.size() == 1 || arguments.get(1) instanceof Expr.Literal;
            case "cast" -> call.type().isNumeric();
            default -> false;
        };
        return ordered ? new NumberMonotony(name, call) : NONE;
    }

    @Override
    public @Nullable List<ColumnBounds> ends(List<ColumnBounds> bounds) {
        for (ColumnBounds argument : bounds) {
            // NaN is the greatest value whatever is done to it, and infinities give rise to it.
            if (!isFinite(argument.lower()) || !isFinite(argument.upper())) {
                return null;
            }
        }
        return name.equals("/") && holdsZero(bounds.get(1)) ? null : bounds;
    }

    @Override
    public @Nullable ColumnBounds complete(List<ColumnBounds> bounds, ColumnBounds atEnds) {
        if (name.equals("abs") && holdsZero(bounds.get(0))) {
            return atEnds.union(Reach.only(zero(atEnds.lower())));
        } else if (!(atEnds.lower() instanceof Value.OfDouble low && atEnds.upper() instanceof Value.OfDouble high)) {
            return atEnds;
        } else if (Decimals.isExact(call.children().get(0).type())) {
            double error = name.equals("/") ? QUOTIENT_ERROR : 0;
            return new ColumnBounds(
                    Value.of(low.value() - Math.abs(low.value()) * error),
                    Value.of(high.value() + Math.abs(high.value()) * error),
                    false,
                    true);
        }
        return holdsZero(atEnds) && mayUnderflow(bounds) ? null : atEnds;
    }

    /** Whether a tiny value could become zero, which is an error. */
    private boolean mayUnderflow(List<ColumnBounds> bounds) {
        return switch (name) {
            case "*" -> !isAtLeastOne(bounds.get(0)) && !isAtLeastOne(bounds.get(1));
            case "/" -> true;
            case "cast" -> call.type().equals(DataType.REAL);
            default -> false;
        };
    }

    private static boolean isAtLeastOne(ColumnBounds factor) {
        return Value.compare(factor.lower(), Value.of(1.0)) >= 0 || Value.compare(factor.upper(), Value.of(-1.0)) <= 0;
    }

    private static boolean isFinite(Value bound) {
        return bound instanceof Value.OfDouble number ? Double.isFinite(number.value()) : !bound.isNull();
    }

    private static boolean holdsZero(ColumnBounds bounds) {
        return bounds.mayOverlap(Reach.only(zero(bounds.lower())));
    }

    private static Value zero(Value like) {
        return like instanceof Value.OfLong
                ? Value.of(0L)
                : like instanceof Value.OfDouble ? Value.of(0.0) : new Value.OfInt128(0, 0);
    }
}
