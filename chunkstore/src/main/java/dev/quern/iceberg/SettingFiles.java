package dev.quern.iceberg;

import dev.quern.file.Folders;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A warehouse's settings, each in a file of its own, so that processes that set different ones lose nothing. */
final class SettingFiles {
    /** No schema's folder has a dot in its name. */
    private static final String FOLDER = "/quern.settings";

    private final Storage storage;
    private final Folders folders;
    private final String folder;

    SettingFiles(Storage storage) {
        this.storage = storage;
        this.folders = storage.folders();
        this.folder = storage.root() + FOLDER;
    }

    Map<String, String> read() {
        return Storage.attempt("read the global settings", () -> {
            Map<String, String> values = new TreeMap<>();
            for (String name : folders.list(folder)) {
                String value = name.equals(FolderNames.find(name)) ? storage.read(folder + "/" + name) : null;
                if (value != null) {
                    values.put(name, value);
                }
            }
            return values;
        });
    }

    void write(String name, @Nullable String value) {
        String file = folder + "/" + FolderNames.require(name);
        String scratch = storage.scratch("write");
        try {
            if (value != null) {
                folders.createAll(scratch);
                storage.write(scratch + "/setting", value);
                folders.create(folder);
                folders.move(scratch + "/setting", file);
                sync();
            } else if (folders.exists(file)) {
                folders.delete(file);
                sync();
            }
        } catch (IOException e) {
            throw Storage.failure("store the global value of " + name, e);
        } finally {
            storage.discard(scratch);
        }
    }

    private void sync() throws Folders.UnknownOutcome {
        try {
            folders.sync(folder);
        } catch (IOException e) {
            throw new Folders.UnknownOutcome(e);
        }
    }
}
