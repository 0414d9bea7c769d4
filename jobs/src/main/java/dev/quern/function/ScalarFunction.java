package dev.quern.function;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** One overload of a function or operator. */
public final class ScalarFunction {
    private final Definition definition;
    private final Kernel.Factory kernel;
    private final List<String> names;
    private final List<Parameter> parameters = new ArrayList<>();
    private final boolean variadic;
    private final Parameter result;

    ScalarFunction(Definition definition, Kernel.Factory kernel) {
        this.definition = definition;
        this.kernel = kernel;
        String signature = definition.signature;
        int open = signature.indexOf('(');
        int close = signature.indexOf("): ");
        names = List.of(signature.substring(0, open).split(" ", -1));
        variadic = signature.contains("...");
        if (close > open + 1) {
            for (String name : signature.substring(open + 1, close).split(",", -1)) {
                parameters.add(Parameter.valueOf(name.replace("...", "").strip()));
            }
        }
        result = Parameter.valueOf(signature.substring(close + 3));
    }

    /** The name that plans use, and then its synonyms. */
    public List<String> names() {
        return names;
    }

    /** Such as {@code round(DECIMAL, BIGINT): DECIMAL} or {@code DATE - DATE: BIGINT}. */
    public String signature() {
        return signature(names.get(0));
    }

    /** The signature under one of its names. */
    public String signature(String name) {
        List<String> types =
                new ArrayList<>(parameters.stream().map(Parameter::name).toList());
        if (variadic) {
            types.add("...");
        }
        return spell(name, types) + ": " + result;
    }

    public String description() {
        return definition.description;
    }

    public boolean isVariadic() {
        return variadic;
    }

    /** The last one may repeat. */
    List<Parameter> parameters() {
        return parameters;
    }

    public Parameter parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }

    /** The call of this function on arguments that have been cast to its parameters. */
    public Expr.Call call(List<Expr> arguments) {
        if (definition.check != null) {
            definition.check.accept(arguments);
        }
        DataType type = result.type();
        if (type == null) {
            type = definition.resultType == null ? arguments.get(0).type() : definition.resultType.apply(arguments);
        }
        return new Expr.Call(names.get(0), List.copyOf(arguments), type);
    }

    /** Whether some values of the arguments make this call throw. What the arguments do themselves is not counted. */
    public boolean canFail(Expr.Call call) {
        return definition.canFail.test(call);
    }

    /** Whether the result is NULL wherever an argument is. */
    public boolean isStrict() {
        return definition.strict;
    }

    Kernel.Factory kernel() {
        return kernel;
    }

    int distanceFrom(List<DataType> arguments) {
        if (variadic ? arguments.size() < parameters.size() : arguments.size() != parameters.size()) {
            return Integer.MAX_VALUE;
        }
        int sum = 0;
        for (int i = 0; i < arguments.size(); i++) {
            int distance = parameter(i).distanceFrom(arguments.get(i).kind());
            if (distance == Parameter.NO_MATCH) {
                return Integer.MAX_VALUE;
            }
            sum += distance;
        }
        return sum;
    }

    /** A call as SQL writes it: an operator between its operands, and a function before them. */
    static String spell(String name, List<String> arguments) {
        return arguments.size() == 2 && isOperator(name)
                ? arguments.get(0) + " " + name + " " + arguments.get(1)
                : name + "(" + String.join(", ", arguments) + ")";
    }

    public static boolean isOperator(String name) {
        return !name.isEmpty() && "+-*/%|&#<>~@".indexOf(name.charAt(0)) >= 0;
    }
}
