package dev.quern.function;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every scalar function and operator. */
public final class Functions {
    /** In the order of search. A family is loaded only once those before it have had no exact match. */
    private enum Family {
        ARITHMETIC,
        DATE_ARITHMETIC,
        TEXT,
        DATES,
        MATH,
        ORDER,
        INTERNAL;

        List<ScalarFunction> members() {
            return switch (this) {
                case ARITHMETIC -> Arithmetic.FUNCTIONS;
                case DATE_ARITHMETIC -> DateArithmetic.FUNCTIONS;
                case TEXT -> TextFunctions.FUNCTIONS;
                case DATES -> DateFunctions.FUNCTIONS;
                case MATH -> MathFunctions.FUNCTIONS;
                case ORDER -> OrderFunctions.FUNCTIONS;
                case INTERNAL ->
                    Stream.concat(InternalFunctions.FUNCTIONS.stream(), SampleFunctions.FUNCTIONS.stream())
                            .toList();
            };
        }
    }

    private Functions() {}

    public static List<ScalarFunction> all() {
        return Stream.of(Family.values())
                .flatMap(family -> family.members().stream())
                .toList();
    }

    /** The overload that a call in a plan was made from. */
    public static ScalarFunction of(Expr.Call call) {
        List<DataType> types = new ArrayList<>();
        for (Expr argument : call.children()) {
            types.add(argument.type());
        }
        return resolve(call.function(), types);
    }

    /** The overload that needs the least conversion of these arguments, or an error that says what there is. */
    public static ScalarFunction resolve(String name, List<DataType> arguments) {
        String folded = Names.fold(name);
        ScalarFunction found = null;
        if (ScalarFunction.isOperator(name) && arguments.size() == 2) {
            // As in PostgreSQL, an untyped operand is first tried as the other one's type.
            int unknown = arguments.indexOf(DataType.UNKNOWN);
            if (unknown >= 0) {
                DataType other = arguments.get(1 - unknown);
                found = nearest(folded, List.of(other, other));
            }
        }
        found = found != null ? found : nearest(folded, arguments);
        if (found == null) {
            throw unknown(name, arguments);
        }
        return found;
    }

    private static @Nullable ScalarFunction nearest(String name, List<DataType> arguments) {
        // No parameter is nearer to an INTEGER than BIGINT, at a distance of one.
        int leastPossible = Collections.frequency(arguments, DataType.INTEGER);
        ScalarFunction nearest = null;
        int least = Integer.MAX_VALUE;
        for (Family family : Family.values()) {
            for (ScalarFunction function : family.members()) {
                int distance = function.names().contains(name) ? function.distanceFrom(arguments) : Integer.MAX_VALUE;
                if (distance < least) {
                    least = distance;
                    nearest = function;
                }
            }
            // Only operators have overloads in more than one family.
            if (least <= leastPossible || (nearest != null && !ScalarFunction.isOperator(name))) {
                break;
            }
        }
        return nearest;
    }

    private static QuernException unknown(String name, List<DataType> arguments) {
        String call = ScalarFunction.spell(
                name, arguments.stream().map(DataType::toString).toList());
        if (ScalarFunction.isOperator(name)) {
            return new QuernException(ErrorCode.TYPE_MISMATCH, "there is no operator " + call + "; cast an operand");
        }
        List<String> overloads = all().stream()
                .filter(function -> function.names().contains(Names.fold(name)))
                .map(ScalarFunction::signature)
                .toList();
        if (!overloads.isEmpty()) {
            return new QuernException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    "there is no function " + call + ", only " + String.join("; ", overloads));
        }
        List<String> names = all().stream()
                .flatMap(function -> function.names().stream())
                .filter(candidate -> !ScalarFunction.isOperator(candidate))
                .toList();
        return new QuernException(
                ErrorCode.UNKNOWN_FUNCTION, "there is no function \"" + name + "\"." + Names.suggestion(name, names));
    }
}
