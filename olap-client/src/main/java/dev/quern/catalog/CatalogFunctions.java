package dev.quern.catalog;

import static dev.quern.catalog.CatalogFunction.forms;

import dev.quern.function.FunctionEntry;
import dev.quern.plan.Expr;
import dev.quern.type.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every function that reads the catalog. */
final class CatalogFunctions {
    private static final Map<String, List<CatalogFunction>> BY_NAME = Stream.of(
                    DescribingFunctions.all(),
                    AbsentFeatures.all(),
                    Stream.of(ObjectNames.values()).flatMap(CatalogFunctions::finder),
                    privilege("has_table_privilege", 2, "a table", Privileges::table),
                    privilege("has_any_column_privilege", 2, "a table's columns", Privileges::anyColumn),
                    privilege("has_column_privilege", 3, "a table's column", Privileges::column),
                    privilege("has_schema_privilege", 2, "a schema", Privileges::schema),
                    privilege("has_database_privilege", 2, "the database", Privileges::database),
                    privilege("has_function_privilege", 2, "a function", Privileges::function),
                    privilege("pg_has_role", 2, "another user", Privileges::role))
            .flatMap(forms -> forms)
            .collect(Collectors.groupingBy(form -> form.signature().name()));

    private CatalogFunctions() {}

    private static Stream<CatalogFunction> finder(ObjectNames kind) {
        return forms(
                "to_" + Names.fold(kind.name()),
                "VARCHAR",
                kind.name(),
                "As the cast, but NULL for a name that nothing has.",
                (inventory, in) -> kind.oidIfAny(inventory, in.get(0)));
    }

    private static Stream<CatalogFunction> privilege(
            String name, int count, String object, Function<Privileges, Expr> test) {
        String parameters = "VALUE, ".repeat(count - 1) + "VARCHAR";
        return forms(
                name,
                parameters + " | VALUE, " + parameters,
                "BOOLEAN",
                "Whether the user, who may be given first, has one of the listed privileges on " + object + ".",
                (inventory, in) -> test.apply(new Privileges(inventory, in, count)));
    }

    static List<FunctionEntry> entries() {
        return BY_NAME.values().stream()
                .flatMap(List::stream)
                .map(form -> form.signature().entry())
                .toList();
    }

    /** Empty if none has the name. */
    static Optional<CatalogFunction> resolve(String name, List<Expr> arguments) {
        return Optional.ofNullable(BY_NAME.get(name))
                .map(forms -> Signature.choose(forms, CatalogFunction::signature, arguments));
    }
}
