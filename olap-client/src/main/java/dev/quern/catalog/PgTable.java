package dev.quern.catalog;

import dev.quern.table.TableName;
import dev.quern.type.ArrayWriter;
import dev.quern.type.DataType;
import dev.quern.type.TextParser;
import dev.quern.type.Value;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a table of {@code pg_catalog} or {@code information_schema}, which has a row for each object of some
 * kind. A value is computed only if a query reads it.
 */
final class PgTable<T> {
    /** Gives a text, number, boolean, character, list of numbers or null. */
    interface Cell<T> {
        @Nullable
        Object of(Inventory inventory, T object);
    }

    /** The same, from the object alone. */
    interface Property<T> {
        @Nullable
        Object of(T object);
    }

    private final PgSchema schema;
    private final String name;
    private final long oid;
    private final Function<Inventory, Stream<? extends T>> objects;
    private final List<SystemTable.Column> columns = new ArrayList<>();
    private final List<Cell<T>> cells = new ArrayList<>();

    /**
     * @param oid PostgreSQL's, which also tells its tables from its views
     * @param columns such as {@code "relname name, relam oid=2"}: each has a type, and is NULL unless it is given a
     *     constant here or a value by {@link #with}
     */
    PgTable(PgSchema schema, String name, long oid, Function<Inventory, Stream<? extends T>> objects, String columns) {
        this.schema = schema;
        this.name = name;
        this.oid = oid;
        this.objects = objects;
        for (String column : columns.split(",", -1)) {
            String[] parts = column.strip().split("[ =]", 3);
            this.columns.add(new SystemTable.Column(parts[0], type(parts[1])));
            cells.add((inventory, object) -> parts.length > 2 ? parts[2] : null);
        }
    }

    /** One of {@code pg_catalog}. */
    static <T> PgTable<T> of(String name, long oid, Function<Inventory, Stream<? extends T>> objects, String columns) {
        return new PgTable<>(PgSchema.CATALOG, name, oid, objects, columns);
    }

    /** One of {@code pg_catalog} whose only row holds the constants. */
    static PgTable<String> single(String name, long oid, String columns) {
        return of(name, oid, inventory -> Stream.of(name), columns);
    }

    private static DataType type(String name) {
        if (name.endsWith("[]")) {
            return DataType.arrayOf(type(name.substring(0, name.length() - 2)));
        }
        String upper = name.toUpperCase(Locale.ROOT);
        return switch (name) {
            case "name" -> DataType.NAME;
            case "char" -> DataType.CHAR;
            case "int2" -> DataType.SMALLINT;
            case "regproc", "regtype" -> ObjectNames.valueOf(upper).type();
            default -> PgType.valueOf(upper).dataType().orElseThrow();
        };
    }

    PgTable<T> with(String column, Property<T> property) {
        return with(column, (inventory, object) -> property.of(object));
    }

    PgTable<T> with(String column, Cell<T> cell) {
        cells.set(columns.stream().map(SystemTable.Column::name).toList().indexOf(column), cell);
        return this;
    }

    /** Has the column hold the oid or the name of the owner, as its type asks. */
    PgTable<T> owned(String column) {
        boolean byOid = columns.contains(new SystemTable.Column(column, DataType.OID));
        return with(
                column,
                (inventory, object) ->
                        byOid ? inventory.owner().oid() : inventory.owner().name());
    }

    TableName name() {
        return new TableName(schema.name(), name);
    }

    PgRelation asRelation() {
        long firstView = 12_000;
        return new PgRelation.BuiltIn(oid, schema, name, oid < firstView ? 'r' : 'v', SystemTable.fields(columns));
    }

    SystemTable over(Inventory inventory) {
        return new SystemTable(
                name,
                columns,
                (catalog, rows) -> objects.apply(inventory).forEach(object -> rows.accept(row(inventory, object))));
    }

    private List<Value> row(Inventory inventory, T object) {
        return new AbstractList<>() {
            @Override
            public Value get(int column) {
                return value(
                        cells.get(column).of(inventory, object),
                        columns.get(column).type());
            }

            @Override
            public int size() {
                return columns.size();
            }
        };
    }

    private static Value value(@Nullable Object cell, DataType type) {
        if (cell == null) {
            return Value.NULL;
        } else if (cell instanceof List<?> elements) {
            return ArrayWriter.of(
                    elements.stream()
                            .map(element -> value(element, type.elementType()))
                            .toList(),
                    type.isVector() ? 0 : 1);
        } else if (cell instanceof Boolean truth) {
            return type.equals(DataType.BOOLEAN) ? Value.of(truth ? 1L : 0L) : Value.of(truth ? "YES" : "NO");
        } else if (type.kind() == DataType.Kind.VARCHAR) {
            return Value.of(cell.toString());
        } else if (cell instanceof Number number && type.isInteger()) {
            return Value.of(number.longValue());
        }
        return TextParser.parse(cell.toString(), type.plain(), ZoneOffset.UTC);
    }
}
