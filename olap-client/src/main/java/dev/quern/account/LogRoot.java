package dev.quern.account;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.codec.digest.MurmurHash2;

/** One user's logs: a folder for each warehouse, the lock that their writers take in turn, and the last query id. */
final class LogRoot {
    /** A process has one lock on a file, whichever of its threads or engines took it. */
    private static final Object PROCESS_LOCK = new Object();

    private static final Duration LOCK_WAIT = Duration.ofSeconds(2);
    private static final Duration LOCK_POLL = Duration.ofMillis(2);

    /** What a folder counts as at least, which bounds their number too. */
    private static final long FOLDER_BYTES = 256 << 10;

    interface Change {
        void make() throws IOException;
    }

    private record Other(Path folder, FileTime written, long bytes) {}

    private final Path root;
    private final long maxBytes;

    /** @param maxBytes for the logs of all warehouses together */
    LogRoot(Path root, long maxBytes) {
        this.root = root;
        this.maxBytes = maxBytes;
    }

    /** The name shows nothing of the location, which may hold a login. */
    Path folderOf(String warehouse) {
        return root.resolve(HexFormat.of().toHexDigits(MurmurHash2.hash64(warehouse)));
    }

    QueryIds sharedIds() throws IOException {
        claim();
        try (FileChannel file = open(root.resolve("last-id"), StandardOpenOption.READ)) {
            return QueryIds.sharedThrough(file);
        }
    }

    /** Fails if another process, perhaps a suspended one, holds the lock for long. */
    void locked(Change change) throws IOException {
        synchronized (PROCESS_LOCK) {
            claim();
            try (FileChannel lock = open(root.resolve("lock"), StandardOpenOption.READ)) {
                long deadline = System.nanoTime() + LOCK_WAIT.toNanos();
                while (lock.tryLock() == null) {
                    if (System.nanoTime() - deadline > 0) {
                        throw new IOException("another process keeps " + root + " locked");
                    }
                    LockSupport.parkNanos(LOCK_POLL.toNanos());
                }
                change.make();
            }
        }
    }

    /** Only its owner can set a folder's permissions, so one that someone else has made is never written to. */
    private void claim() throws IOException {
        UserFolder.create(requireNonNull(root.toAbsolutePath().getParent()));
        UserFolder.create(root);
        PosixFileAttributeView attributes = Files.getFileAttributeView(root, PosixFileAttributeView.class);
        if (attributes != null) {
            attributes.setPermissions(PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** For writing. A new file is its owner's alone from the start. */
    static FileChannel open(Path file, OpenOption how) throws IOException {
        return FileChannel.open(
                file,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, how),
                UserFolder.permissions("rw-------"));
    }

    static List<Path> list(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            listing.forEach(files::add);
        }
        return files;
    }

    /** Under the lock, deletes the logs that were written longest ago, until one can grow to so many bytes. */
    void makeRoom(Path growing, long bytes) throws IOException {
        List<Other> others = new ArrayList<>();
        for (Path folder : list(root)) {
            if (!folder.equals(growing)
                    && folder.getFileName().toString().matches("[0-9a-f]{16}")
                    && Files.isDirectory(folder)) {
                others.add(measure(folder));
            }
        }
        others.sort(Comparator.comparing(Other::written).reversed());
        long total = bytes;
        for (Other other : others) {
            total += other.bytes;
            if (total > maxBytes) {
                for (Path file : list(other.folder)) {
                    Files.delete(file);
                }
                Files.delete(other.folder);
            }
        }
    }

    private static Other measure(Path folder) throws IOException {
        FileTime written = FileTime.fromMillis(0);
        long bytes = 0;
        for (Path file : list(folder)) {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            bytes += attributes.size();
            if (attributes.lastModifiedTime().compareTo(written) > 0) {
                written = attributes.lastModifiedTime();
            }
        }
        return new Other(folder, written, Math.max(FOLDER_BYTES, bytes));
    }
}
