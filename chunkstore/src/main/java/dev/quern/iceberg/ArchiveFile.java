package dev.quern.iceberg;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;

/**
 * An immutable file of consecutive snapshots, one line of Iceberg's JSON each, under gzip and its checksum. The table's
 * metadata has these facts about it, so that most questions need not open it.
 *
 * @param first the sequence number of its first snapshot
 * @param committed when that one was committed, in milliseconds
 * @param replaced when that one was replaced
 * @param restarts the sequence numbers of the {@link SnapshotState#restarts} that directly follow any of its snapshots
 */
record ArchiveFile(String name, int count, long first, long committed, long replaced, List<Long> restarts) {
    static final String SUFFIX = ".snapshots";

    private static final int BUFFER_BYTES = 1 << 16;

    /** Writes all of the snapshots but the last, which is the successor that stays elsewhere. */
    static ArchiveFile write(List<Snapshot> snapshots, String folder, Storage storage) throws IOException {
        String name = UUID.randomUUID() + SUFFIX;
        int count = snapshots.size() - 1;
        try (OutputStream file =
                        storage.chunks().io().newOutputFile(folder + "/" + name).create();
                OutputStream out = new GZIPOutputStream(file, BUFFER_BYTES)) {
            for (Snapshot snapshot : snapshots.subList(0, count)) {
                out.write((SnapshotParser.toJson(snapshot, false) + "\n").getBytes(StandardCharsets.UTF_8));
            }
        }
        return new ArchiveFile(
                name,
                count,
                snapshots.get(0).sequenceNumber(),
                snapshots.get(0).timestampMillis(),
                snapshots.get(1).timestampMillis(),
                SnapshotState.restarts(snapshots));
    }

    /** Oldest first. Fails with DAMAGED_DATA if it is missing too. */
    List<Snapshot> read(String folder, Storage storage) {
        String location = folder + "/" + name;
        byte[] packed = Storage.attempt("read " + location, () -> Optional.ofNullable(storage.readBytes(location)))
                .orElseThrow(() -> new QuernException(ErrorCode.DAMAGED_DATA, location + " is missing"));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed), BUFFER_BYTES)) {
            List<Snapshot> snapshots = new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(SnapshotParser::fromJson)
                    .toList();
            if (snapshots.size() != count || snapshots.get(0).sequenceNumber() != first) {
                throw new IOException("it does not hold the snapshots that the table lists for it");
            }
            return snapshots;
        } catch (IOException | RuntimeException e) {
            throw Version.damaged(location, e);
        }
    }

    /** Its fields, with spaces between them. */
    String text() {
        return Stream.concat(Stream.of(name, count, first, committed, replaced), restarts.stream())
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    /** Fails with an unchecked exception unless the text is from {@link #text}. */
    static ArchiveFile parse(String text) {
        List<String> words = List.of(text.split(" ", -1));
        if (!words.get(0).matches("[0-9a-f-]+\\" + SUFFIX)) {
            throw new IllegalArgumentException("'%s' is no file of snapshots".formatted(words.get(0)));
        }
        List<Long> numbers = words.stream().skip(1).map(Long::valueOf).toList();
        return new ArchiveFile(
                words.get(0),
                Math.toIntExact(numbers.get(0)),
                numbers.get(1),
                numbers.get(2),
                numbers.get(3),
                numbers.subList(4, numbers.size()));
    }
}
