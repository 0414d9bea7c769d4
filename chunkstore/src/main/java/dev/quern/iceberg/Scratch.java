package dev.quern.iceberg;

import dev.quern.file.Leases.Lease;
import dev.quern.table.TableName;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The folder in which a change to a table makes its files, leased for as long as the change lives. Its name has the
 * table's, so that whoever finds it dead knows where else to look for what it left.
 */
final class Scratch implements AutoCloseable {
    private static final String PREFIX = ".write-";
    private static final int MAX_NAME_LENGTH = 255;
    private static final Pattern NAME = Pattern.compile("\\.write-([^.]+)(?:\\.([a-z0-9_~-]+)\\.([a-z0-9_~-]+))?");

    private final Storage storage;
    private final String id = UUID.randomUUID().toString();
    private final String folder;
    private final Lease lease;
    private boolean abandoned;

    Scratch(Storage storage, TableName table) throws IOException {
        this.storage = storage;
        String named =
                PREFIX + id + "." + FolderNames.require(table.schema()) + "." + FolderNames.require(table.table());
        this.folder = storage.root() + "/" + (named.length() <= MAX_NAME_LENGTH ? named : PREFIX + id);
        storage.folders().createAll(storage.root());
        storage.folders().createTransient(folder);
        this.lease = storage.leases().takeSoon(folder, 0);
    }

    String folder() {
        return folder;
    }

    /** A file in a table that has this in its name is safe while the folder is leased, whatever its age. */
    String id() {
        return id;
    }

    /** Makes {@link #close} leave the folder, as a killed process would. */
    void abandon() {
        abandoned = true;
    }

    @Override
    public void close() {
        lease.close();
        if (!abandoned) {
            storage.discard(folder);
        }
    }

    /** Of the folder with a name, or null if that is no scratch folder's. */
    static @Nullable String idOf(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches() ? parts.group(1) : null;
    }

    /** The path of its table in the warehouse, if the name has it. */
    static Optional<String> tableOf(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches() && parts.group(2) != null
                ? Optional.of(parts.group(2) + "/" + parts.group(3))
                : Optional.empty();
    }
}
