package dev.quern.catalog;

import dev.quern.expression.Expressions;
import dev.quern.function.FunctionEntry;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One form of a function that reads the catalog.
 *
 * @param signature such as {@code "pg_get_viewdef(REGCLASS, BOOLEAN): VARCHAR"}. An argument for OID is a number, one
 *     for a type such as REGCLASS may be a name too, and one for VALUE is passed as it is
 * @param body gives the expression for arguments of those types
 */
record CatalogFunction(String signature, String description, BiFunction<Inventory, List<Expr>, Expr> body) {
    /** The forms with each list of parameters. The names are separated by spaces, and the lists by bars. */
    static Stream<CatalogFunction> forms(
            String names,
            String parameters,
            String result,
            String description,
            BiFunction<Inventory, List<Expr>, Expr> body) {
        return Stream.of(names.split(" ", -1))
                .flatMap(name -> Stream.of(parameters.split("\\|", -1))
                        .map(list ->
                                new CatalogFunction(name + "(" + list.strip() + "): " + result, description, body)));
    }

    String name() {
        return signature.substring(0, signature.indexOf('('));
    }

    FunctionEntry entry() {
        return new FunctionEntry(name(), signature, "scalar", description);
    }

    private List<String> parameters() {
        String list = signature.substring(signature.indexOf('(') + 1, signature.indexOf(')'));
        return list.isEmpty() ? List.of() : List.of(list.split(", ", -1));
    }

    boolean takes(List<Expr> arguments) {
        List<String> parameters = parameters();
        return parameters.size() == arguments.size()
                && IntStream.range(0, parameters.size())
                        .allMatch(i -> takes(parameters.get(i), arguments.get(i).type()));
    }

    private static boolean takes(String parameter, DataType type) {
        boolean isText = type.kind() == DataType.Kind.VARCHAR;
        return type.kind() == DataType.Kind.UNKNOWN
                || switch (parameter) {
                    case "OID", "BIGINT" -> type.isInteger();
                    case "VARCHAR" -> isText;
                    case "BOOLEAN" -> type.equals(DataType.BOOLEAN);
                    default -> isText || type.isInteger();
                };
    }

    Expr call(Inventory inventory, List<Expr> arguments) {
        List<Expr> converted = new ArrayList<>();
        for (String parameter : parameters()) {
            Expr argument = arguments.get(converted.size());
            converted.add(
                    switch (parameter) {
                        case "OID", "BIGINT" -> Expressions.cast(argument, DataType.BIGINT);
                        case "VARCHAR" -> Expressions.cast(argument, DataType.VARCHAR);
                        case "BOOLEAN" -> Expressions.cast(argument, DataType.BOOLEAN);
                        case "VALUE" -> Expressions.typed(argument);
                        default -> ObjectNames.valueOf(parameter).oid(inventory, argument);
                    });
        }
        return body.apply(inventory, converted);
    }
}
