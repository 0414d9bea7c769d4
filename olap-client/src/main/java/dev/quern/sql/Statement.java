package dev.quern.sql;

import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.View;
import dev.quern.type.Field;
import dev.quern.type.QuernException.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is ready to run. What it reads has been found and checked. What it creates, drops or sets has not,
 * so those names come with the position at which to report a failure.
 */
public sealed interface Statement {
    /** A name, and where the user wrote it. */
    record Located<T>(T name, Position position) {}

    /** The names parallel the relation's columns, and may repeat. */
    record Query(Relation relation, List<String> columnNames) implements Statement {}

    /** The rows have exactly the types of the table's fields, in their order. NOT NULL is left to the writer. */
    record Insert(Table table, Relation rows) implements Statement {}

    record CreateTable(Located<TableName> table, List<Field> fields, boolean ifNotExists) implements Statement {}

    /** The rows have exactly the types of the fields. */
    record CreateTableAs(Located<TableName> table, List<Field> fields, boolean ifNotExists, Relation rows)
            implements Statement {}

    record DropTable(List<Located<TableName>> tables, boolean ifExists, boolean cascade) implements Statement {}

    /** Its query has been checked. The position is that of its name. */
    record CreateView(View view, Position position, boolean replace, boolean ifNotExists) implements Statement {}

    record DropView(List<Located<TableName>> views, boolean ifExists, boolean cascade) implements Statement {}

    /** ALTER TABLE ... SET REPLICA. The number is in range. */
    record SetReplicas(Table table, int replicas) implements Statement {}

    record CreateSchema(Located<String> schema, boolean ifNotExists) implements Statement {}

    record DropSchema(List<Located<String>> schemas, boolean ifExists, boolean cascade) implements Statement {}

    /** The schema exists, and is null if the statement named none. */
    record ShowTables(@Nullable String schema) implements Statement {}

    /** The schema is as in {@link ShowTables}. */
    record ShowViews(@Nullable String schema) implements Statement {}

    record ShowCreateView(String definition) implements Statement {}

    record ShowSchemas() implements Statement {}

    record Describe(List<Field> fields) implements Statement {}

    /**
     * SET or RESET. The name is in lower case unless it has a dot, and TIME ZONE is {@code timezone}.
     *
     * @param value the text without its quotes, or null to restore the default
     */
    record SetSetting(Located<String> setting, @Nullable String value, boolean global) implements Statement {}

    /** RESET ALL. */
    record ResetSettings() implements Statement {}

    /** The name is as in {@link SetSetting}. */
    record ShowSetting(Located<String> setting, boolean global) implements Statement {}

    /** SHOW ALL. */
    record ShowSettings() implements Statement {}

    /** Of a {@link Query}, an {@link Insert} or a {@link CreateTableAs}. */
    record Explain(Statement statement, boolean analyze) implements Statement {}
}
