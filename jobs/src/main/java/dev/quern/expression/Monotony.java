package dev.quern.expression;

import dev.quern.plan.Expr;
import dev.quern.plan.QueryContext;
import dev.quern.type.ColumnBounds;
import dev.quern.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Knows where a function only rises or only falls with each of its arguments. There its results lie between those for
 * the arguments' ends, and it fails for no value between them unless it fails for an end. One thread only.
 */
interface Monotony {
    Monotony NONE = bounds -> null;

    /** The known ends to evaluate it on, which may lie outside the bounds, or null if nothing follows from any. */
    @Nullable
    List<ColumnBounds> ends(List<ColumnBounds> bounds);

    /** The bounds of all results, from those of the ends' results; null if a value between could fail after all. */
    default @Nullable ColumnBounds complete(List<ColumnBounds> bounds, ColumnBounds atEnds) {
        return atEnds;
    }

    /** Of a call or a cast. */
    static Monotony of(Expr call, QueryContext context) {
        String name = call instanceof Expr.Call named ? named.function() : "cast";
        List<Expr> arguments = call.children();
        if (name.equals("greatest") || name.equals("least")) {
            return call.type().hasIntervals() ? NONE : bounds -> areKnown(bounds) ? bounds : null;
        } else if (arguments.stream().allMatch(argument -> argument.type().isNumeric())) {
            return NumberMonotony.of(name, call);
        } else if (takesPrefix(name, arguments)) {
            return bounds -> areKnown(bounds)
                            && isText(bounds.get(0).lower())
                            && isText(bounds.get(0).upper())
                    ? bounds
                    : null;
        }
        return CalendarMonotony.of(name, call, context);
    }

    static boolean areKnown(List<ColumnBounds> bounds) {
        for (ColumnBounds argument : bounds) {
            if (!argument.mayHaveValues()
                    || argument.lower().isNull()
                    || argument.upper().isNull()) {
                return false;
            }
        }
        return true;
    }

    private static boolean takesPrefix(String name, List<Expr> arguments) {
        return switch (name) {
            case "left" -> isWithin(arguments.get(1), 0, Long.MAX_VALUE);
            case "substring" ->
                arguments.size() == 3
                        && isWithin(arguments.get(1), Integer.MIN_VALUE, 1)
                        && isWithin(arguments.get(2), 0, Integer.MAX_VALUE);
            default -> false;
        };
    }

    private static boolean isWithin(Expr argument, long least, long greatest) {
        return argument instanceof Expr.Literal literal
                && literal.value() instanceof Value.OfLong number
                && number.value() >= least
                && number.value() <= greatest;
    }

    /** A truncated bound may end inside a character, and then its characters cannot be counted. */
    private static boolean isText(Value bound) {
        return bound instanceof Value.OfBytes bytes && Value.of(bytes.text()).equals(bound);
    }
}
