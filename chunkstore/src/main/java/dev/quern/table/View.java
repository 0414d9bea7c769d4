package dev.quern.table;

import java.util.List;

/**
 * A stored query.
 *
 * @param sql as the user wrote it
 * @param defaultSchema the schema of the tables that it names without one
 * @param reads the tables and views that it names
 */
public record View(TableName name, List<String> columns, String sql, String defaultSchema, List<Read> reads) {
    /** The columns of a table or view that the query needs, in the order that they had when it was stored. */
    public record Read(TableName source, List<String> columns) {}

    /** The same view, under another spelling of its name. */
    public View named(TableName spelling) {
        return new View(spelling, columns, sql, defaultSchema, reads);
    }
}
