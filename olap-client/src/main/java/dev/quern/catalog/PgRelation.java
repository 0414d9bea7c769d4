package dev.quern.catalog;

import dev.quern.attach.AttachedTable;
import dev.quern.function.Quoting;
import dev.quern.table.PrimaryKey;
import dev.quern.table.Table;
import dev.quern.table.TableSnapshot;
import dev.quern.table.View;
import dev.quern.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row of {@code pg_class}. Only its name is known at first, and the rest is read if a query asks for it. */
sealed interface PgRelation {
    long oid();

    PgSchema schema();

    String name();

    /** Its relkind: r for a table, v for a view and i for an index. */
    char kind();

    /** None if it cannot be read. */
    List<Field> fields();

    /** As SQL must write it. */
    default String qualifiedName() {
        return Quoting.name(schema().name()) + "." + Quoting.name(name());
    }

    /** A table of the warehouse, which is absent if it cannot be read. */
    record Stored(long oid, PgSchema schema, String name, Supplier<Optional<Table>> table) implements PgRelation {
        @Override
        public char kind() {
            return 'r';
        }

        @Override
        public List<Field> fields() {
            return read(TableSnapshot::fields).orElse(List.of());
        }

        <T> Optional<T> read(Function<TableSnapshot, T> fact) {
            return Inventory.unlessUnreadable(
                    () -> table.get().map(Table::snapshot).map(fact));
        }

        Optional<Key> key() {
            return table.get()
                    .filter(found -> !found.primaryKey().isEmpty())
                    .map(found -> new Key(
                            this,
                            PrimaryKey.of(found).nameIn(found.name()),
                            PrimaryKey.of(found).fieldsIn(fields())));
        }

        boolean isAttached() {
            return table.get().filter(AttachedTable.class::isInstance).isPresent();
        }
    }

    /** A view of the warehouse, which is absent if it cannot be read. */
    record Query(long oid, PgSchema schema, String name, Supplier<Optional<View>> view, Supplier<List<Field>> columns)
            implements PgRelation {
        @Override
        public char kind() {
            return 'v';
        }

        @Override
        public List<Field> fields() {
            return columns.get();
        }

        @Nullable
        String definition() {
            return view.get().map(found -> found.sql().strip() + ";").orElse(null);
        }
    }

    /** The unique index that PostgreSQL would have for a primary key, which is how clients find the key. */
    record Key(Stored table, String name, List<Field> fields) implements PgRelation {
        @Override
        public long oid() {
            return table.oid() + Oids.INDEX;
        }

        @Override
        public PgSchema schema() {
            return table.schema();
        }

        @Override
        public char kind() {
            return 'i';
        }

        long constraintOid() {
            return table.oid() + Oids.CONSTRAINT;
        }

        /** Of its columns in the table, from 1. */
        List<Integer> positions() {
            List<Field> all = table.fields();
            return fields.stream().map(field -> all.indexOf(field) + 1).toList();
        }

        String constraintDefinition() {
            return "PRIMARY KEY " + columnList();
        }

        String indexDefinition(String tableName) {
            return "CREATE UNIQUE INDEX %s ON %s USING btree %s".formatted(Quoting.name(name), tableName, columnList());
        }

        private String columnList() {
            return fields.stream().map(field -> Quoting.name(field.name())).collect(Collectors.joining(", ", "(", ")"));
        }
    }

    /** One of the catalogs. */
    record BuiltIn(long oid, PgSchema schema, String name, char kind, List<Field> fields) implements PgRelation {}
}
