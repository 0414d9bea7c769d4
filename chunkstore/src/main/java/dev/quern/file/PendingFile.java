package dev.quern.file;

import static java.util.Objects.requireNonNull;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all. It is written under a hidden name beside its target, and then takes the
 * place of any file there. One thread at a time.
 */
public final class PendingFile implements Closeable {
    private final Folders folders;
    private final String target;
    private final String folder;
    private final String hidden;
    private @Nullable OutputStream stream;
    private final DurableFileIO io;
    private boolean published;

    private PendingFile(String target, Folders folders, DurableFileIO io) {
        this.folders = folders;
        this.target = target;
        this.folder = target.substring(0, target.lastIndexOf('/') + 1);
        this.hidden = folder + ".quern-" + UUID.randomUUID() + ".tmp";
        this.io = io;
    }

    /** Checks that a path or URI can be written, and creates nothing yet. A local link stands for what it leads to. */
    public static PendingFile at(String given, Supplier<Configuration> hadoop) throws IOException {
        String location = Folders.locate(given);
        Folders folders = Folders.at(location, hadoop);
        Folders.Status existing = folders.status(location);
        if (given.endsWith("/") || (existing != null && existing.folder())) {
            throw new IOException("it names a folder, not a file");
        }
        String parent = location.substring(0, location.lastIndexOf('/') + 1);
        Folders.Status above = folders.status(parent);
        if (above == null || !above.folder()) {
            throw new QuernException(
                    ErrorCode.FILE_NOT_FOUND, "cannot write %s: there is no folder %s".formatted(given, parent));
        }
        String target = Locations.isLocal(location) ? resolve(Path.of(location)).toString() : location;
        return new PendingFile(target, folders, new DurableFileIO(hadoop));
    }

    /** A rename asks for no right to the file that it replaces, and would replace a link, pipe or device too. */
    private static Path resolve(Path path) throws IOException {
        Path folder = requireNonNull(path.getParent());
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return folder.toRealPath().resolve(path.getFileName());
        } else if (!Files.isRegularFile(path)) {
            throw new IOException("it is a device, a pipe or a broken link, not a file");
        } else if (!Files.isWritable(path)) {
            throw new IOException("permission denied");
        }
        return path.toRealPath();
    }

    public Folders folders() {
        return folders;
    }

    /** The folder that will hold the file. */
    public String folder() {
        return folder;
    }

    /** Starts the file, with the permissions of the local file that it is to replace. The caller may close the stream. */
    public OutputStream open() throws IOException {
        try {
            stream = io.newOutputFile(hidden).create();
        } catch (UncheckedIOException failure) {
            IOException cause = requireNonNull(failure.getCause());
            throw cause instanceof AccessDeniedException ? new IOException("permission denied", cause) : cause;
        }
        if (Locations.isLocal(target)) {
            copyPermissions();
        }
        return stream;
    }

    private void copyPermissions() throws IOException {
        PosixFileAttributeView older = Files.getFileAttributeView(Path.of(target), PosixFileAttributeView.class);
        try {
            if (older != null) {
                Files.setPosixFilePermissions(
                        Path.of(hidden), older.readAttributes().permissions());
            }
        } catch (NoSuchFileException first) {
            // A new file keeps those of the umask.
        }
    }

    /** Makes what was written durable, and gives it its name. */
    public void publish() throws IOException {
        requireNonNull(stream).close();
        folders.move(hidden, target);
        published = true;
        folders.sync(folder);
    }

    /** Removes what was written, unless it was published. */
    @Override
    public void close() throws IOException {
        if (published || stream == null) {
            return;
        }
        try {
            stream.close();
        } finally {
            folders.delete(hidden);
        }
    }
}
