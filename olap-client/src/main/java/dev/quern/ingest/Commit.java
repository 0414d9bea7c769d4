package dev.quern.ingest;

import dev.quern.type.Plural;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one commit is to do.
 *
 * @param loaded the files whose rows it takes
 * @param skipped files that it records without reading their rows
 */
record Commit(List<DropFile> loaded, List<DropFile> skipped) {
    List<DropFile> files() {
        return Stream.concat(loaded.stream(), skipped.stream()).toList();
    }

    /** For example "a.csv" or "3 files (a.csv to c.csv)". */
    static String describe(List<DropFile> files) {
        String first = files.get(0).name();
        return files.size() == 1
                ? first
                : "%s (%s to %s)"
                        .formatted(
                                Plural.count(files.size(), "file"),
                                first,
                                files.get(files.size() - 1).name());
    }
}
