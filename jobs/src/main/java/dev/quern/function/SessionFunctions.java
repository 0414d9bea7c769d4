package dev.quern.function;

import static dev.quern.function.Definition.define;

import dev.quern.table.TableName;
import dev.quern.type.DataType;
import dev.quern.type.Names;
import java.util.List;

/** What tools ask about the server and about values of any type. */
final class SessionFunctions {
    static final List<ScalarFunction> FUNCTIONS = List.of(
            constant("current_database current_catalog", "The name of the one database: quern.", TableName.DATABASE),
            constant(
                    "version",
                    "The version of PostgreSQL whose dialect Quern speaks, and then Quern's name.",
                    "PostgreSQL 15.0 (Quern)"),
            define(
                            "last_query_id pg_last_query_id(): BIGINT",
                            "The query_id in sys.queries of the connection's previous statement, or -1.")
                    .neverFails()
                    .longs((in, row) -> in.context().lastQueryId()),
            define("pg_typeof(VALUE): VARCHAR", "PostgreSQL's name for its type.")
                    .neverFails()
                    .handlesNulls()
                    .bytes((in, row, out) -> out.append(typeName(in.type(0)))),
            define("num_nulls(VALUE...): BIGINT", "How many arguments are NULL.")
                    .neverFails()
                    .handlesNulls()
                    .longs(SessionFunctions::nulls),
            define("num_nonnulls(VALUE...): BIGINT", "How many arguments are not NULL.")
                    .neverFails()
                    .handlesNulls()
                    .longs((in, row) -> in.argumentCount() - nulls(in, row)));

    private SessionFunctions() {}

    private static ScalarFunction constant(String names, String description, String value) {
        return define(names + "(): VARCHAR", description).neverFails().bytes((in, row, out) -> out.append(value));
    }

    private static String typeName(DataType type) {
        if (type.alias() != DataType.Alias.NONE) {
            return Names.fold(type.toString());
        }
        return switch (type.kind()) {
            case ARRAY -> typeName(type.elementType()) + "[]";
            case DOUBLE -> "double precision";
            case DECIMAL -> "numeric";
            case VARCHAR -> "text";
            case TIME -> "time without time zone";
            case TIMESTAMP -> "timestamp without time zone";
            case TIMESTAMPTZ -> "timestamp with time zone";
            default -> Names.fold(type.kind().name());
        };
    }

    private static long nulls(Invocation in, int row) {
        long count = 0;
        for (int i = 0; i < in.argumentCount(); i++) {
            count += in.argument(i).isNull(row) ? 1 : 0;
        }
        return count;
    }
}
