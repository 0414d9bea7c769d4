package dev.quern.catalog;

import static dev.quern.catalog.CatalogFunction.forms;
import static dev.quern.catalog.Directories.truth;
import static dev.quern.expression.Expressions.NO_TEXT;

import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.stream.Stream;

/** The functions with which clients ask about what PostgreSQL has and Quern lacks. Each answers that there is none. */
final class AbsentFeatures {
    private AbsentFeatures() {}

    static Stream<CatalogFunction> all() {
        return Stream.of(
                        forms(
                                "pg_tablespace_location",
                                "OID",
                                "VARCHAR",
                                "Empty, as for PostgreSQL's default tablespace.",
                                (inventory, in) -> DescribingFunctions.otherwise(in.get(0), NO_TEXT, "")),
                        forms(
                                "pg_relation_is_publishable",
                                "REGCLASS",
                                "BOOLEAN",
                                "False, as there is no replication.",
                                (inventory, in) ->
                                        truth(in.get(0), inventory.relations(), PgRelation::oid, relation -> false)),
                        forms(
                                "pg_partition_ancestors",
                                "REGCLASS",
                                "OID",
                                "NULL, as partitions are not tables.",
                                (inventory, in) -> new Expr.Literal(Value.NULL, DataType.OID)),
                        forms(
                                "pg_is_other_temp_schema",
                                "OID",
                                "BOOLEAN",
                                "False, as there are no temporary schemas.",
                                (inventory, in) -> Expr.Literal.FALSE),
                        forms(
                                "pg_my_temp_schema",
                                "",
                                "OID",
                                "0, as there are no temporary schemas.",
                                (inventory, in) -> new Expr.Literal(Value.of(0L), DataType.OID)),
                        forms(
                                "pg_is_in_recovery",
                                "",
                                "BOOLEAN",
                                "False, as a server is never a standby.",
                                (inventory, in) -> Expr.Literal.FALSE),
                        absent("col_description", "OID, BIGINT", "columns have no comments"),
                        absent("shobj_description", "OID, VARCHAR", "users and the database have no comments"),
                        absent("pg_get_serial_sequence", "VARCHAR, VARCHAR", "there are no sequences"),
                        absent("pg_get_ruledef", "OID | OID, BOOLEAN", "there are no rules"),
                        absent("pg_get_triggerdef", "OID | OID, BOOLEAN", "there are no triggers"),
                        absent("pg_get_partkeydef", "OID", "partitions are not tables"),
                        absent("pg_get_statisticsobjdef_columns", "OID", "there are no extended statistics"),
                        absent("pg_get_function_sqlbody", "OID", "no function is written in SQL"))
                .flatMap(forms -> forms);
    }

    private static Stream<CatalogFunction> absent(String name, String parameters, String reason) {
        return forms(name, parameters, "VARCHAR", "NULL, as " + reason + ".", (inventory, in) -> NO_TEXT);
    }
}
