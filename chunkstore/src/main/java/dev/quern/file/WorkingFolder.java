package dev.quern.file;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The process on whose behalf a thread works, which gives the user's paths their meaning. A JVM has one working folder,
 * but a server runs the commands of processes that each have their own.
 */
public record WorkingFolder(Path folder, long pid) {
    private static final ThreadLocal<@Nullable WorkingFolder> CURRENT = new ThreadLocal<>();

    /** Paths that each process sees differently, and where they lie under its folder in /proc. */
    private static final Map<String, String> OWN_PATHS = Map.of(
            "/dev/stdin", "fd/0", "/dev/stdout", "fd/1", "/dev/stderr", "fd/2", "/dev/fd", "fd", "/proc/self", "");

    /** Runs work, during which this thread resolves paths as that process would. */
    public <T> T during(Supplier<T> work) {
        WorkingFolder outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** The work, for a new thread to do on behalf of the same process as this one. */
    public static Runnable carry(Runnable work) {
        WorkingFolder current = CURRENT.get();
        return () -> {
            CURRENT.set(current);
            work.run();
        };
    }

    /** What a path that a user gave means to this process. Unchanged unless the thread works for another. */
    public static Path resolve(Path given) {
        WorkingFolder current = CURRENT.get();
        if (current == null) {
            return given;
        }
        Path path = current.folder.resolve(given);
        Path normal = path.normalize();
        for (Map.Entry<String, String> own : OWN_PATHS.entrySet()) {
            if (normal.startsWith(own.getKey())) {
                return Path.of("/proc", Long.toString(current.pid), own.getValue())
                        .resolve(Path.of(own.getKey()).relativize(normal));
            }
        }
        return path;
    }
}
