package dev.quern.ingest;

import dev.quern.file.Folders;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LeaseRecoverable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** A drop folder on HDFS. */
final class HdfsDropFolder extends DropFolder {
    private final FileSystem files;

    HdfsDropFolder(String root, Folders folders, Configuration configuration) throws IOException {
        super(root, folders);
        this.files = new Path(root).getFileSystem(configuration);
    }

    @Override
    List<DropFile> list() throws IOException {
        List<DropFile> found = new ArrayList<>();
        list("", found);
        return found;
    }

    private void list(String prefix, List<DropFile> found) throws IOException {
        for (FileStatus entry : files.listStatus(path(prefix), path -> !isUnfinished(path.getName()))) {
            String name = prefix + entry.getPath().getName();
            try {
                if (entry.isDirectory()) {
                    list(name + "/", found);
                } else {
                    found.add(file(name, entry));
                }
            } catch (FileNotFoundException gone) {
                // It has been taken away since its parent was listed.
            } catch (AccessControlException e) {
                found.add(DropFile.unreadable(name, "permission denied"));
            }
        }
    }

    @Override
    @Nullable
    DropFile look(String name) throws IOException {
        try {
            return file(name, files.getFileStatus(path(name)));
        } catch (FileNotFoundException gone) {
            return null;
        }
    }

    private static DropFile file(String name, FileStatus status) {
        return new DropFile(
                name, status.getLen(), TimeUnit.MILLISECONDS.toNanos(status.getModificationTime()), 0, null);
    }

    @Override
    InputStream read(String name) throws IOException {
        return files.open(path(name));
    }

    /** An open file shows neither its length nor its last write. */
    @Override
    boolean isBeingWritten(DropFile file) throws IOException {
        return files instanceof LeaseRecoverable hdfs && !hdfs.isFileClosed(path(file.name()));
    }

    private Path path(String name) {
        return new Path(locationOf(name));
    }
}
