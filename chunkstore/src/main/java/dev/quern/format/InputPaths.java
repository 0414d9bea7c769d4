package dev.quern.format;

import dev.quern.file.DataFolders;
import dev.quern.file.Folders;
import dev.quern.file.Locations;
import dev.quern.format.source.InputBytes;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.source.TemporaryCopies;
import dev.quern.table.ChunkStore;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the files that paths stand for, in the order given, and those of a folder or a glob by name. */
public final class InputPaths {
    private static final String STANDARD_INPUT = "-";

    private final ChunkStore store;
    private final ReadOptions options;
    private final Consumer<String> notices;
    private final @Nullable TemporaryCopies copies;
    private final List<FoundFile> files = new ArrayList<>();

    /** Without a place for copies, pipes are refused. */
    public InputPaths(
            ChunkStore store, ReadOptions options, Consumer<String> notices, @Nullable TemporaryCopies copies) {
        this.store = store;
        this.options = options;
        this.notices = notices;
        this.copies = copies;
    }

    /** Of files, folders, globs and "-". Never empty. */
    public List<FoundFile> find(List<String> paths, @Nullable InputStream standardInput) {
        if (Collections.frequency(paths, STANDARD_INPUT) > 1) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, "standard input (-) can be loaded only once");
        }
        for (String path : paths) {
            if (path.equals(STANDARD_INPUT) && standardInput != null && copies != null) {
                keep(copies.copy(standardInput, "standard input", store), List.of(), 0, true);
            } else {
                add(path, null);
            }
        }
        return found(paths);
    }

    /** Of files with just these names, which take columns from the folders between the root and them. Never empty. */
    public List<FoundFile> below(String root, List<String> paths) {
        paths.forEach(path -> add(path, Folders.locate(root)));
        return found(paths);
    }

    private List<FoundFile> found(List<String> paths) {
        if (files.isEmpty()) {
            throw new QuernException(
                    ErrorCode.FILE_NOT_FOUND, "there is no file to load in " + String.join(", ", paths));
        }
        return List.copyOf(files);
    }

    private void add(String path, @Nullable String root) {
        if (path.isEmpty()) {
            throw new QuernException(ErrorCode.FILE_NOT_FOUND, "a path to load is empty");
        }
        String location = Folders.locate(path);
        try {
            Folders folders = Folders.at(location, store.hadoop());
            Folders.Status status = folders.status(location);
            if (root != null) {
                new Walk(folders, root, root).add(location, true);
            } else if (status != null || !Globs.isPattern(path)) {
                String base = status != null && status.folder() ? location : parent(location);
                new Walk(folders, aboveKeys(base), base).add(location, true);
            } else {
                Set<String> matches = Globs.expand(folders, location);
                if (matches.isEmpty()) {
                    throw new QuernException(ErrorCode.FILE_NOT_FOUND, "no file or folder matches " + location);
                }
                String base = Globs.base(location);
                Walk walk = new Walk(folders, aboveKeys(base), base);
                for (String match : matches) {
                    walk.add(match, false);
                }
            }
        } catch (IOException e) {
            throw new QuernException(ErrorCode.IO_ERROR, "cannot read %s: %s".formatted(path, Reasons.of(e)), e);
        }
    }

    /** A path may lead into a partition, as it does when the shell has expanded a glob. Its keys are columns too. */
    private static String aboveKeys(String folder) {
        String root = folder;
        while (root.indexOf('=', root.lastIndexOf('/') + 2) > 0) {
            root = parent(root);
        }
        return root;
    }

    private static String parent(String location) {
        return location.substring(0, Math.max(0, location.lastIndexOf('/')));
    }

    private void keep(InputBytes bytes, List<PartitionFolders.Entry> keys, int outerKeys, boolean named) {
        if (bytes.size() > 0 && (bytes.splittable() || bytes.head(1).length > 0)) {
            files.add(InputFormats.recognize(bytes, keys, outerKeys, options, copies));
        } else if (named) {
            throw new QuernException(ErrorCode.BAD_INPUT_FILE, bytes.location() + " is empty");
        } else {
            notices.accept("Skipped %s, which is empty.".formatted(bytes.location()));
        }
    }

    /** The files of one path, each once. */
    private final class Walk {
        private final Folders folders;
        private final String root;
        private final int outerKeys;
        private final Set<String> seen = new HashSet<>();

        Walk(Folders folders, String root, String base) {
            this.folders = folders;
            this.root = root;
            this.outerKeys = PartitionFolders.of(root, base + "/").size();
        }

        void add(String location, boolean named) throws IOException {
            if (!seen.add(location)) {
                return;
            }
            Folders.Status status = folders.status(location);
            if (status == null) {
                throw new QuernException(ErrorCode.FILE_NOT_FOUND, "there is no file or folder " + location);
            } else if (status.folder()) {
                if (folders.list(location + "/metadata").stream().anyMatch(name -> name.endsWith(".metadata.json"))) {
                    throw new QuernException(
                            ErrorCode.NOT_SUPPORTED,
                            location
                                    + " is an Iceberg table, whose files may hold deleted rows too; query it with quern attach");
                }
                for (String name : DataFolders.dataAmong(folders.list(location), location)) {
                    add(location + "/" + name, false);
                }
            } else {
                boolean pipe = named && Locations.isLocal(location) && !Files.isRegularFile(Path.of(location));
                InputBytes bytes = pipe ? drain(location) : InputBytes.of(store, location, status.bytes());
                keep(bytes, PartitionFolders.of(root, location), outerKeys, named);
            }
        }

        private InputBytes drain(String pipe) throws IOException {
            if (copies == null) {
                throw new QuernException(
                        ErrorCode.NOT_SUPPORTED, pipe + " is a pipe and not a file, so only quern load can read it");
            }
            try (InputStream in = Files.newInputStream(Path.of(pipe))) {
                return copies.copy(in, pipe, store);
            }
        }
    }
}
