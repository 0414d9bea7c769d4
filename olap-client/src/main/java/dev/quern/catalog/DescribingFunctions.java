package dev.quern.catalog;

import static dev.quern.catalog.CatalogFunction.forms;
import static dev.quern.catalog.Directories.text;
import static dev.quern.catalog.Directories.truth;
import static dev.quern.expression.Expressions.NO_TEXT;

import dev.quern.access.User;
import dev.quern.expression.Expressions;
import dev.quern.function.Quoting;
import dev.quern.plan.Expr;
import dev.quern.table.TableName;
import dev.quern.type.DataType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The functions that give the name, definition or size of an object. Each is NULL for an oid that nothing has. */
final class DescribingFunctions {
    private static final long UTF8 = 6;

    private DescribingFunctions() {}

    static Stream<CatalogFunction> all() {
        return Stream.of(
                        forms(
                                "format_type",
                                "OID, BIGINT",
                                "VARCHAR",
                                "The SQL name of a type, with its typmod if that is not NULL.",
                                (inventory, in) -> formatType(in.get(0), in.get(1))),
                        forms(
                                "pg_get_userbyid",
                                "OID",
                                "VARCHAR",
                                "The user's name.",
                                (inventory, in) -> Expressions.coalesce(List.of(
                                        text(in.get(0), inventory.users().stream(), User::oid, User::name),
                                        Directories.concat(
                                                Expressions.text("unknown (OID="),
                                                Directories.asText(in.get(0)),
                                                Expressions.text(")"))))),
                        forms(
                                "pg_table_is_visible",
                                "OID",
                                "BOOLEAN",
                                "Whether the table's name alone finds it.",
                                (inventory, in) ->
                                        truth(in.get(0), inventory.relations(), PgRelation::oid, inventory::isVisible)),
                        forms(
                                "pg_type_is_visible",
                                "OID",
                                "BOOLEAN",
                                "True for every type.",
                                (inventory, in) ->
                                        truth(in.get(0), PgTypeRow.ALL.stream(), PgTypeRow::oid, type -> true)),
                        forms(
                                "pg_function_is_visible",
                                "OID",
                                "BOOLEAN",
                                "True for every function.",
                                (inventory, in) -> truth(
                                        in.get(0), inventory.functions().stream(), PgFunction::oid, function -> true)),
                        forms(
                                "pg_collation_is_visible",
                                "OID",
                                "BOOLEAN",
                                "True for every collation.",
                                (inventory, in) -> truth(
                                        in.get(0),
                                        Stream.of(Oids.DEFAULT_COLLATION, Oids.C_COLLATION),
                                        oid -> oid,
                                        oid -> true)),
                        forms(
                                "pg_get_viewdef",
                                "REGCLASS | REGCLASS, BOOLEAN | REGCLASS, BIGINT",
                                "VARCHAR",
                                "The view's query, as it was written.",
                                (inventory, in) -> text(
                                        in.get(0), inventory.views(), PgRelation::oid, PgRelation.Query::definition)),
                        forms(
                                "pg_get_constraintdef",
                                "OID | OID, BOOLEAN",
                                "VARCHAR",
                                "The definition of a primary or foreign key.",
                                (inventory, in) -> text(
                                        in.get(0),
                                        inventory.constraints(),
                                        PgConstraint::oid,
                                        key -> key.definition(inventory))),
                        forms(
                                "pg_get_indexdef",
                                "OID | OID, BIGINT, BOOLEAN",
                                "VARCHAR",
                                "The index that stands for a primary key, or its column at a position from 1.",
                                DescribingFunctions::indexDefinition),
                        forms(
                                "pg_get_function_arguments pg_get_function_identity_arguments",
                                "OID",
                                "VARCHAR",
                                "The types of the function's arguments.",
                                (inventory, in) -> ofFunction(inventory, in.get(0), PgFunction::argumentList)),
                        forms(
                                "pg_get_function_result",
                                "OID",
                                "VARCHAR",
                                "The type of the function's result.",
                                (inventory, in) -> ofFunction(inventory, in.get(0), PgFunction::resultName)),
                        forms(
                                "obj_description",
                                "OID | OID, VARCHAR",
                                "VARCHAR",
                                "A function's description. Other objects have none.",
                                DescribingFunctions::description),
                        forms(
                                "pg_get_expr",
                                "VARCHAR, OID | VARCHAR, OID, BOOLEAN",
                                "VARCHAR",
                                "The expression of a catalog's column, which is text already.",
                                (inventory, in) -> in.get(0)),
                        forms(
                                "pg_relation_size pg_table_size pg_total_relation_size",
                                "REGCLASS",
                                "BIGINT",
                                "The bytes of the table's current chunks.",
                                (inventory, in) -> size(
                                        inventory,
                                        in.get(0),
                                        relation ->
                                                RelationTables.bytes(relation).orElse(null))),
                        forms(
                                "pg_indexes_size",
                                "REGCLASS",
                                "BIGINT",
                                "0, as a key stores nothing.",
                                (inventory, in) -> size(inventory, in.get(0), relation -> 0)),
                        forms(
                                "pg_database_size",
                                "VALUE",
                                "BIGINT",
                                "The bytes of the current chunks of all tables that the user may see.",
                                (inventory, in) -> Expressions.cast(
                                        ofDatabase(in.get(0), () -> totalBytes(inventory)), DataType.BIGINT)),
                        forms(
                                "pg_encoding_to_char",
                                "BIGINT",
                                "VARCHAR",
                                "UTF8 for 6, the database's encoding, and otherwise empty.",
                                (inventory, in) -> otherwise(
                                        in.get(0), text(in.get(0), Stream.of(UTF8), code -> code, code -> "UTF8"), "")))
                .flatMap(forms -> forms);
    }

