package dev.quern.catalog;

import dev.quern.function.FunctionEntry;
import dev.quern.function.ScalarFunction;
import dev.quern.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A row of {@code pg_proc}: one form of a built-in function. */
record PgFunction(long oid, FunctionEntry entry, List<PgTypeRow> arguments, PgTypeRow result, boolean isVariadic) {
    /** PostgreSQL's oids for the functions by which drivers tell array types from others in {@code pg_type}. */
    static final Map<String, Long> ARRAY_FUNCTIONS =
            Map.of("array_in", 750L, "array_out", 751L, "array_recv", 2400L, "array_send", 2401L);

    static List<PgFunction> of(List<FunctionEntry> entries) {
        Oids oids = new Oids();
        Stream<PgFunction> ofArrays = ARRAY_FUNCTIONS.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(named -> of(
                        named.getValue(),
                        new FunctionEntry(
                                named.getKey(), named.getKey() + "(ARRAY)", "scalar", "Marks the array types.")));
        Stream<PgFunction> callable = entries.stream()
                .filter(entry ->
                        entry.signature().startsWith(entry.name() + "(") && !ScalarFunction.isOperator(entry.name()))
                .map(entry -> of(oids.next("function", entry.signature()), entry));
        return Stream.concat(callable, ofArrays).toList();
    }

    private static PgFunction of(long oid, FunctionEntry entry) {
        String signature = entry.signature();
        List<PgTypeRow> arguments = Stream.of(signature
                        .substring(signature.indexOf('(') + 1, signature.indexOf(')'))
                        .split(",", -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty() && !word.equals("..."))
                .map(PgFunction::type)
                .toList();
        int colon = signature.indexOf("): ");
        return new PgFunction(
                oid,
                entry,
                arguments,
                type(colon < 0 ? "" : signature.substring(colon + 3)),
                signature.contains("..."));
    }

    /** Where a signature names no one type, it is {@code "any"}. */
    private static PgTypeRow type(String word) {
        boolean isArray = word.endsWith("[]");
        String name = Names.fold(isArray ? word.substring(0, word.length() - 2) : word);
        return switch (name) {
            case "varchar" -> new PgTypeRow(PgType.TEXT, isArray);
            case "double" -> new PgTypeRow(PgType.FLOAT8, isArray);
            case "decimal" -> new PgTypeRow(PgType.NUMERIC, isArray);
            case "array" -> new PgTypeRow(PgType.ANYARRAY, false);
            case "any" -> new PgTypeRow(isArray ? PgType.ANYARRAY : PgType.ANYELEMENT, false);
            default ->
                Stream.of(PgType.values())
                        .filter(type -> type.arrayOid() != 0)
                        .filter(type ->
                                type.typeName().equals(name) || type.sqlName().equals(name))
                        .map(type -> new PgTypeRow(type, isArray))
                        .findFirst()
                        .orElse(new PgTypeRow(PgType.ANY, false));
        };
    }

    String name() {
        return entry.name();
    }

    /** Its prokind. */
    char kind() {
        return switch (entry.kind()) {
            case "aggregate" -> 'a';
            case "window" -> 'w';
            default -> 'f';
        };
    }

    boolean returnsSet() {
        return entry.kind().equals("table");
    }

    String argumentList() {
        List<String> types =
                new ArrayList<>(arguments.stream().map(PgTypeRow::sqlName).toList());
        if (isVariadic && !types.isEmpty()) {
            types.add("VARIADIC " + types.remove(types.size() - 1));
        }
        return String.join(", ", types);
    }

    String resultName() {
        return (returnsSet() ? "SETOF " : "") + result.sqlName();
    }
}
