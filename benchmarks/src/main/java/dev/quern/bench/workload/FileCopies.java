package dev.quern.bench.workload;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** Copies of stored data, for the cases that change it. */
public final class FileCopies {
    private FileCopies() {}

    /** Chunks never change, so copies share them. */
    public static void ofWarehouse(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Path target = to.resolve(from.relativize(path));
                if (Files.isDirectory(path)) {
                    Files.createDirectories(target);
                } else if (path.toString().endsWith(".parquet")) {
                    Files.createLink(target, path);
                } else {
                    ofFile(path, target);
                }
            }
        }
    }

    /** Synced now, so that no timed commit waits for it. */
    public static void ofFile(Path from, Path to) throws IOException {
        try (FileChannel file = FileChannel.open(Files.copy(from, to), StandardOpenOption.WRITE)) {
            file.force(true);
        }
    }
}
