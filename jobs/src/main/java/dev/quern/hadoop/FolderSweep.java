package dev.quern.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Deletes the {@link TemporaryFolder}s of killed clients, once their leases have run out and YARN has no job of theirs. */
final class FolderSweep {
    private static final Pattern NAME = Pattern.compile(TemporaryFolder.PREFIX + "(\\d{1,9})s-.*");
    private static final Pattern STAGED_CHUNKS = Pattern.compile(".*/\\.write-[0-9a-f-]{36}[^/]*/chunks");
    private static final EnumSet<YarnApplicationState> ENDED =
            EnumSet.of(YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED);

    private final JobSettings settings;
    private final FileSystem files;

    FolderSweep(JobSettings settings, FileSystem files) {
        this.settings = settings;
        this.files = files;
    }

    /** Sweeps beside a folder that has just been made, whose time is the file system's own "now". */
    void beside(Path fresh) throws IOException {
        long now = files.getFileStatus(fresh).getModificationTime();
        for (FileStatus other : named(fresh.getParent())) {
            Matcher name = NAME.matcher(other.getPath().getName());
            if (name.matches()
                    && now - other.getModificationTime() > TimeUnit.SECONDS.toMillis(Long.parseLong(name.group(1)))) {
                TemporaryFolder.quietly("sweep", other.getPath(), () -> sweep(other.getPath()));
            }
        }
    }

    /** Hadoop would look at every file of the machine's temporary folder before it filtered them. */
    private FileStatus[] named(Path parent) throws IOException {
        if (settings.onYarn) {
            return files.listStatus(parent);
        }
        List<FileStatus> found = new ArrayList<>();
        try (var folders =
                Files.newDirectoryStream(java.nio.file.Path.of(parent.toUri()), TemporaryFolder.PREFIX + "*")) {
            for (java.nio.file.Path folder : folders) {
                try {
                    found.add(files.getFileStatus(
                            new Path(parent, folder.getFileName().toString())));
                } catch (FileNotFoundException ended) {
                    // Its client has just deleted it.
                }
            }
        }
        return found.toArray(FileStatus[]::new);
    }

    private void sweep(Path folder) throws IOException {
        if (settings.onYarn) {
            if (hasLiveJob(folder.getName())) {
                return;
            }
            deleteStagedChunks(new Path(folder, TemporaryFolder.WRITE_FILE));
        }
        files.delete(folder, true);
    }

    private boolean hasLiveJob(String tag) throws IOException {
        try (YarnClient yarn = YarnClient.createYarnClient()) {
            yarn.init(settings.configuration);
            yarn.start();
            return !yarn.getApplications(Set.of("MAPREDUCE"), EnumSet.complementOf(ENDED), Set.of(tag))
                    .isEmpty();
        } catch (YarnException e) {
            throw new IOException(e);
        }
    }

    /** A commit moves its chunks out first, so none of these belongs to a table. */
    private void deleteStagedChunks(Path note) throws IOException {
        if (!files.exists(note)) {
            return;
        }
        String location;
        try (InputStream in = files.open(note)) {
            location = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        if (STAGED_CHUNKS.matcher(location).matches()) {
            Path scratch = new Path(location).getParent();
            scratch.getFileSystem(settings.configuration).delete(scratch, true);
        }
    }
}
