package dev.quern.ingest;

import static java.util.Objects.requireNonNull;

import dev.quern.file.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A drop folder on a POSIX file system. Links are followed. */
final class LocalDropFolder extends DropFolder {
    private final Path folder;

    LocalDropFolder(String root, Folders folders) {
        super(root, folders);
        this.folder = Path.of(root);
    }

    @Override
    List<DropFile> list() throws IOException {
        Walk walk = new Walk();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
        return walk.files;
    }

    @Override
    @Nullable
    DropFile look(String name) throws IOException {
        try {
            Map<String, Object> file = Files.readAttributes(folder.resolve(name), "unix:size,lastModifiedTime,ctime");
            return new DropFile(
                    name,
                    (Long) requireNonNull(file.get("size")),
                    nanos(file.get("lastModifiedTime")),
                    nanos(file.get("ctime")),
                    null);
        } catch (NoSuchFileException gone) {
            return null;
        }
    }

    private static long nanos(@Nullable Object time) {
        return ((FileTime) requireNonNull(time)).to(TimeUnit.NANOSECONDS);
    }

    @Override
    InputStream read(String name) throws IOException {
        return Files.newInputStream(folder.resolve(name));
    }

    @Override
    boolean isBeingWritten(DropFile file) {
        return false;
    }

    private final class Walk extends SimpleFileVisitor<Path> {
        final List<DropFile> files = new ArrayList<>();

        @Override
        public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return isSkipped(path) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException {
            if (isSkipped(path)) {
                return FileVisitResult.CONTINUE;
            }
            String name = folder.relativize(path).toString();
            try {
                DropFile file = attributes.isRegularFile()
                        ? look(name)
                        : DropFile.unreadable(name, "it is a pipe, a device or a broken link");
                if (file != null) {
                    files.add(file);
                } else if (Files.exists(path)) {
                    files.add(DropFile.unreadable(name, "its name is not valid in this locale; rename it"));
                }
                return FileVisitResult.CONTINUE;
            } catch (IOException e) {
                return visitFileFailed(path, e);
            }
        }

        @Override
        public FileVisitResult visitFileFailed(Path path, IOException failure) throws IOException {
            if (path.equals(folder)) {
                throw failure;
            } else if (!isSkipped(path) && !(failure instanceof NoSuchFileException)) {
                files.add(DropFile.unreadable(folder.relativize(path).toString(), reason(failure)));
            }
            return FileVisitResult.CONTINUE;
        }

        private boolean isSkipped(Path path) {
            return !path.equals(folder) && isUnfinished(String.valueOf(path.getFileName()));
        }
    }
}
