package dev.quern.expression;

import dev.quern.function.Functions;
import dev.quern.function.Parameter;
import dev.quern.function.ScalarFunction;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses a function's overload and converts the arguments to its parameters. */
final class Calls {
    private Calls() {}

    static Expr call(String name, List<Expr> written) {
        if (written.size() == 1 && written.get(0).type().isNumeric()) {
            Expr operand = written.get(0);
            if (name.equals("+")) {
                return operand;
            } else if (name.equals("-")
                    && operand.type().equals(DataType.INTEGER)
                    && operand instanceof Expr.Literal literal
                    && literal.value() instanceof Value.OfLong number) {
                return Expressions.integer(-number.value());
            }
        }
        ScalarFunction function =
                Functions.resolve(name, written.stream().map(Expr::type).toList());
        List<Expr> arguments = ArrayExpressions.unify(function, written);
        if (!arguments.isEmpty() && function.parameter(0) == Parameter.ANY) {
            return function.call(Coercions.unify(arguments, name));
        }
        List<Expr> converted = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Expr argument = arguments.get(i);
            if (function.parameter(i) == Parameter.DECIMAL && Coercions.isUnknown(argument)) {
                // The digits decide the literal's type, and may make it a DOUBLE, which takes another overload.
                List<Expr> typed = new ArrayList<>(arguments);
                typed.set(i, Coercions.adapt(argument, DataType.decimal(1, 0)));
                return call(name, typed);
            }
            Expr value = convert(argument, function.parameter(i));
            // PostgreSQL's concat and format print a boolean as t or f, though its cast gives the whole word.
            boolean initial = function.isVariadic()
                    && function.parameter(i) == Parameter.PRINTABLE
                    && argument.type().equals(DataType.BOOLEAN);
            converted.add(initial ? call("left", List.of(value, Expressions.integer(1))) : value);
        }
        if (converted.size() == 2 && (name.equals("+") || name.equals("-"))) {
            converted.set(0, alignLiteral(converted.get(0), converted.get(1).type()));
            converted.set(1, alignLiteral(converted.get(1), converted.get(0).type()));
        }
        return function.call(converted);
    }

    static Expr internal(String name, List<Expr> arguments) {
        ScalarFunction function =
                Functions.internal(name, arguments.stream().map(Expr::type).toList());
        List<Expr> unified = ArrayExpressions.unify(function, arguments);
        return function.call(IntStream.range(0, arguments.size())
                .mapToObj(i -> convert(unified.get(i), function.parameter(i)))
                .toList());
    }

    private static Expr convert(Expr argument, Parameter parameter) {
        DataType type = parameter.type();
        if (parameter == Parameter.VALUE || parameter == Parameter.ARRAY || parameter == Parameter.ELEMENT) {
            return Expressions.typed(argument);
        } else if (parameter == Parameter.BIGINT && argument.type().isInteger()) {
            return argument;
        }
        return Coercions.convert(argument, type == null ? Coercions.decimalType(argument) : type);
    }

    /** Gives a decimal literal the other term's scale now, which would otherwise be done for every batch. */
    private static Expr alignLiteral(Expr term, DataType other) {
        if (term instanceof Expr.Literal && term.type().scale() < other.scale()) {
            int wholeDigits = Decimals.wholeDigits(term.type());
            if (wholeDigits + other.scale() <= DataType.MAX_PRECISION) {
                return Coercions.convert(term, Decimals.typeWith(wholeDigits, other.scale()));
            }
        }
        return term;
    }
}
