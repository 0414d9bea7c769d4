package dev.quern.iceberg;

import dev.quern.file.DiskWork;
import dev.quern.file.Folders;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The numbered metadata files of one table, named as Iceberg's Hadoop tables name them. A commit is the creation of the
 * next file, which only one process can win. No locks are held, so a process may die or stall at any point.
 *
 * <p>A writer first puts its file in the folder under a pending name, then checks that its base is still current, and
 * then publishes it. That order makes a stalled writer fail instead of taking a number twice: dropping the table takes
 * the pending file away with the folder, and pruning deletes pending files before it frees their numbers.
 */
final class VersionLog {
    /** How many earlier versions stay. Snapshots outlive them, in the {@link SnapshotLog} of each version. */
    static final int KEPT_VERSIONS = 16;

    private static final Pattern PENDING = Pattern.compile("\\.v(\\d{1,9})-.*\\.pending");

    /** Ends the name, in the scratch folder, of the hint that goes with a pending file. */
    private static final String HINT = ".hint";

    private final Storage storage;
    private final Folders folders;
    private final String table;
    private final String folder;
    private final NumberedFiles versions;

    VersionLog(Storage storage, String table) {
        this.storage = storage;
        this.folders = storage.folders();
        this.table = table;
        this.folder = table + TableFileIO.METADATA;
        this.versions = new NumberedFiles(folders, folder, ".metadata.json");
    }

    boolean isCurrent(Version version) throws IOException {
        return versions.isNewest(version.number(), version.status());
    }

    /** The newest version, or null if there is none. The search starts from one that was current once, if given. */
    @Nullable
    Version current(@Nullable Version known) throws IOException {
        if (known != null && isCurrent(known)) {
            return known;
        }
        int number = known == null ? 0 : known.number();
        String hint = known == null ? storage.read(hintFile()) : null;
        while (true) {
            if (number == 0 || !folders.exists(versions.file(number))) {
                List<Integer> numbers = versions.numbers();
                if (numbers.isEmpty()) {
                    return null;
                }
                number = numbers.get(numbers.size() - 1);
            }
            while (folders.exists(versions.file(number + 1))) {
                number++;
            }
            Folders.Status status = folders.status(versions.file(number));
            String json = storage.read(versions.file(number));
            if (status != null && json != null && status.equals(folders.status(versions.file(number)))) {
                checkHint(hint, number);
                return Version.parse(number, status, versions.file(number), json);
            }
        }
    }

    /** The hint follows its version, so one that was ahead, and still is, shows that a commit has been lost. */
    private void checkHint(@Nullable String hint, int newest) throws IOException {
        if (hint != null
                && hint.matches("\\d{1,9}")
                && Integer.parseInt(hint) > newest
                && hint.equals(storage.read(hintFile()))
                && !folders.exists(versions.file(Integer.parseInt(hint)))) {
            throw new QuernException(
                    ErrorCode.DAMAGED_DATA,
                    "%s is missing; restore it from a copy, or delete %s to go on from the commit before"
                            .formatted(versions.file(Integer.parseInt(hint)), hintFile()));
        }
    }

    /** Work on a version that reads its older snapshots. */
    interface HistoryWork<T> {
        T run(Version version) throws IOException;
    }

    /** Does the work again, on the latest version, if it misses a file that another process may have merged or reclaimed. */
    <T> T withHistory(Version first, HistoryWork<T> work) throws IOException {
        Version version = first;
        while (true) {
            try {
                return work.run(version);
            } catch (QuernException | UncheckedIOException e) {
                Version latest = current(version);
                boolean missed = !(e instanceof QuernException failure)
                        || failure.code() == ErrorCode.DAMAGED_DATA
                        || failure.code() == ErrorCode.IO_ERROR;
                if (!missed || latest == null || !hasMovedHistory(version.metadata(), latest.metadata())) {
                    throw e;
                }
                version = latest;
            }
        }
    }

    private boolean hasMovedHistory(TableMetadata before, TableMetadata now) {
        return before.uuid().equals(now.uuid())
                && (!SnapshotLog.files(now).containsAll(SnapshotLog.files(before))
                        || new SnapshotLog(storage, table, now).oldest()
                                != new SnapshotLog(storage, table, before).oldest());
    }

    /** Writes the first version, in a folder that nobody else can see yet. */
    void start(Draft draft) throws IOException {
        List<DiskWork> writes = writes(draft.io().drafted(), folder);
        writes.add(() -> storage.write(versions.file(1), Version.text(draft.current())));
        writes.add(() -> storage.write(hintFile(), "1"));
        DiskWork.together(writes);
        folders.sync(folder);
    }

    /** As the other, for a version that names no new chunk or manifest. */
    boolean publish(Version base, TableMetadata changed, String scratch) throws IOException {
        return publish(base, new Draft(changed, new TableFileIO(storage.chunks().io(), table)), List.of(), scratch)
                != null;
    }

