package dev.quern.iceberg;

import dev.quern.file.Folders;
import dev.quern.table.Attachment;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The folders of a warehouse's stored and attached tables. One is built aside and renamed into place, and renamed away
 * before it is deleted, so other processes see all of it or nothing. Thread-safe.
 */
final class TableFolders {
    private final Storage storage;
    private final Folders folders;
    private final SchemaFolders schemas;
    private final ViewFiles views;
    private final AttachmentFiles attachments;

    /** The version of each table that was seen last, by location. */
    private final Map<String, IcebergTable> seen = new ConcurrentHashMap<>();

    TableFolders(Storage storage, ViewFiles views) {
        this.storage = storage;
        this.folders = storage.folders();
        this.schemas = new SchemaFolders(storage);
        this.views = views;
        this.attachments = new AttachmentFiles(storage);
    }

    /** The current version of a stored table, or null. */
    @Nullable
    IcebergTable current(TableName name) {
        String location = storage.findLocation(name);
        if (location == null) {
            return null;
        }
        try {
            IcebergTable known = seen.get(location);
            if (known != null && known.log().isCurrent(known.version())) {
                return known;
            }
            seen.remove(location);
            Successor own = known == null ? null : known.snapshot().takeSuccessor();
            if (known != null && own != null && known.log().isCurrent(own.version())) {
                return remember(known.name(), location, own.version(), own.preview());
            }
            TableName spelled = views.isCurrent(location) ? null : spelling(name);
            if (spelled == null || attachments.exists(location)) {
                return null;
            }
            Version version = new VersionLog(storage, location).current(known == null ? null : known.version());
            if (version == null) {
                if (spelling(name) == null || new VersionLog(storage, location).current(null) != null) {
                    return current(name);
                }
                throw new QuernException(
                        ErrorCode.DAMAGED_DATA,
                        "table \"%s\" has no metadata file in %s/metadata".formatted(spelled, location));
            }
            return remember(spelled, location, version, known == null ? null : known.snapshot());
        } catch (IOException e) {
            throw Storage.failure("read table \"" + name + "\"", e);
        }
    }

    private IcebergTable remember(TableName name, String location, Version version, @Nullable IcebergSnapshot earlier) {
        IcebergSnapshot snapshot = new IcebergSnapshot(version.metadata(), location, storage, earlier);
        IcebergTable table = new IcebergTable(storage, name, location, version, snapshot);
        seen.put(location, table);
        return table;
    }

    /** The name as it was created, or null if there is no such table. */
    private @Nullable TableName spelling(TableName name) throws IOException {
        Optional<String> schema = schemas.find(name.schema());
        String folder = FolderNames.find(name.table());
        String table = schema.isEmpty() || folder == null
                ? null
                : storage.nameIn(storage.schemaLocation(name.schema()), folder);
        return table == null ? null : new TableName(schema.orElseThrow(), table);
    }

    Optional<Attachment> findAttachment(TableName name) {
        return Storage.attempt("read table \"" + name + "\"", () -> {
            TableName spelled = isAttached(name) ? spelling(name) : null;
            return spelled == null ? Optional.empty() : attachments.find(spelled, storage.location(name));
        });
    }

    boolean isAttached(TableName name) {
        String location = storage.findLocation(name);
        return location != null && Storage.attempt("read table \"" + name + "\"", () -> attachments.exists(location));
    }

    /** Fails with DUPLICATE_TABLE if something is in the place of a new table or view. */
    void checkVacant(String kind, TableName name) {
        String location = storage.location(name);
        Storage.attempt("create %s \"%s\"".formatted(kind, name), () -> {
            if (views.exists(location) || !folders.list(location).isEmpty()) {
                throw TableCreation.taken(storage, kind, name, location);
            }
            return location;
        });
    }

    void drop(TableName name) {
        String location = storage.location(name);
        String bin = Leftovers.bin(storage);
        try {
            folders.publish(location, bin);
            if (!folders.exists(bin + "/" + Storage.NAME_FILE)) {
                // The table was dropped, and a view took its name, since it was found.
                folders.publish(bin, location);
                throw new NoSuchFileException(location);
            }
            folders.sync(storage.schemaLocation(name.schema()));
        } catch (NoSuchFileException e) {
            throw new QuernException(ErrorCode.UNKNOWN_TABLE, "table \"%s\" has just been dropped".formatted(name), e);
        } catch (IOException e) {
            throw Storage.failure("drop table \"" + name + "\"", e);
        }
        seen.remove(location);
        storage.discard(bin);
    }
}
