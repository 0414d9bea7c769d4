package dev.quern.ingest;

import com.google.common.base.Splitter;
import dev.quern.file.Folders;
import dev.quern.file.Locations;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A drop folder, whose files are only ever read. Thread-safe. */
abstract class DropFolder {
    /** Hidden names, and those that editors, browsers and transfers give to what they have not finished. */
    private static final Pattern UNFINISHED =
            Pattern.compile("(?is)[._].*|~\\$.*|.*(~|\\.(tmp|temp|part|partial|filepart|crdownload|_COPYING_))");

    private static final int BUFFER_BYTES = 1 << 16;

    final String root;
    private final Folders folders;
    private final Map<DropFile, String> digests = new ConcurrentHashMap<>();

    DropFolder(String root, Folders folders) {
        this.root = root;
        this.folders = folders;
    }

    static DropFolder open(String path, Supplier<Configuration> hadoop) {
        String root = Folders.locate(path);
        try {
            Folders folders = Folders.at(root, hadoop);
            Folders.Status status = folders.status(root);
            if (path.isEmpty() || status == null || !status.folder()) {
                throw new QuernException(ErrorCode.FILE_NOT_FOUND, "there is no folder '%s'".formatted(path));
            }
            return Locations.isLocal(root)
                    ? new LocalDropFolder(root, folders)
                    : new HdfsDropFolder(root, folders, hadoop.get());
        } catch (IOException e) {
            throw cannotRead(root, e);
        }
    }

    /** Every file below the folder that is not {@link #isUnfinished}, nor in a folder that is. In no order. */
    abstract List<DropFile> list() throws IOException;

    /** Null if it has gone. */
    abstract @Nullable DropFile look(String name) throws IOException;

    abstract InputStream read(String name) throws IOException;

    /** Whether the file system knows of a writer that has not closed it. */
    abstract boolean isBeingWritten(DropFile file) throws IOException;

    static boolean isUnfinished(String lastPart) {
        return UNFINISHED.matcher(lastPart).matches();
    }

    final String locationOf(String name) {
        return root.endsWith("/") ? root + name : root + "/" + name;
    }

    /** When an unfinished file below a folder was last written before now, in nanoseconds since 1970; 0 if there is none. */
    final long lastWrittenIn(String name, long now) {
        try {
            Folders.Status status = folders.status(locationOf(name));
            return status != null && status.folder() ? lastWritten(locationOf(name), now) : 0;
        } catch (IOException e) {
            throw cannotRead(locationOf(name), e);
        }
    }

    private long lastWritten(String folder, long now) throws IOException {
        long last = 0;
        for (Map.Entry<String, Folders.Status> file : folders.filesBelow(folder).entrySet()) {
            List<String> names = Splitter.on('/').splitToList(file.getKey());
            if (names.subList(names.size() - 2, names.size()).stream().anyMatch(DropFolder::isUnfinished)) {
                last = Math.max(last, Math.min(now, file.getValue().modified()));
            }
        }
        return last;
    }

    final boolean isUnchanged(DropFile file) {
        try {
            return file.equals(look(file.name()));
        } catch (IOException e) {
            throw cannotRead(locationOf(file.name()), e);
        }
    }

    /** The SHA-256 of its contents when this was first asked. */
    final String digest(DropFile file) {
        String digest = digests.get(file);
        if (digest == null) {
            digest = presentDigest(file);
            digests.put(file, digest);
        }
        return digest;
    }

    final String presentDigest(DropFile file) {
        try (InputStream in = new BufferedInputStream(read(file.name()), BUFFER_BYTES)) {
            return DigestUtils.sha256Hex(in);
        } catch (IOException e) {
            throw cannotRead(locationOf(file.name()), e);
        }
    }

    static QuernException cannotRead(String location, IOException e) {
        return new QuernException(ErrorCode.IO_ERROR, "cannot read %s: %s".formatted(location, reason(e)), e);
    }

    /** Java's own exceptions have only the path for a message. */
    static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        } else if (e instanceof FileSystemLoopException) {
            return "it is a link to a folder that holds it";
        }
        return e instanceof NoSuchFileException ? "there is no such file" : Reasons.of(e);
    }
}
