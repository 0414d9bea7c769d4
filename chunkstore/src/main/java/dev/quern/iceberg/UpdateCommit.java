package dev.quern.iceberg;

import dev.quern.file.Folders;
import dev.quern.table.WrittenChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Publishes a {@link TableUpdate}. When another process commits first, it is drafted again on top of that commit. */
final class UpdateCommit {
    private final TableUpdate write;
    private final IcebergTable table;
    private final Storage storage;
    private final List<WrittenChunk> chunks;

    /** The chunks in the table's folder, which no version names yet. */
    private final List<String> placed = new ArrayList<>();

    /** The copies that the chunks have. */
    private int replicas;

    /** The last snapshot that it looked at, whose manifests need not be read again. */
    private IcebergSnapshot seen;

    UpdateCommit(TableUpdate write, IcebergTable table, List<WrittenChunk> chunks) {
        this.write = write;
        this.table = table;
        this.storage = table.storage();
        this.chunks = chunks;
        this.replicas = table.version().replicas();
        this.seen = table.snapshot();
    }

    void run() throws IOException {
        Version base = refresh(table.version());
        if (!write.makesSnapshot(chunks, base.metadata())
                && write.describe(base.metadata())
                        .properties()
                        .equals(base.metadata().properties())) {
            return;
        }
        try {
            chunks.forEach(chunk -> placed.add(write.placeOf(chunk, table.location())));
            write.moveChunks(chunks, table.location());
            for (int attempt = 1; !tryCommit(base); attempt++) {
                table.awaitTurn(attempt);
                base = refresh(base);
            }
        } catch (Folders.UnknownOutcome e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            placed.forEach(storage::discard);
            // A file or folder that went missing is best explained by a drop, if there was one.
            refresh(base);
            throw e;
        }
    }

    private Version refresh(Version known) throws IOException {
        Version current = table.latest(known);
        write.checkStillFits(current.metadata());
        return current;
    }

    private boolean tryCommit(Version base) throws IOException {
        if (base.replicas() != replicas) {
            // The table was altered during the write, perhaps before these chunks reached its folder.
            replicas = base.replicas();
            for (String chunk : placed) {
                storage.folders().replicate(chunk, replicas);
            }
        }
        TableFileIO io = new TableFileIO(storage.chunks().io(), table.location());
        Draft draft = new Draft(write.describe(base.metadata()), io);
        if (write.recreates() && SourceLedger.head(base.metadata()) != null) {
            draft.sources("");
        }
        SourceLedger.add(write.sources, draft, write.name);
        if (write.makesSnapshot(chunks, base.metadata())) {
            write.draftRows(draft, chunks, () -> latest(base, draft.current()));
        }
        draftSketches(base.metadata(), draft);
        IcebergSnapshot preview = seen.preview(draft, table.location());
        Version next = table.log().publish(base, draft, placed, write.scratch);
        if (next == null) {
            return false;
        }
        table.snapshot().handOn(new Successor(next, preview));
        TableSketches.discard(base.metadata(), draft.current(), table.location(), storage);
        return true;
    }

    private void draftSketches(TableMetadata base, Draft draft) throws IOException {
        boolean afresh = holdsAllRows(draft);
        if (!afresh && chunks.isEmpty() && TableSketches.handOn(base, draft)) {
            return;
        }
        Optional<TableSketches> sketches = afresh
                ? TableSketches.of(chunks)
                : TableSketches.after(base, chunks, write.fields(), table.location(), storage);
        if (sketches.isPresent()) {
            sketches.get().addTo(draft);
        } else {
            TableSketches.removeFrom(draft);
        }
    }

    /** Then the sketches start afresh, and forget the values of deleted rows. */
    private boolean holdsAllRows(Draft draft) {
        Snapshot snapshot = draft.current().currentSnapshot();
        long rows = WrittenChunk.rowsIn(chunks);
        return snapshot != null && Long.toString(rows).equals(snapshot.summary().get("total-records"));
    }

    /** The base's chunks, with bounds and partitions in the write's types. */
    private IcebergSnapshot latest(Version base, TableMetadata described) {
        if (base.number() != table.version().number() || !seen.fields().equals(write.fields())) {
            seen = new IcebergSnapshot(described, table.location(), storage, seen);
        }
        return seen;
    }
}
