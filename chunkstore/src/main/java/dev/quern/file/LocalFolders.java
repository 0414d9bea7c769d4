package dev.quern.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Folders on a POSIX file system, which must have hard links. */
final class LocalFolders implements Folders {
    @Override
    public @Nullable Status status(String location) throws IOException {
        Path path = Path.of(location);
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            long modified = file.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            return new Status(file.isDirectory(), file.size(), modified, file.fileKey());
        } catch (NoSuchFileException e) {
            return null;
        } catch (FileSystemException e) {
            // Java has no exception of its own for a path that leads through a file.
            Status above = status(parent(path).toString());
            if (above == null || !above.folder()) {
                return null;
            }
            throw e;
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(folder))) {
            for (Path entry : entries) {
                names.add(entry.getFileName().toString());
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            return List.of();
        }
        return names;
    }

    @Override
    public boolean replicates() {
        return false;
    }

    @Override
    public void replicas(String folder, BiConsumer<String, Replicas> files) throws IOException {
        list(folder).forEach(name -> files.accept(folder + "/" + name, Replicas.LOCAL));
    }

    @Override
    public void replicate(String file, int count) {
        // A local disk keeps one copy.
    }

    @Override
    public void create(String folder) throws IOException {
        Path path = Path.of(folder);
        try {
            Files.createDirectory(path);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(path)) {
                throw new NotDirectoryException(folder);
            }
            return;
        }
        sync(parent(path).toString());
    }

    @Override
    public void createTransient(String folder) throws IOException {
        Files.createDirectory(Path.of(folder));
    }

    @Override
    public void createPrivate(String folder) throws IOException {
        create(folder);
        Files.setPosixFilePermissions(Path.of(folder), PosixFilePermissions.fromString("rwx------"));
    }

    @Override
    public void makePrivate(String file, String folder) throws IOException {
        Files.setPosixFilePermissions(Path.of(file), PosixFilePermissions.fromString("rw-------"));
        UserPrincipal owner = Files.getOwner(Path.of(folder));
        FileOwnerAttributeView made =
                Files.getFileAttributeView(Path.of(file), FileOwnerAttributeView.class, LinkOption.NOFOLLOW_LINKS);
        if (!made.getOwner().equals(owner)) {
            made.setOwner(owner);
        }
    }

    @Override
    public void createAll(String folder) throws IOException {
        DurableFileIO.createFolders(Path.of(folder));
    }

    @Override
    public void move(String from, String to) throws IOException {
        Files.move(Path.of(from), Path.of(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void publish(String from, String to) throws IOException {
        Path source = Path.of(from);
        Path target = Path.of(to);
        boolean folder = Files.isDirectory(source);
        if (folder) {
            renameFolder(from, to);
        } else {
            // A rename would replace the target, and a link never does.
            Files.createLink(target, source);
        }
        try {
            sync(parent(target).toString());
            if (!folder) {
                Files.deleteIfExists(source);
            }
        } catch (IOException e) {
            throw new UnknownOutcome(e);
        }
    }

    private void renameFolder(String from, String to) throws IOException {
        try {
            move(from, to);
        } catch (FileSystemException e) {
            if (exists(to)) {
                throw new FileAlreadyExistsException(to);
            }
            throw e;
        }
    }

    @Override
    public void sync(String folder) throws IOException {
        DurableFileIO.syncFolder(Path.of(folder));
    }

    @Override
    public boolean delete(String location) throws IOException {
        try {
            Files.deleteIfExists(Path.of(location));
            return true;
        } catch (DirectoryNotEmptyException e) {
            return false;
        }
    }

    @Override
    public void deleteAll(String folder) throws IOException {
        if (Files.isDirectory(Path.of(folder), LinkOption.NOFOLLOW_LINKS)) {
            for (String name : list(folder)) {
                deleteAll(folder + "/" + name);
            }
        }
        Files.deleteIfExists(Path.of(folder));
    }

    private static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }
}
