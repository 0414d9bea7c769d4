package dev.quern.iceberg;

import dev.quern.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Where a write makes its files, and who gets its commit.
 *
 * @param transaction null if the commit is published at once. The write then closes the scratch folder
 */
record Venue(Scratch scratch, @Nullable IcebergTransaction transaction) {
    /** For a write by itself. */
    static Venue own(Storage storage, TableName table) {
        return new Venue(Storage.attempt("write to table \"" + table + "\"", () -> new Scratch(storage, table)), null);
    }
}
