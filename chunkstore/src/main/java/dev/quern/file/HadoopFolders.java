package dev.quern.file;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** Folders on HDFS, through {@link FileContext}, whose rename is atomic and says why it failed. */
final class HadoopFolders implements Folders {
    private final FileContext files;

    private HadoopFolders(FileContext files) {
        this.files = files;
    }

    /** FileContext takes no {@code hdfs:///path}, which leaves the NameNode to the configuration. */
    private static Path path(String location) {
        return Path.getPathWithoutSchemeAndAuthority(new Path(location));
    }

    static Folders connect(String location, Configuration configuration) {
        try {
            Path path = new Path(location);
            return new HadoopFolders(
                    FileContext.getFileContext(path.getFileSystem(configuration).getUri(), configuration));
        } catch (IOException | IllegalArgumentException e) {
            throw new QuernException(ErrorCode.IO_ERROR, "cannot reach %s: %s".formatted(location, Reasons.of(e)), e);
        }
    }

    @Override
    public @Nullable Status status(String location) throws IOException {
        try {
            return statusOf(files.getFileStatus(path(location)));
        } catch (FileNotFoundException e) {
            return null;
        } catch (AccessControlException | ParentNotDirectoryException e) {
            // The NameNode answers a path that leads through a file as it does one that is forbidden.
            Path parent = path(location).getParent();
            if (parent != null) {
                Status above = status(parent.toString());
                if (above == null || !above.folder()) {
                    return null;
                }
            }
            throw e;
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return new ArrayList<>(entries(folder).keySet());
    }

    @Override
    public Map<String, Status> entries(String folder) throws IOException {
        Map<String, Status> found = new LinkedHashMap<>();
        try {
            RemoteIterator<FileStatus> entries = files.listStatus(path(folder));
            while (entries.hasNext()) {
                FileStatus file = entries.next();
                found.put(file.getPath().getName(), statusOf(file));
            }
        } catch (FileNotFoundException e) {
            return Map.of();
        }
        return found;
    }

    private static Status statusOf(FileStatus file) {
        Long identity = file instanceof HdfsFileStatus hdfs ? hdfs.getFileId() : null;
        return new Status(
                file.isDirectory(), file.getLen(), TimeUnit.MILLISECONDS.toNanos(file.getModificationTime()), identity);
    }

    @Override
    public boolean replicates() {
        return true;
    }

    @Override
    public void replicas(String folder, BiConsumer<String, Replicas> found) throws IOException {
        try {
            RemoteIterator<LocatedFileStatus> entries = files.listLocatedStatus(path(folder));
            while (entries.hasNext()) {
                LocatedFileStatus file = entries.next();
                if (file.isFile()) {
                    found.accept(
                            folder + "/" + file.getPath().getName(), new Replicas(file.getReplication(), hosts(file)));
                }
            }
        } catch (FileNotFoundException gone) {
            // Then it holds no files.
        }
    }

    /** The NameNode names corrupt replicas only if there are no others. */
    private static List<String> hosts(LocatedFileStatus file) throws IOException {
        BlockLocation[] blocks = file.getBlockLocations();
        return blocks.length == 0 || blocks[0].isCorrupt()
                ? List.of()
                : Stream.of(blocks[0].getHosts()).distinct().sorted().toList();
    }

    @Override
    public void replicate(String file, int count) throws IOException {
        try {
            files.setReplication(path(file), (short) count);
        } catch (FileNotFoundException gone) {
            // A write that failed has taken it back.
        }
    }

    @Override
    public void create(String folder) throws IOException {
        try {
            files.mkdir(path(folder), null, false);
        } catch (FileNotFoundException e) {
            throw new NoSuchFileException(folder);
        }
    }

    @Override
    public void createPrivate(String folder) throws IOException {
        create(folder);
        // This also masks any ACL that it has inherited.
        files.setPermission(path(folder), new FsPermission("700"));
    }

    @Override
    public void makePrivate(String file, String folder) throws IOException {
        files.setPermission(path(file), new FsPermission("600"));
        String owner = files.getFileStatus(path(folder)).getOwner();
        if (!files.getFileStatus(path(file)).getOwner().equals(owner)) {
            files.setOwner(path(file), owner, null);
        }
    }

    @Override
    public void createAll(String folder) throws IOException {
        files.mkdir(path(folder), null, true);
    }

    @Override
    public void move(String from, String to) throws IOException {
        rename(from, to, Rename.OVERWRITE);
    }

    @Override
    public void publish(String from, String to) throws IOException {
        Status source = status(from);
        Status target = source != null && source.folder() ? status(to) : null;
        if (target != null && target.folder()) {
            delete(to);
        }
        try {
            rename(from, to, Rename.NONE);
        } catch (NoSuchFileException | FileAlreadyExistsException | AccessControlException e) {
            throw e;
        } catch (IOException e) {
            // The NameNode has no exception of its own for a file that meets a folder, or the reverse.
            Status rival = e instanceof RemoteException ? statusIfKnown(to) : null;
            if (source != null && rival != null && rival.folder() != source.folder()) {
                throw new FileAlreadyExistsException(to);
            }
            // The NameNode may have renamed it before the answer was lost.
            throw new UnknownOutcome(e);
        }
    }

    private @Nullable Status statusIfKnown(String location) {
        try {
            return status(location);
        } catch (IOException unreachable) {
            return null;
        }
    }

    private void rename(String from, String to, Rename option) throws IOException {
        try {
            files.rename(path(from), path(to), option);
        } catch (FileNotFoundException e) {
            throw new NoSuchFileException(from, to, e.getMessage());
        } catch (org.apache.hadoop.fs.FileAlreadyExistsException e) {
            throw new FileAlreadyExistsException(to);
        }
    }

    @Override
    public void sync(String folder) {
        // The NameNode syncs its edit log before it answers.
    }

    @Override
    public boolean delete(String location) throws IOException {
        try {
            files.delete(path(location), false);
            return true;
        } catch (PathIsNotEmptyDirectoryException e) {
            return false;
        } catch (RemoteException e) {
            if (e.unwrapRemoteException() instanceof PathIsNotEmptyDirectoryException) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void deleteAll(String folder) throws IOException {
        files.delete(path(folder), true);
    }
}