    /** The fallback stands for a NULL value, unless the argument is NULL too. */
    static Expr otherwise(Expr argument, Expr value, String fallback) {
        return Expressions.caseWhen(
                List.of(Expressions.isNull(argument)),
                List.of(NO_TEXT),
                Expressions.coalesce(List.of(value, Expressions.text(fallback))));
    }

    private static Expr formatType(Expr oid, Expr modifier) {
        Expr known = text(oid, PgTypeRow.ALL.stream(), PgTypeRow::oid, PgTypeRow::sqlName);
        Expr none = Expressions.caseWhen(
                List.of(Expressions.compare("=", oid, Expressions.integer(0))),
                List.of(Expressions.text("-")),
                NO_TEXT);
        return otherwise(
                oid,
                Expressions.coalesce(List.of(Expressions.internalCall("modified_type", known, modifier), known, none)),
                "???");
    }

    private static Expr indexDefinition(Inventory inventory, List<Expr> in) {
        Expr index = in.get(0);
        Expr plain = text(
                index,
                inventory.keys(),
                PgRelation::oid,
                key -> key.indexDefinition(key.table().qualifiedName()));
        if (in.size() == 1) {
            return plain;
        }
        Expr pretty = text(
                index, inventory.keys(), PgRelation::oid, key -> key.indexDefinition(inventory.shortName(key.table())));
        Expr column = text(
                Directories.pair(index, in.get(1)),
                inventory.keys().flatMap(PgColumn::of),
                part -> Directories.pair(part.relation().oid(), part.position()),
                part -> Quoting.name(part.field().name()));
        return Expressions.caseWhen(
                List.of(Expressions.compare("<>", in.get(1), Expressions.integer(0)), in.get(2)),
                List.of(otherwise(plain, column, ""), pretty),
                plain);
    }

    private static Expr description(Inventory inventory, List<Expr> in) {
        Expr description =
                ofFunction(inventory, in.get(0), function -> function.entry().description());
        return in.size() == 1
                ? description
                : Expressions.caseWhen(
                        List.of(Expressions.compare("=", in.get(1), Expressions.text("pg_proc"))),
                        List.of(description),
                        NO_TEXT);
    }

    private static Expr ofFunction(Inventory inventory, Expr oid, PgTable.Property<PgFunction> property) {
        return text(oid, inventory.functions().stream(), PgFunction::oid, property);
    }

    /** The text of a fact about the database of this name or oid. */
    static Expr ofDatabase(Expr database, Supplier<Object> fact) {
        Object key = database.type().isInteger() ? Oids.DATABASE : TableName.DATABASE;
        return text(database, Stream.of(key), own -> own, own -> fact.get());
    }

    private static Expr size(Inventory inventory, Expr oid, PgTable.Property<PgRelation> bytes) {
        return Expressions.cast(text(oid, inventory.relations(), PgRelation::oid, bytes), DataType.BIGINT);
    }

    private static long totalBytes(Inventory inventory) {
        return inventory
                .tables()
                .mapToLong(table -> RelationTables.bytes(table).orElse(0L))
                .sum();
    }
}
