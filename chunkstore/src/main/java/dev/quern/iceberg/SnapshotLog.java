package dev.quern.iceberg;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/**
 * The snapshots that one version keeps, in the order of their sequence numbers. The last few dozen are in its metadata
 * file, and the rest in {@link ArchiveFile}s, so that a commit costs the same however long the history is.
 *
 * <p>A new file swallows those before it that are no larger, up to a limit. So there are few files, and a snapshot is
 * copied only a few times.
 */
final class SnapshotLog {
    /** The metadata file holds up to twice as many. */
    static final int RECENT = 24;

    private static final int MAX_FILE_SNAPSHOTS = 64 * RECENT;
    private static final String PROPERTY = "quern.history";

    private final Storage storage;
    private final String folder;
    private final TableMetadata metadata;
    private final List<ArchiveFile> archive;
    private final List<Snapshot> recent;

    SnapshotLog(Storage storage, String table, TableMetadata metadata) {
        this.storage = storage;
        this.folder = table + TableFileIO.METADATA;
        this.metadata = metadata;
        this.archive = archive(metadata);
        this.recent = metadata.snapshots().stream()
                .sorted(Comparator.comparingLong(Snapshot::sequenceNumber))
                .toList();
    }

    private static List<ArchiveFile> archive(TableMetadata metadata) {
        String listed = metadata.property(PROPERTY, "");
        try {
            return listed.isEmpty()
                    ? List.of()
                    : Stream.of(listed.split(",", -1)).map(ArchiveFile::parse).toList();
        } catch (RuntimeException e) {
            throw Version.damaged(String.valueOf(metadata.metadataFileLocation()), e);
        }
    }

    /** The names of a version's archive files. */
    static Set<String> files(TableMetadata metadata) {
        return archive(metadata).stream().map(ArchiveFile::name).collect(Collectors.toSet());
    }

    /** The sequence number of the oldest snapshot, or 0 if there is none. */
    long oldest() {
        return !archive.isEmpty()
                ? archive.get(0).first()
                : recent.isEmpty() ? 0 : recent.get(0).sequenceNumber();
    }

    /** When the oldest was replaced, in milliseconds, or never. */
    long oldestReplaced() {
        return !archive.isEmpty()
                ? archive.get(0).replaced()
                : recent.size() < 2 ? Long.MAX_VALUE : recent.get(1).timestampMillis();
    }

    /** The sequence number from which all must stay: the current one's, unless another engine has tagged an older. */
    long firstReferenced() {
        return metadata.refs().values().stream()
                .mapToLong(ref -> metadata.snapshot(ref.snapshotId()).sequenceNumber())
                .min()
                .orElse(0);
    }

    /** Oldest first. Each file is read when the stream reaches it. */
    Stream<Snapshot> all() {
        return Stream.concat(archive.stream().flatMap(file -> read(file).stream()), recent.stream());
    }

    /** The newest that passes the test. Only the files that {@code mayHold} one are read. */
    private Optional<Snapshot> newest(Predicate<Snapshot> test, Predicate<ArchiveFile> mayHold) {
        Optional<Snapshot> found = recent.stream().filter(test).reduce((older, newer) -> newer);
        for (int i = archive.size() - 1; found.isEmpty() && i >= 0; i--) {
            if (mayHold.test(archive.get(i))) {
                found = read(archive.get(i)).stream().filter(test).reduce((older, newer) -> newer);
            }
        }
        return found;
    }

    /** The newest up to a sequence number that passes the test. */
    Optional<Snapshot> newest(long last, Predicate<Snapshot> test) {
        return newest(
                snapshot -> snapshot.sequenceNumber() <= last && test.test(snapshot), file -> file.first() <= last);
    }

    Optional<Snapshot> withSequenceNumber(long number) {
        return newest(number, any -> true).filter(snapshot -> snapshot.sequenceNumber() == number);
    }

    /** The one that was current at a time, of those up to a sequence number. */
    Optional<Snapshot> at(long millis, long last) {
        return newest(
                snapshot -> snapshot.timestampMillis() <= millis && snapshot.sequenceNumber() <= last,
                file -> file.committed() <= millis);
    }

