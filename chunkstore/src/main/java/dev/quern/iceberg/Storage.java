package dev.quern.iceberg;

import static java.util.Objects.requireNonNull;

import dev.quern.file.Folders;
import dev.quern.file.Leases;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The file system under a warehouse, and the small files in it. */
record Storage(String root, Folders folders, ChunkStore chunks) {
    /** Holds the spelling of a schema's or table's name, and marks its folder as one that Quern made. */
    static final String NAME_FILE = "quern.name";

    /** Work on files whose failure the user should hear of. */
    interface Action<T> {
        T run() throws IOException;
    }

    /** Runs the action, and words its failure as "cannot {@code what}". */
    static <T> T attempt(String what, Action<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw failure(what, e);
        } catch (UncheckedIOException e) {
            throw failure(what, requireNonNull(e.getCause()));
        }
    }

    static QuernException failure(String what, IOException e) {
        if (e instanceof Folders.UnknownOutcome) {
            return new QuernException(
                    ErrorCode.COMMIT_UNKNOWN,
                    "the attempt to %s may or may not have succeeded (%s); look before trying again"
                            .formatted(what, e.getMessage()),
                    e);
        }
        String reason =
                e instanceof NotDirectoryException || e instanceof FileAlreadyExistsException ? " is not a folder" : "";
        return new QuernException(ErrorCode.IO_ERROR, "cannot %s: %s%s".formatted(what, Reasons.of(e), reason), e);
    }

    String schemaLocation(String schema) {
        return root + "/" + FolderNames.require(schema);
    }

    /** Of a table, an attachment or a view. */
    String location(TableName name) {
        return schemaLocation(name.schema()) + "/" + FolderNames.require(name.table());
    }

    /** The same, or null if nothing can have the name. */
    @Nullable
    String findLocation(TableName name) {
        String schemaFolder = FolderNames.find(name.schema());
        String folder = FolderNames.find(name.table());
        return schemaFolder == null || folder == null ? null : root + "/" + schemaFolder + "/" + folder;
    }

    /** The default schema has no folder until something is put in it. */
    void prepareSchemaOf(TableName name) throws IOException {
        if (Names.same(name.schema(), TableName.DEFAULT_SCHEMA)) {
            folders.create(root + "/" + TableName.DEFAULT_SCHEMA);
        }
    }

    static String inTheWay(String what, String location) {
        return "cannot create %s: Quern did not make %s, which is in the way; move it or choose another name"
                .formatted(what, location);
    }

    Leases leases() {
        return Leases.at(root, folders);
    }

    /** A location that nobody else uses or lists, from which a rename reaches every schema and table. */
    String scratch(String purpose) {
        return root + "/." + purpose + "-" + UUID.randomUUID();
    }

    /** Deletes a file or folder that nothing names. What cannot be deleted is only wasted space, and must not hide the real outcome. */
    void discard(String scratch) {
        try {
            folders.deleteAll(scratch);
        } catch (IOException e) {
            LoggerFactory.getLogger(Storage.class).warn("Could not delete {}", scratch, e);
        }
    }

    /** The name of the schema or table in a folder, or null if Quern did not make it. */
    @Nullable
    String nameIn(String parent, String folder) throws IOException {
        String name = read(parent + "/" + folder + "/" + NAME_FILE);
        return name != null && folder.equals(FolderNames.find(name)) ? name : null;
    }

    /** The names of the schemas or tables in a folder. */
    List<String> namesUnder(String parent) throws IOException {
        return namesUnder(parent, folder -> nameIn(parent, folder));
    }

    /** Gives the name that an entry of a folder stands for, or null to leave it out. */
    interface Naming {
        @Nullable
        String of(String entry) throws IOException;
    }

    List<String> namesUnder(String parent, Naming naming) throws IOException {
        List<String> names = new ArrayList<>();
        for (String folder : folders.list(parent)) {
            String name = folder.matches("[a-z0-9_~-]+") ? naming.of(folder) : null;
            if (name != null) {
                names.add(name);
            }
        }
        names.sort(Comparator.comparing(Names::fold));
        return names;
    }

    /** Fails if a file that a commit is about to name has been deleted, as by a sweep while its process was stopped. */
    void checkPresent(Collection<String> files) throws IOException {
        for (String file : files) {
            if (!folders.exists(file)) {
                throw new NoSuchFileException(file);
            }
        }
    }

    /** Null if there is no such file. */
    @Nullable
    String read(String location) throws IOException {
        byte[] bytes = readBytes(location);
        return bytes == null ? null : new String(bytes, StandardCharsets.UTF_8);
    }

    byte @Nullable [] readBytes(String location) throws IOException {
        if (!folders.exists(location)) {
            return null;
        }
        try (InputStream in = chunks.io().newInputFile(location).newStream()) {
            return in.readAllBytes();
        } catch (IOException | RuntimeException e) {
            if (folders.exists(location)) {
                throw e;
            }
            return null;
        }
    }

    /** Writes a new file, durably. */
    void write(String location, String text) throws IOException {
        write(location, text.getBytes(StandardCharsets.UTF_8));
    }

    void write(String location, byte[] bytes) throws IOException {
        try (OutputStream out = chunks.io().newOutputFile(location).create()) {
            out.write(bytes);
        }
    }

    /** Runs a library over a file, and takes any failure but that of the network for damage. */
    static <T> T reading(String location, Action<T> action) {
        try {
            return action.run();
        } catch (QuernException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof SocketException || cause instanceof InterruptedIOException) {
                    throw failure("read " + location, (IOException) cause);
                }
            }
            throw Version.damaged(location, e);
        }
    }
}
