package dev.quern.iceberg;

import dev.quern.file.Folders;
import dev.quern.table.Reclaimed;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * Deletes what killed processes left: their scratch folders, and the files in a table that no snapshot names. Nothing
 * goes that is younger than {@link #MIN_AGE}, that a living writer may yet commit, or that is of no kind that Quern makes.
 */
final class Leftovers {
    static final Duration MIN_AGE = Duration.ofHours(1);

    private static final Pattern DROPPED = Pattern.compile("\\.dropped-(?:(\\d{13})-)?[0-9a-f-]{36}");
    private static final Pattern IN_TABLE =
            Pattern.compile(".+\\.(parquet|puffin|avro|sketches|sources|snapshots|pending)|\\.pruned-[0-9a-f-]+");

    private final Storage storage;
    private final Folders folders;
    private final Runnable checkpoint;

    Leftovers(Storage storage, Runnable checkpoint) {
        this.storage = storage;
        this.folders = storage.folders();
        this.checkpoint = checkpoint;
    }

    /** Where a table goes to be deleted. Its name has the time, since a rename leaves a folder's own as it was. */
    static String bin(Storage storage) {
        return storage.scratch("dropped-" + System.currentTimeMillis());
    }

    /**
     * The writers that are alive.
     *
     * @param cutoff no file from before this time is one of their drafts
     */
    private record Writers(Set<String> ids, long cutoff) {
        boolean mayOwn(String name, long modified) {
            return modified >= cutoff || ids.stream().anyMatch(name::contains);
        }
    }

    private Writers writers() throws IOException {
        Set<String> ids = new HashSet<>();
        long oldest = System.currentTimeMillis();
        for (Map.Entry<String, Folders.Status> entry :
                folders.entries(storage.root()).entrySet()) {
            String id = Scratch.idOf(entry.getKey());
            if (id != null && isLeased(storage.root() + "/" + entry.getKey())) {
                ids.add(id);
                oldest = Math.min(oldest, millis(entry.getValue()));
            }
        }
        return new Writers(ids, oldest - MIN_AGE.toMillis());
    }

    /** One that cannot be asked about is another user's, or has just gone. */
    private boolean isLeased(String scratch) {
        try {
            return storage.leases().lowest(scratch, 1) == 0;
        } catch (IOException e) {
            return true;
        }
    }

    /** Deletes the dead folders at the top of the warehouse, each after a sweep of its table. Most often just one listing. */
    Reclaimed clearScratch() throws IOException {
        Reclaimed total = Reclaimed.NOTHING;
        Map<String, Reclaimed> swept = new HashMap<>();
        for (String name : folders.list(storage.root())) {
            if (!isDead(name)) {
                continue;
            }
            checkpoint.run();
            Optional<String> table = Scratch.tableOf(name);
            if (table.isEmpty()
                    || !swept.computeIfAbsent(table.get(), this::sweepIfSound).heldBack()) {
                total = total.plus(delete(List.of(storage.root() + "/" + name), storage));
            }
        }
        return swept.values().stream().reduce(total, Reclaimed::plus);
    }

    private boolean isDead(String name) throws IOException {
        String location = storage.root() + "/" + name;
        long cutoff = System.currentTimeMillis() - MIN_AGE.toMillis();
        Matcher dropped = DROPPED.matcher(name);
        if (dropped.matches()) {
            return dropped.group(1) == null ? isOlder(location, cutoff) : Long.parseLong(dropped.group(1)) < cutoff;
        }
        return Scratch.idOf(name) != null
                && isOlder(location, cutoff)
                && !isLeased(location)
                && isOlder(location, writers().cutoff());
    }

    /** Whether it is there, and neither it nor anything in it has changed since. */
    private boolean isOlder(String location, long cutoff) throws IOException {
        Folders.Status status = folders.status(location);
        if (status == null || millis(status) >= cutoff) {
            return false;
        }
        for (String name : status.folder() ? folders.list(location) : List.<String>of()) {
            if (!isOlder(location + "/" + name, cutoff)) {
                return false;
            }
        }
        return true;
    }

    /** The trouble of one table must not fail a statement on another. */
    private Reclaimed sweepIfSound(String path) {
        try {
            return sweep(storage.root() + "/" + path);
        } catch (QuernException | IOException e) {
            checkpoint.run();
            LoggerFactory.getLogger(Leftovers.class).warn("Could not sweep {}: {}", path, e.getMessage());
            return Reclaimed.NOTHING;
        }
    }

    /**
     * Deletes the old files in a table's folder that none of its snapshots names. The order matters: a file that is listed
     * first, and whose writer is then not alive, is in the version that is read after that if it ever will be.
     */
    Reclaimed sweep(String table) throws IOException {
        Map<String, Folders.Status> listed = new HashMap<>();
        for (String folder : List.of(table + TableFileIO.DATA, table + TableFileIO.METADATA)) {
            folders.entries(folder).forEach((name, status) -> listed.put(folder + "/" + name, status));
        }
        Writers writers = writers();
        Set<String> unnamed = new HashSet<>();
        listed.forEach((location, status) -> {
            String name = TableFileIO.nameOf(location);
            if (IN_TABLE.matcher(name).matches()
                    && status.folder() == name.startsWith(".pruned-")
                    && !writers.mayOwn(name, millis(status))) {
                unnamed.add(location);
            }
        });
        VersionLog versions = new VersionLog(storage, table);
        Version current =
                unnamed.isEmpty() || !folders.exists(table + "/" + Storage.NAME_FILE) ? null : versions.current(null);
        if (current == null) {
            return Reclaimed.NOTHING;
        }
        long oldest = versions.withHistory(current, version -> {
            NamedFiles named = new NamedFiles(storage, table);
            named.add(version.metadata());
            SnapshotLog log = new SnapshotLog(storage, table, version.metadata());
            log.all().forEach(snapshot -> {
                checkpoint.run();
                named.add(snapshot, version.metadata());
            });
            unnamed.removeAll(named.locations());
            return log.oldest();
        });
        // A statement may still be reading a snapshot that has been forgotten.
        return !unnamed.isEmpty() && storage.leases().lowest(table, oldest) < oldest
                ? Reclaimed.HELD_BACK
                : delete(unnamed, storage);
    }

    /** Deletes files and folders, and counts the files. */
    static Reclaimed delete(Collection<String> locations, Storage storage) throws IOException {
        Reclaimed total = Reclaimed.NOTHING;
        for (String location : locations) {
            total = total.plus(measure(location, storage.folders()));
            storage.folders().deleteAll(location);
        }
        return total;
    }

    private static Reclaimed measure(String location, Folders folders) throws IOException {
        Folders.Status status = folders.status(location);
        if (status == null || !status.folder()) {
            return status == null ? Reclaimed.NOTHING : new Reclaimed(0, 1, status.bytes(), false);
        }
        Collection<Folders.Status> files = folders.filesBelow(location).values();
        return new Reclaimed(
                0, files.size(), files.stream().mapToLong(Folders.Status::bytes).sum(), false);
    }

    private static long millis(Folders.Status status) {
        return TimeUnit.NANOSECONDS.toMillis(status.modified());
    }
}
