package dev.quern.attach;

import dev.quern.file.Folders;
import dev.quern.file.Locations;
import dev.quern.table.Attachment;
import dev.quern.table.ChunkStore;
import dev.quern.table.ForeignFiles;
import dev.quern.table.TableSnapshot;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The files of one attachment as they were last seen, and the decision when to look again. Thread-safe. */
final class Watch {
    static final Duration INTERVAL = Duration.ofSeconds(5);

    /** So few local files are listed for every statement, which takes less time than planning it. */
    static final int FEW_FILES = 100;

    private static final int MAX_ATTEMPTS = 3;

    final Attachment attachment;
    private final ChunkStore store;
    private final LongSupplier nanoClock;
    private List<ForeignFiles.Version> listed = List.of();
    private @Nullable TableSnapshot snapshot;
    private boolean valid;
    private long listedAt;
    private long surprises;

    Watch(Attachment attachment, ChunkStore store, LongSupplier nanoClock) {
        this.attachment = attachment;
        this.store = store;
        this.nanoClock = nanoClock;
    }

    synchronized TableSnapshot recent() {
        boolean due = (Locations.isLocal(attachment.location()) && listed.size() <= FEW_FILES)
                || nanoClock.getAsLong() - listedAt >= INTERVAL.toNanos()
                || surprises != store.foreign().surprises();
        return snapshot == null || !valid || due ? look() : snapshot;
    }

    synchronized TableSnapshot look() {
        valid = false;
        for (int attempt = 1; ; attempt++) {
            surprises = store.foreign().surprises();
            try {
                return listing(attachment.location(), this::update);
            } catch (QuernException failure) {
                // A file that changed between the listing and the reading of its footer is worth another try.
                if (attempt == MAX_ATTEMPTS || surprises == store.foreign().surprises()) {
                    throw failure;
                }
            }
        }
    }

    private TableSnapshot update() throws IOException {
        String location = attachment.location();
        Folders folders = store.foreign().folders(location);
        Folders.Status status = folders.status(location);
        if (status == null) {
            throw new QuernException(
                    ErrorCode.FILE_NOT_FOUND,
                    "there is no file or folder %s for table \"%s\"".formatted(location, attachment.name()));
        }
        boolean iceberg = attachment.format() == Attachment.Format.ICEBERG;
        List<ForeignFiles.Version> files = !status.folder()
                ? List.of(new ForeignFiles.Version(location, status.bytes(), status.modified()))
                : iceberg ? MetadataFiles.list(location, folders) : DataFiles.list(location, folders);
        long now = nanoClock.getAsLong();
        if (snapshot == null || !files.equals(listed)) {
            snapshot = iceberg
                    ? IcebergFiles.snapshot(location, files, store)
                    : ParquetFiles.snapshot(location, files, store);
            listed = files;
        }
        listedAt = now;
        valid = true;
        return snapshot;
    }

    interface Listing<T> {
        T run() throws IOException;
    }

    static <T> T listing(String location, Listing<T> listing) {
        try {
            return listing.run();
        } catch (IOException | UncheckedIOException e) {
            throw new QuernException(ErrorCode.IO_ERROR, "cannot read %s: %s".formatted(location, Reasons.of(e)), e);
        }
    }
}