    /**
     * Makes the draft the version after {@code base}, with its files and the new chunks, which lie in the table already,
     * durable first. Returns it, or null, with nothing changed, if the base is no longer current. Older snapshots are archived
     * on the way, and the files that the outcome has no use for are deleted, but for the chunks.
     */
    @Nullable
    Version publish(Version base, Draft draft, List<String> chunks, String scratch) throws IOException {
        Map<String, byte[]> drafted = draft.io().drafted();
        Set<String> used = new HashSet<>(SnapshotLog.files(base.metadata()));
        Set<String> unused = new HashSet<>(SnapshotLog.files(draft.current()));
        unused.addAll(used);
        unused.addAll(drafted.keySet());
        try {
            TableMetadata metadata = new SnapshotLog(storage, table, draft.current()).trimmed(scratch);
            Set<String> named = new HashSet<>(SnapshotLog.files(metadata));
            named.addAll(drafted.keySet());
            unused.addAll(named);
            List<String> needed = new ArrayList<>(chunks);
            for (String file : named) {
                if (!used.contains(file)) {
                    needed.add(folder + "/" + file);
                }
            }
            int number = base.number() + 1;
            String name = "/.v" + number + "-" + UUID.randomUUID() + ".pending";
            List<DiskWork> writes = writes(drafted, scratch);
            writes.add(() -> storage.write(scratch + name, Version.text(metadata)));
            writes.add(() -> storage.write(scratch + name + HINT, Integer.toString(number)));
            if (!chunks.isEmpty()) {
                writes.add(() -> folders.sync(table + TableFileIO.DATA));
            }
            DiskWork.together(writes);
            for (String file : drafted.keySet()) {
                folders.move(scratch + "/" + file, folder + "/" + file);
            }
            // Publishing keeps the status, and afterwards the name could be that of another table's file.
            Folders.Status status = folders.status(scratch + name);
            Version next = status == null ? null : Version.of(number, status, versions.file(number), metadata);
            if (next == null || !publishFile(base, name, needed, scratch)) {
                return null;
            }
            used = named;
            return next;
        } catch (Folders.UnknownOutcome | Error e) {
            unused.clear();
            throw e;
        } finally {
            unused.removeAll(used);
            unused.forEach(file -> storage.discard(folder + "/" + file));
        }
    }

    private List<DiskWork> writes(Map<String, byte[]> files, String into) {
        List<DiskWork> writes = new ArrayList<>();
        files.forEach((name, bytes) -> writes.add(() -> storage.write(into + "/" + name, bytes)));
        return writes;
    }

    private boolean publishFile(Version base, String name, List<String> needed, String scratch) throws IOException {
        int number = base.number() + 1;
        try {
            folders.move(scratch + name, folder + name);
            folders.sync(folder);
            if (isCurrent(base)) {
                checkPresent(needed);
                folders.publish(folder + name, versions.file(number));
                tidy(number, scratch + name + HINT);
                return true;
            }
        } catch (FileAlreadyExistsException | NoSuchFileException lost) {
            // Another process committed, or dropped the table.
        } catch (Folders.UnknownOutcome e) {
            throw e;
        } catch (IOException e) {
            storage.discard(folder + name);
            throw e;
        }
        storage.discard(folder + name);
        return false;
    }

    /** Only now, since a sweep that deletes these files later takes the pending file too. */
    private void checkPresent(List<String> files) throws IOException {
        try {
            storage.checkPresent(files);
        } catch (NoSuchFileException gone) {
            throw new IOException(gone.getFile() + " is missing", gone);
        }
    }

    /** The commit stands whatever happens here. */
    private void tidy(int number, String hint) {
        try {
            Folders.Status status = folders.status(versions.file(number));

            if (!folders.exists(versions.file(number + 1))) {
                folders.move(hint, hintFile());
            }
            if (status != null && number % KEPT_VERSIONS == 0) {
                prune(number, status);
            }
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(VersionLog.class).warn("Could not tidy {} after a commit", folder, e);
        }
    }

    private void prune(int newest, Folders.Status status) throws IOException {
        // Files are moved into a bin, not deleted, which fails if another table takes this one's place meanwhile.
        String bin = folder + "/.pruned-" + UUID.randomUUID();
        folders.create(bin);
        try {
            List<String> names = folders.list(folder);
            if (!status.equals(folders.status(versions.file(newest)))) {
                return;
            }
            for (String name : names) {
                Matcher pending = PENDING.matcher(name);
                if (pending.matches() && Integer.parseInt(pending.group(1)) <= newest) {
                    folders.delete(folder + "/" + name);
                }
            }
            for (int number : versions.numbersAmong(names)) {
                if (number < newest - KEPT_VERSIONS) {
                    folders.move(versions.file(number), bin + "/" + number);
                }
            }
        } catch (NoSuchFileException overtaken) {
            // Another process is pruning, or has dropped the table.
        } finally {
            folders.deleteAll(bin);
        }
    }

    private String hintFile() {
        return folder + "/version-hint.text";
    }
}
