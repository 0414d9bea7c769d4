package dev.quern.attach;

import dev.quern.file.Folders;
import dev.quern.table.ForeignFiles;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the data files in a folder. */
final class DataFiles {
    /** In these tables a log says which of the Parquet files still count. */
    private static final Map<String, String> LOGS = Map.of("_delta_log", "a Delta Lake", ".hoodie", "a Hudi");

    private DataFiles() {}

    /** In name order, folder by folder. Empty files are markers, and names that start with _ or . are writers' own. */
    static List<ForeignFiles.Version> list(String root, Folders folders) throws IOException {
        List<ForeignFiles.Version> files = new ArrayList<>();
        add(root, folders, files);
        if (files.isEmpty()) {
            throw new QuernException(ErrorCode.FILE_NOT_FOUND, "there is no Parquet file in " + root);
        }
        return files;
    }

    private static void add(String folder, Folders folders, List<ForeignFiles.Version> files) throws IOException {
        for (Map.Entry<String, Folders.Status> entry : new TreeMap<>(folders.entries(folder)).entrySet()) {
            String name = entry.getKey();
            Folders.Status status = entry.getValue();
            if (LOGS.containsKey(name)) {
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED,
                        "%s is %s table, whose files would show deleted rows too; export it as plain Parquet"
                                .formatted(folder, LOGS.get(name)));
            } else if (name.startsWith("_") || name.startsWith(".")) {
                continue;
            }
            if (status.folder()) {
                add(folder + "/" + name, folders, files);
            } else if (status.bytes() > 0) {
                files.add(new ForeignFiles.Version(folder + "/" + name, status.bytes(), status.modified()));
            }
        }
    }
}
