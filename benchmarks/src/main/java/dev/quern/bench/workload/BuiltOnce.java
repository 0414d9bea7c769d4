package dev.quern.bench.workload;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.stream.Stream;

/** Files and folders of data that later runs use again. Each appears whole or not at all. */
public final class BuiltOnce {
    private BuiltOnce() {}

    /** Makes the file or folder, under another name. */
    public interface Builder {
        void build(Path unfinished) throws IOException, SQLException;
    }

    /** Builds it if it is missing or unwanted. */
    public static Path at(Path path, boolean rebuild, Builder builder) throws IOException, SQLException {
        Files.createDirectories(requireNonNull(path.getParent()));
        try (FileChannel lock = FileChannel.open(Path.of(path + ".lock"), CREATE, WRITE)) {
            lock.lock();
            Path unfinished = Path.of(path + ".unfinished");
            delete(unfinished);
            if (rebuild && Files.exists(path)) {
                delete(Files.move(path, unfinished, ATOMIC_MOVE));
            }
            if (!Files.exists(path)) {
                builder.build(unfinished);
                Files.move(unfinished, path, ATOMIC_MOVE);
            }
        }
        return path;
    }

    public static void delete(Path top) throws IOException {
        if (!Files.exists(top)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(top)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
