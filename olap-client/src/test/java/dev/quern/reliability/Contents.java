package dev.quern.reliability;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What lies in a folder. */
final class Contents {
    private Contents() {}

    /** Every file and folder below it, in order. */
    static List<Path> paths(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }

    /** The name of each, with a hash of each file's bytes. */
    static List<String> of(Path folder) throws IOException {
        List<String> contents = new ArrayList<>();
        for (Path path : paths(folder)) {
            contents.add(folder.relativize(path)
                    + (Files.isDirectory(path) ? "/" : " " + Arrays.hashCode(Files.readAllBytes(path))));
        }
        return contents;
    }
}
