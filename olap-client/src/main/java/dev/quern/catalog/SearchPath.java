package dev.quern.catalog;

import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The schemas in which one statement looks for a name that gives none. */
public final class SearchPath {
    private static final String OWN_SCHEMA = "$user";

    private final List<String> named;
    private final Warehouse warehouse;
    private final Predicate<TableName> exists;
    private @Nullable List<String> existing;

    SearchPath(List<String> setting, String user, Warehouse warehouse, Predicate<TableName> exists) {
        this.named = setting.stream()
                .map(schema -> schema.equals(OWN_SCHEMA) ? user : schema)
                .toList();
        this.warehouse = warehouse;
        this.exists = exists;
    }

    /** Those that exist and that the user may see, in order, each once and as it is spelled. */
    public List<String> schemas() {
        if (existing == null) {
            existing = named.stream()
                    .flatMap(schema -> find(schema).stream())
                    .distinct()
                    .toList();
        }
        return existing;
    }

    private Optional<String> find(String schema) {
        return SystemSchema.isNamed(schema, warehouse) ? Optional.of(Names.fold(schema)) : warehouse.findSchema(schema);
    }

    /**
     * The first table or view of this name. If there is none, a name in the schema where it is most likely missed.
     * {@code pg_catalog} comes last unless it is listed, so that it never hides a stored table.
     */
    public TableName resolve(String table) {
        TableName builtIn = new TableName(PgSchema.CATALOG.name(), table);
        if (Names.fold(table).startsWith("pg_") && exists.test(builtIn)) {
            return first(table).orElse(builtIn);
        } else if (named.isEmpty()) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_TABLE,
                    "there is no table \"%s\", as search_path is empty. Name its schema.".formatted(table));
        } else if (named.size() == 1) {
            return new TableName(named.get(0), table);
        }
        return first(table).orElseGet(() -> forNew(table));
    }

    private Optional<TableName> first(String table) {
        return schemas().stream()
                .map(schema -> new TableName(schema, table))
                .filter(exists)
                .findFirst();
    }

    /** In the first schema that exists. If none does, in one whose absence will be reported. */
    public TableName forNew(String table) {
        if (named.isEmpty()) {
            throw new QuernException(
                    ErrorCode.UNKNOWN_SCHEMA,
                    "search_path is empty, so there is no schema to create \"%s\" in. Name one.".formatted(table));
        }
        return new TableName((named.size() == 1 || schemas().isEmpty() ? named : schemas()).get(0), table);
    }
}
