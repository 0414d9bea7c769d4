package dev.quern.iceberg;

import dev.quern.file.Folders;
import java.io.IOException;

/** Tells the folders that any warehouse keeps for itself from those of its users. */
public final class WarehouseFolders {
    private WarehouseFolders() {}

    /** Whether a folder, given with its final slash, is that of a schema or table, or lies directly in one. */
    public static boolean includes(Folders folders, String folder) throws IOException {
        String parent = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
        return folders.exists(folder + Storage.NAME_FILE)
                || (!parent.isEmpty()
                        && !parent.endsWith("//")
                        && !parent.endsWith(":/")
                        && folders.exists(parent + Storage.NAME_FILE));
    }
}
