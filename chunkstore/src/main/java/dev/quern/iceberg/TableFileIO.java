package dev.quern.iceberg;

import static java.util.Objects.requireNonNull;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg's way to the files of one table. Iceberg records absolute paths, which still lead to the original after a
 * warehouse is moved or copied, so every path is taken to mean the file of that name in the table's present folder.
 *
 * <p>New files go to a draft folder, from which a commit moves them, and only those can be deleted. Manifests
 * and their lists get a {@link ManifestChecksum} as they are written, and are checked as they are opened.
 */
@SuppressWarnings("serial") // It never leaves the process.
final class TableFileIO implements FileIO {
    static final String DATA = "/data";
    static final String METADATA = "/metadata";

    private final FileIO files;
    private final String table;
    private final @Nullable String draftFolder;
    private final Set<String> drafted = new HashSet<>();

    /** Without a draft folder it only reads. */
    TableFileIO(FileIO files, String table, @Nullable String draftFolder) {
        this.files = files;
        this.table = table;
        this.draftFolder = draftFolder;
    }

    static String nameOf(String location) {
        return location.substring(location.lastIndexOf('/') + 1);
    }

    /** Where a file that the metadata names lies now. */
    String locate(String recorded) {
        String name = nameOf(recorded);
        if (drafted.contains(name)) {
            return draftFolder + "/" + name;
        }
        for (String folder : List.of(DATA, METADATA)) {
            if (recorded.endsWith(folder + "/" + name)) {
                return table + folder + "/" + name;
            }
        }
        throw new QuernException(
                ErrorCode.NOT_SUPPORTED,
                "the table in %s names %s, which is not directly in its data or metadata folder"
                        .formatted(table, recorded));
    }

    /** The names of the files in the draft folder. */
    Set<String> drafted() {
        return drafted;
    }

    @Override
    public InputFile newInputFile(String location) {
        InputFile file = files.newInputFile(locate(location));
        return ManifestChecksum.guards(location) ? ManifestChecksum.verified(file) : file;
    }

    @Override
    public OutputFile newOutputFile(String location) {
        requireNonNull(draftFolder, "only a commit writes");
        drafted.add(nameOf(location));
        OutputFile draft = files.newOutputFile(locate(location));
        return new OutputFile() {
            @Override
            public PositionOutputStream create() {
                return guarded(draft.create());
            }

            @Override
            public PositionOutputStream createOrOverwrite() {
                return guarded(draft.createOrOverwrite());
            }

            private PositionOutputStream guarded(PositionOutputStream stream) {
                return ManifestChecksum.guards(location) ? ManifestChecksum.adding(stream) : stream;
            }

            @Override
            public String location() {
                return location;
            }

            @Override
            public InputFile toInputFile() {
                return draft.toInputFile();
            }
        };
    }

    @Override
    public void deleteFile(String location) {
        if (drafted.contains(nameOf(location))) {
            files.deleteFile(locate(location));
            drafted.remove(nameOf(location));
        }
    }
}
