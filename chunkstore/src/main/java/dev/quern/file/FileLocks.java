package dev.quern.file;

import static java.util.Objects.requireNonNull;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Leases on a local disk: shared locks on the bytes of an empty file, which need no write access.
 *
 * <p>POSIX drops all of a process's locks on a file when it closes any descriptor of it. So each file is open once in
 * the whole process, and only {@code tryLock} is called, which an interrupt cannot turn into a close.
 */
final class FileLocks implements Leases {
    private static final String FILE = "quern.lock";
    private static final int MAX_WAIT_MILLIS = 10_000;

    /** By the file's identity. It guards all use of them. */
    private static final Map<Object, LockFile> OPEN = new HashMap<>();

    private record Held(FileLock lock, Set<Object> holders) {}

    private record LockFile(Object identity, FileChannel channel, boolean writable, NavigableMap<Long, Held> held) {
        boolean isFreeBelow(long number) throws IOException {
            try (FileLock probe = channel.tryLock(0, number, false)) {
                return probe != null;
            }
        }

        void closeIfIdle() throws IOException {
            if (held.isEmpty()) {
                OPEN.remove(identity);
                channel.close();
            }
        }
    }

    @Override
    public void prepare(String folder) throws IOException {
        synchronized (OPEN) {
            open(folder).closeIfIdle();
        }
    }

    @Override
    public Lease take(String folder, long number) {
        try {
            for (int waited = 0; waited < MAX_WAIT_MILLIS; waited++) {
                Lease lease = tryTake(folder, number);
                if (lease != null) {
                    return lease;
                }
                // Another process is looking for leases, which takes microseconds.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(FileLocks.class).debug("Could not lock {}", folder, e);
            return () -> {};
        }
        throw new QuernException(
                ErrorCode.IO_ERROR, "another process keeps %s/%s locked; resume or end it".formatted(folder, FILE));
    }

    private static @Nullable Lease tryTake(String folder, long number) throws IOException {
        synchronized (OPEN) {
            LockFile file = open(folder);
            try {
                Held held = file.held.get(number);
                if (held == null) {
                    FileLock lock = file.channel.tryLock(number, 1, true);
                    if (lock == null) {
                        return null;
                    }
                    held = new Held(lock, new HashSet<>());
                    file.held.put(number, held);
                }
                Object holder = new Object();
                held.holders.add(holder);
                return () -> release(file, number, holder);
            } finally {
                file.closeIfIdle();
            }
        }
    }

    private static void release(LockFile file, long number, Object holder) {
        synchronized (OPEN) {
            Held held = file.held.get(number);
            if (held != null && held.holders.remove(holder) && held.holders.isEmpty()) {
                file.held.remove(number);
                try {
                    held.lock.release();
                    file.closeIfIdle();
                } catch (IOException e) {
                    LoggerFactory.getLogger(FileLocks.class).warn("Could not release a lock", e);
                }
            }
        }
    }

    @Override
    public Lease takeSoon(String folder, long number) {
        return take(folder, number);
    }

    @Override
    public Duration delay() {
        return Duration.ZERO;
    }

    @Override
    public long lowest(String folder, long limit) throws IOException {
        synchronized (OPEN) {
            if (!Files.exists(Path.of(folder, FILE))) {
                return limit;
            }
            LockFile file = open(folder);
            try {
                if (!file.writable) {
                    throw new AccessDeniedException(folder + "/" + FILE);
                }
                long free = 0;
                long most = file.held.isEmpty() ? limit : Math.min(limit, file.held.firstKey());
                for (long tried = most; free < most; tried = most - (most - free) / 2) {
                    if (file.isFreeBelow(tried)) {
                        free = tried;
                    } else {
                        most = tried - 1;
                    }
                }
                return free;
            } finally {
                file.closeIfIdle();
            }
        }
    }

    private static LockFile open(String folder) throws IOException {
        Path path = Path.of(folder, FILE);
        while (true) {
            Object identity = identity(path);
            if (identity == null) {
                try {
                    Files.createFile(path);
                    giveToOwner(path);
                } catch (FileAlreadyExistsException raced) {
                    if (identity(path) == null) {
                        throw raced;
                    }
                }
                continue;
            }
            LockFile file = OPEN.get(identity);
            if (file != null) {
                return file;
            }
            boolean writable = Files.isWritable(path);
            FileChannel channel = writable
                    ? FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)
                    : FileChannel.open(path, StandardOpenOption.READ);
            if (identity.equals(identity(path))) {
                file = new LockFile(identity, channel, writable, new TreeMap<>());
                OPEN.put(identity, file);
                return file;
            }
            channel.close();
        }
    }

    /** A query by root must not leave a file that keeps the table's owner from reclaiming. */
    private static void giveToOwner(Path file) {
        try {
            Files.setOwner(file, Files.getOwner(requireNonNull(file.getParent())));
        } catch (IOException notRoot) {
            // The folder is then shared by a group, which the umask lets write.
        }
    }

    private static @Nullable Object identity(Path path) throws IOException {
        try {
            return Objects.requireNonNullElse(
                    Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
        } catch (NoSuchFileException e) {
            return null;
        }
    }
}