    /** The {@link SnapshotState#restarts} after a sequence number. */
    List<Snapshot> restartsAfter(long number) {
        return Stream.concat(
                        archive.stream().flatMap(file -> file.restarts().stream()),
                        SnapshotState.restarts(recent).stream())
                .filter(restart -> restart > number)
                .flatMap(restart -> withSequenceNumber(restart).stream())
                .toList();
    }

    /** The sequence number that follows the first damaged file, if all of that was replaced by a time; else 0. */
    long afterDamage(long millis) {
        for (int i = 0; i < archive.size(); i++) {
            boolean last = i + 1 == archive.size();
            if ((last ? recent.get(0).timestampMillis() : archive.get(i + 1).committed()) > millis) {
                break;
            } else if (readIfSound(archive.get(i)).isEmpty()) {
                return last
                        ? recent.get(0).sequenceNumber()
                        : archive.get(i + 1).first();
            }
        }
        return 0;
    }

    private List<Snapshot> readIfSound(ArchiveFile file) {
        try {
            return read(file);
        } catch (QuernException e) {
            if (e.code() != ErrorCode.DAMAGED_DATA) {
                throw e;
            }
            return List.of();
        }
    }

    /** The metadata, with its older snapshots moved to a new file in the table's folder if it has too many. */
    TableMetadata trimmed(String scratch) throws IOException {
        int moved = recent.size() - RECENT;
        if (moved < RECENT || recent.get(moved).sequenceNumber() > firstReferenced()) {
            return metadata;
        }
        List<ArchiveFile> files = new ArrayList<>(archive);
        List<Snapshot> run = new ArrayList<>(recent.subList(0, moved + 1));
        while (!files.isEmpty()) {
            ArchiveFile last = files.get(files.size() - 1);
            if (last.count() >= run.size() || last.count() + run.size() - 1 > MAX_FILE_SNAPSHOTS) {
                break;
            }
            if (!run.addAll(0, readIfSound(last))) {
                // Either another commit has swallowed it and this one will lose, or the loss of history must stop no
                // write.
                break;
            }
            files.remove(files.size() - 1);
        }
        files.add(write(run, scratch));
        return with(files, recent.subList(0, moved));
    }

    /** The metadata without the snapshots before one that it has. It may name a new file in the table's folder. */
    TableMetadata from(long number, String scratch) throws IOException {
        List<ArchiveFile> files = new ArrayList<>();
        for (int i = 0; i < archive.size(); i++) {
            ArchiveFile file = archive.get(i);
            long next = i + 1 < archive.size()
                    ? archive.get(i + 1).first()
                    : recent.get(0).sequenceNumber();
            if (file.first() >= number) {
                files.add(file);
            } else if (next > number) {
                List<Snapshot> rest = new ArrayList<>(read(file));
                rest.removeIf(snapshot -> snapshot.sequenceNumber() < number);
                rest.add(withSequenceNumber(next).orElseThrow());
                files.add(write(rest, scratch));
            }
        }
        return with(
                files,
                recent.stream()
                        .filter(snapshot -> snapshot.sequenceNumber() < number)
                        .toList());
    }

    private TableMetadata with(List<ArchiveFile> files, List<Snapshot> removed) {
        TableMetadata.Builder next = TableMetadata.buildFrom(metadata).removeSnapshots(removed);
        if (files.isEmpty()) {
            return next.removeProperties(Set.of(PROPERTY)).build();
        }
        String listed = files.stream().map(ArchiveFile::text).collect(Collectors.joining(","));
        return next.setProperties(Map.of(PROPERTY, listed)).build();
    }

    private List<Snapshot> read(ArchiveFile file) {
        return file.read(folder, storage);
    }

    private ArchiveFile write(List<Snapshot> run, String scratch) throws IOException {
        ArchiveFile file = ArchiveFile.write(run, scratch, storage);
        storage.folders().move(scratch + "/" + file.name(), folder + "/" + file.name());
        return file;
    }
}
