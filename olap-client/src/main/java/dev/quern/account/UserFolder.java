package dev.quern.account;

import static java.util.Objects.requireNonNull;

import dev.quern.file.DurableFileIO;
import dev.quern.file.Locations;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.BooleanSupplier;

/** Where Quern keeps what it learns while it runs: on the local disk, apart from any warehouse, for one user alone. */
public final class UserFolder {
    private UserFolder() {}

    /** {@code QUERN_STATE_DIR}, or else {@code ~/.quern/state}. It may not exist, and may be impossible to make. */
    public static Path path() {
        String chosen = System.getenv("QUERN_STATE_DIR");
        return chosen == null || chosen.isEmpty() ? Path.of(Locations.home(), ".quern", "state") : Path.of(chosen);
    }

    /** Makes a folder that only its owner can enter, unless it exists. Missing parents are made as usual. */
    public static void create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(requireNonNull(folder.toAbsolutePath().getParent()));
            Files.createDirectories(folder, permissions("rwx------"));
        }
    }

    /**
     * Replaces a file, in one durable step, with one that only its owner can read.
     *
     * @param wanted asked once the text is on the disk; if it says no, the file is left as it was and false is returned
     */
    public static boolean writeSecret(Path file, String text, BooleanSupplier wanted) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        create(folder);
        Path pending = Files.createTempFile(folder, ".", ".pending", permissions("rw-------"));
        try {
            Files.writeString(pending, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (!wanted.getAsBoolean()) {
                return false;
            }
            Files.move(pending, file, StandardCopyOption.ATOMIC_MOVE);
            DurableFileIO.syncFolder(folder);
            return true;
        } finally {
            Files.deleteIfExists(pending);
        }
    }

    /** For a new file, from a mode such as {@code rw-------}. */
    static FileAttribute<?>[] permissions(String mode) {
        return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
