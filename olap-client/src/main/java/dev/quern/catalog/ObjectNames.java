package dev.quern.catalog;

import static dev.quern.expression.Expressions.NO_TEXT;

import dev.quern.expression.Expressions;
import dev.quern.function.CatalogKernels;
import dev.quern.function.Quoting;
import dev.quern.plan.Expr;
import dev.quern.table.TableName;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The types such as {@code regclass}: oids that are read from names, and written as names. */
enum ObjectNames {
    REGCLASS("table"),
    REGTYPE("type"),
    REGPROC("function"),
    REGNAMESPACE("schema"),
    REGROLE("user");

    /** Beside the names in {@code pg_type}, and those that {@code format_type} gives. */
    private static final Map<PgType, List<String>> SYNONYMS = Map.of(
            PgType.INT4, List.of("int"),
            PgType.FLOAT8, List.of("float", "double"),
            PgType.NUMERIC, List.of("decimal", "dec"));

    private final String noun;

    /** An object, with the text that stands for it, and the parts of each name that finds it. */
    private record Named(long oid, String text, List<List<String>> names) {}

    ObjectNames(String noun) {
        this.noun = noun;
    }

    static Optional<ObjectNames> of(DataType type) {
        DataType.Alias alias = type.alias();
        return alias == DataType.Alias.NONE
                ? Optional.empty()
                : Stream.of(values())
                        .filter(kind -> kind.name().equals(alias.name()))
                        .findFirst();
    }

    DataType type() {
        return DataType.BIGINT.as(DataType.Alias.valueOf(name()));
    }

    /** Of an oid or a name. A name that nothing has is an error. */
    Expr oid(Inventory inventory, Expr object) {
        return object.type().isInteger()
                ? Expressions.cast(object, type())
                : find(inventory, object, Expr.Literal.TRUE);
    }

    /** NULL for a name that nothing has. */
    Expr oidIfAny(Inventory inventory, Expr name) {
        return find(inventory, name, Expr.Literal.FALSE);
    }

    private Expr find(Inventory inventory, Expr name, Expr required) {
        if (name.type().kind() != DataType.Kind.VARCHAR && name.type().kind() != DataType.Kind.UNKNOWN) {
            throw new QuernException(ErrorCode.TYPE_MISMATCH, name.type() + " cannot be cast to " + type());
        }
        Expr text = Directories.asText(name);
        if (text.equals(NO_TEXT)) {
            return new Expr.Literal(Value.NULL, type());
        }
        Map<String, String> oids = new LinkedHashMap<>();
        objects(inventory)
                .forEach(object -> object.names()
                        .forEach(
                                parts -> oids.putIfAbsent(CatalogKernels.nameKey(parts), Long.toString(object.oid()))));
        return Expressions.cast(
                Directories.settled(Expressions.internalCall(
                        "catalog_oid", text, CatalogKernels.directory(oids), Expressions.text(noun), required)),
                type());
    }

    /** As in PostgreSQL, 0 is a dash, and an oid that nothing has is its digits. */
    Expr text(Inventory inventory, Expr oid) {
        Stream<Named> objects = Stream.concat(Stream.of(new Named(0, "-", List.of())), objects(inventory));
        if (oid.type().isArray()) {
            Map<String, String> names = new LinkedHashMap<>();
            objects.forEach(object -> names.put(String.valueOf(object.oid()), object.text()));
            return Expressions.internalCall(
                    "catalog_names",
                    Expressions.cast(oid, DataType.arrayOf(DataType.VARCHAR)),
                    CatalogKernels.directory(names));
        }
        return Expressions.coalesce(
                List.of(Directories.text(oid, objects, Named::oid, Named::text), Directories.asText(oid)));
    }

    private Stream<Named> objects(Inventory inventory) {
        return switch (this) {
            case REGCLASS -> inventory.relations().map(relation -> relation(inventory, relation));
            case REGTYPE -> PgTypeRow.ALL.stream().map(ObjectNames::type);
            case REGPROC ->
                Stream.concat(
                        PgFunction.ARRAY_FUNCTIONS.entrySet().stream()
                                .map(function ->
                                        builtIn(function.getValue(), function.getKey(), List.of(function.getKey()))),
                        inventory.functions().stream()
                                .map(function -> builtIn(function.oid(), function.name(), List.of(function.name()))));
            case REGNAMESPACE -> inventory.schemas().stream().map(schema -> simple(schema.oid(), schema.name()));
            case REGROLE -> inventory.users().stream().map(user -> simple(user.oid(), user.name()));
        };
    }

    private static Named relation(Inventory inventory, PgRelation relation) {
        List<List<String>> names = new ArrayList<>();
        names.add(List.of(relation.schema().name(), relation.name()));
        names.add(List.of(TableName.DATABASE, relation.schema().name(), relation.name()));
        if (inventory.isVisible(relation)) {
            names.add(List.of(relation.name()));
        }
        return new Named(relation.oid(), inventory.shortName(relation), names);
    }

    private static Named type(PgTypeRow type) {
        List<String> names =
                new ArrayList<>(List.of(type.base().typeName(), type.base().sqlName()));
        names.addAll(SYNONYMS.getOrDefault(type.base(), List.of()));
        if (type.isArray()) {
            names.replaceAll(name -> name + "[]");
            names.add(type.name());
        }
        return builtIn(type.oid(), type.sqlName(), names);
    }

    private static Named builtIn(long oid, String text, List<String> names) {
        return new Named(
                oid,
                text,
                names.stream()
                        .flatMap(name -> Stream.of(List.of(name), List.of(PgSchema.CATALOG.name(), name)))
                        .toList());
    }

    private static Named simple(long oid, String name) {
        return new Named(oid, Quoting.name(name), List.of(List.of(name)));
    }
}
