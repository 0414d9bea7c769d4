package dev.quern.attach;

import dev.quern.file.Locations;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/** Reads an Iceberg table's files where the table lies now, which may not be where its absolute paths say. */
@SuppressWarnings("serial") // It never leaves the process.
final class MovedFiles implements FileIO {
    private final FileIO files;
    private final String recordedFolder;
    private final String folder;

    MovedFiles(FileIO files, String recordedFolder, @Nullable String folder) {
        this.files = files;
        this.recordedFolder = plain(recordedFolder) + "/";
        this.folder = folder == null ? this.recordedFolder : folder + "/";
    }

    private static String plain(String location) {
        return Locations.isLocal(location)
                ? Locations.localPath(location).toString()
                : location.replaceFirst("/+$", "");
    }

    String locate(String recorded) {
        String path = plain(recorded);
        String location = path.startsWith(recordedFolder) ? folder + path.substring(recordedFolder.length()) : path;
        if (!location.startsWith("/") && !location.startsWith("hdfs:")) {
            throw new QuernException(
                    ErrorCode.NOT_SUPPORTED,
                    "the table names %s, which is neither on the local disk nor on HDFS (hdfs://)".formatted(recorded));
        }
        return location;
    }

    @Override
    public InputFile newInputFile(String location) {
        return files.newInputFile(locate(location));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        throw new UnsupportedOperationException("an attached table is never written");
    }

    @Override
    public void deleteFile(String location) {
        throw new UnsupportedOperationException("an attached table is never written");
    }
}
