package dev.quern.file;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code FileIO} leaves out: looking at folders, and changing their entries atomically. Only {@link #createAll}
 * ever makes a parent, so a move into a folder that has gone fails with {@link NoSuchFileException}. Thread-safe.
 */
public interface Folders {
    /** A file or folder. Two equal statuses of one location are of the same, unchanged file. The time is in nanoseconds since 1970. */
    record Status(
            boolean folder,
            long bytes,
            long modified,
            @Nullable Object identity) {}

    /** Says that a change may or may not have been made. After any other exception it has not. */
    final class UnknownOutcome extends IOException {
        private static final long serialVersionUID = 1L;

        public UnknownOutcome(IOException cause) {
            super(Reasons.of(cause), cause);
        }
    }

    /** The one form of a path or URI that a user gave: an absolute path on the local disk, else a URI. */
    static String locate(String given) {
        try {
            return Locations.isLocal(given)
                    ? WorkingFolder.resolve(Locations.localPath(given))
                            .toAbsolutePath()
                            .normalize()
                            .toString()
                    : new Path(given).toString();
        } catch (IllegalArgumentException e) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER, "'%s' is not a path: %s".formatted(given, e.getMessage()), e);
        }
    }

    /** The folders of the file system that holds a location from {@link #locate}. */
    static Folders at(String location, Supplier<Configuration> hadoop) {
        if (Locations.isLocal(location)) {
            return new LocalFolders();
        } else if (location.startsWith("hdfs:")) {
            return HadoopFolders.connect(location, hadoop.get());
        }
        throw new QuernException(
                ErrorCode.NOT_SUPPORTED, "%s is neither on the local disk nor on HDFS (hdfs://)".formatted(location));
    }

    /** Null if nothing is there. */
    @Nullable
    Status status(String location) throws IOException;

    default boolean exists(String location) throws IOException {
        return status(location) != null;
    }

    /** The names in a folder, in no order; none if there is no such folder. */
    List<String> list(String folder) throws IOException;

    /** As {@link #list}, with the status of each. */
    default Map<String, Status> entries(String folder) throws IOException {
        Map<String, Status> entries = new HashMap<>();
        for (String name : list(folder)) {
            Status status = status(folder + "/" + name);
            if (status != null) {
                entries.put(name, status);
            }
        }
        return entries;
    }

    /** The files at any depth below a folder, by location. */
    default Map<String, Status> filesBelow(String folder) throws IOException {
        Map<String, Status> files = new HashMap<>();
        for (Map.Entry<String, Status> entry : entries(folder).entrySet()) {
            String location = folder + "/" + entry.getKey();
            files.putAll(entry.getValue().folder() ? filesBelow(location) : Map.of(location, entry.getValue()));
        }
        return files;
    }

    /** Whether the file system can keep more than one copy of a file. */
    boolean replicates();

    /** Gives the location and replicas of each file in a folder, from one listing; none if there is no such folder. */
    void replicas(String folder, BiConsumer<String, Replicas> files) throws IOException;

    /** Has so many copies of a file kept, if it is there and the file system {@link #replicates}. Does not wait for them. */
    void replicate(String file, int count) throws IOException;

    /** Makes a folder in one that exists, unless it is there already. */
    void create(String folder) throws IOException;

    /** As {@link #create}, for a new folder that need not survive a loss of power. */
    default void createTransient(String folder) throws IOException {
        create(folder);
    }

    /** Makes a folder that only its owner can enter, in one that exists. One that is there already is made so. */
    void createPrivate(String folder) throws IOException;

    /** Lets only the owner of a folder read and write a file that is meant for it, even if a superuser made the file. */
    void makePrivate(String file, String folder) throws IOException;

    /** Makes a folder and its missing parents, durably. */
    void createAll(String folder) throws IOException;

    /** Moves a file, over any file at the target. */
    void move(String from, String to) throws IOException;

    /**
     * Moves a file or folder durably, or fails with {@link FileAlreadyExistsException}: of racing processes exactly one
     * takes the name. A folder may take the place of an empty one.
     */
    void publish(String from, String to) throws IOException;

    /** Makes the entries of a folder survive a loss of power. */
    void sync(String folder) throws IOException;

    /** Deletes a file or an empty folder, if it is there. Returns false for a folder that is not empty. */
    boolean delete(String location) throws IOException;

    /** Deletes a folder with all that it holds, if it is there. Follows no links. */
    void deleteAll(String folder) throws IOException;
}
