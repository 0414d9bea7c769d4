package dev.quern.expression;

import dev.quern.function.Casts;
import dev.quern.function.Functions;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import java.util.Set;

/** Tells which expressions must run only on the rows that reach them, and so must keep their place in a plan. */
public final class Fallibility {
    private Fallibility() {}

    /** False only if no values of its columns can make the expression throw. */
    public static boolean canFail(Expr expr) {
        return canFail(expr, true);
    }

    /** The same, but for arithmetic that could only pass a decimal's 38 digits. */
    public static boolean canFailWithinDigits(Expr expr) {
        return canFail(expr, false);
    }

    private static boolean canFail(Expr expr, boolean byDigits) {
        if (expr instanceof Expr.TrueOrFails) {
            return false;
        } else if ((expr instanceof Expr.Call call
                        && (byDigits || !isDecimalArithmetic(call))
                        && Functions.of(call).canFail(call))
                || (expr instanceof Expr.Cast cast
                        && Casts.canFail(cast.operand().type(), cast.type()))) {
            return true;
        }
        for (Expr child : expr.children()) {
            if (canFail(child, byDigits)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDecimalArithmetic(Expr.Call call) {
        return call.type().kind() == DataType.Kind.DECIMAL
                && Set.of("+", "-", "*").contains(call.function());
    }

    /** Whether some part catches failures, which are slow enough that it too should see only the rows that reach it. */
    static boolean catchesFailures(Expr expr) {
        return expr instanceof Expr.TrueOrFails || expr.children().stream().anyMatch(Fallibility::catchesFailures);
    }
}
