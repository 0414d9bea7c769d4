package dev.quern.iceberg;

import dev.quern.table.TableName;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where a write makes its files, and who gets its commit.
 *
 * @param transaction null if the commit is published at once. The write then closes the scratch folder
 */
record Venue(Scratch scratch, @Nullable IcebergTransaction transaction) {
    /** The folder in the scratch folder where tasks write. */
    static final String CHUNKS = "/chunks";

    /** For a write by itself. */
    static Venue own(Storage storage, TableName table) {
        return Storage.attempt("write to table \"" + table + "\"", () -> {
            Scratch scratch = new Scratch(storage, table);
            try {
                storage.folders().createTransient(scratch.folder() + CHUNKS);
            } catch (IOException e) {
                scratch.close();
                throw e;
            }
            return new Venue(scratch, null);
        });
    }
}
