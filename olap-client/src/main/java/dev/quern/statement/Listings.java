package dev.quern.statement;

import dev.quern.catalog.SystemSchema;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Names;
import dev.quern.type.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What SHOW and DESCRIBE say about a warehouse. */
final class Listings {
    private Listings() {}

    static Listing schemas(Warehouse warehouse) {
        Listing listing = Listing.ofText("schema");
        warehouse.schemas().forEach(listing::addText);
        return listing;
    }

    /** Of one schema, or of all but {@code sys}. No table is opened, so a damaged one is listed too. */
    static Listing tables(Warehouse warehouse, @Nullable String only) {
        Listing listing = Listing.ofText("schema", "table", "kind");
        for (String schema : only == null ? warehouse.schemas() : List.of(only)) {
            List<TableName> tables = SystemSchema.isNamed(schema) ? SystemSchema.tables() : warehouse.tables(schema);
            Map<TableName, String> kinds = new TreeMap<>(Comparator.comparing(name -> Names.fold(name.table())));
            tables.forEach(name -> kinds.put(name, "table"));
            viewsOf(warehouse, schema).forEach(name -> kinds.put(name, "view"));
            kinds.forEach((name, kind) -> listing.addText(name.schema(), name.table(), kind));
        }
        return listing;
    }

    static Listing views(Warehouse warehouse, @Nullable String only) {
        Listing listing = Listing.ofText("schema", "view");
        for (String schema : only == null ? warehouse.schemas() : List.of(only)) {
            viewsOf(warehouse, schema).forEach(name -> listing.addText(name.schema(), name.table()));
        }
        return listing;
    }

    private static List<TableName> viewsOf(Warehouse warehouse, String schema) {
        return SystemSchema.isNamed(schema) ? List.of() : warehouse.views(schema);
    }

    static Listing definition(String sql) {
        Listing listing = Listing.ofText("definition");
        listing.addText(sql);
        return listing;
    }

    static Listing columns(List<Field> fields) {
        Listing listing = new Listing(
                List.of("column", "type", "nullable"), List.of(DataType.VARCHAR, DataType.VARCHAR, DataType.BOOLEAN));
        for (Field field : fields) {
            listing.add(
                    Value.of(field.name()), Value.of(field.type().toString()), Value.of(field.nullable() ? 1L : 0L));
        }
        return listing;
    }
}
