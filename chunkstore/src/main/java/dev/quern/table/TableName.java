package dev.quern.table;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;

/** A table's name with its schema's. Each keeps its spelling here; a {@link Warehouse} matches them in any case. */
public record TableName(String schema, String table) {
    public static final String DEFAULT_SCHEMA = "public";

    /** What clients call the warehouse, which is their one database. */
    public static final String DATABASE = "quern";

    /** A table of the default schema. */
    public static TableName of(String table) {
        return new TableName(DEFAULT_SCHEMA, table);
    }

    /** Reads {@code table} or {@code schema.table} as typed on a command line. A part with a dot needs double quotes. */
    public static TableName parse(String text) {
        List<String> parts = parts(text);
        if (parts.isEmpty() || parts.size() > 2) {
            throw new QuernException(
                    ErrorCode.INVALID_NAME,
                    "'%s' is not a table name: write TABLE or SCHEMA.TABLE, with double quotes around a part that holds a dot"
                            .formatted(text));
        }
        return parts.size() == 1 ? of(parts.get(0)) : new TableName(parts.get(0), parts.get(1));
    }

    /** The parts between the dots of any such name, without their quotes. None if it is malformed. */
    public static List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"') {
                quoted = !quoted;
                if (quoted && i > 0 && text.charAt(i - 1) == '"') {
                    part.append(c);
                }
            } else if (c == '.' && !quoted) {
                parts.add(part.toString());
                part.setLength(0);
            } else {
                part.append(c);
            }
        }
        parts.add(part.toString());
        return quoted || parts.contains("") ? List.of() : parts;
    }

    /** A key that is equal for all spellings of the name. */
    public TableName folded() {
        return new TableName(Names.fold(schema), Names.fold(table));
    }

    /** Whether both name one table, in any case. */
    public boolean isSame(TableName other) {
        return Names.same(schema, other.schema) && Names.same(table, other.table);
    }

    /** For messages: the default schema is left out, and nothing is quoted. */
    @Override
    public String toString() {
        return Names.same(schema, DEFAULT_SCHEMA) ? table : schema + "." + table;
    }
}
