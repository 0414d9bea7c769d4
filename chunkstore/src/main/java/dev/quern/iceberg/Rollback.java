package dev.quern.iceberg;

import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotIdGeneratorUtil;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;

/**
 * Makes an earlier snapshot's state the current one, by a new snapshot that shares its manifest list. So history stays
 * one line, in which a rollback can itself be undone. The caller holds a lease on the earlier one.
 */
final class Rollback {
    private final IcebergTable table;
    private final Storage storage;
    private final Snapshot target;
    private final TableFileIO io;

    Rollback(IcebergTable table, Snapshot target) {
        this.table = table;
        this.storage = table.storage();
        this.target = target;
        this.io = new TableFileIO(storage.chunks().io(), table.location());
    }

    void commit() throws IOException {
        checkWhole();
        try (Scratch scratch = new Scratch(storage, table.name())) {
            Version base = table.latest(table.version());
            for (int attempt = 1; !table.log().withHistory(base, version -> tryCommit(version, scratch)); attempt++) {
                table.awaitTurn(attempt);
                base = table.latest(base);
            }
        }
    }

    /** A snapshot with a damaged manifest or a missing file must not become the current one. */
    private void checkWhole() throws IOException {
        NamedFiles named = new NamedFiles(storage, table.location());
        named.add(target, table.version().metadata());
        for (String file : named.locations()) {
            if (!storage.folders().exists(file)) {
                throw new QuernException(
                        ErrorCode.DAMAGED_DATA,
                        "version %s of table \"%s\" cannot be restored, because %s is missing"
                                .formatted(target.sequenceNumber(), table.name(), file));
            }
        }
    }

    private boolean tryCommit(Version base, Scratch scratch) throws IOException {
        TableMetadata now = base.metadata();
        SnapshotLog log = new SnapshotLog(storage, table.location(), now);
        if (log.oldest() > target.sequenceNumber()) {
            throw table.conflict("had that version reclaimed");
        } else if (now.currentSchemaId() != table.version().metadata().currentSchemaId()) {
            throw table.conflict("was given other columns");
        }
        TableMetadata then = SnapshotState.restore(
                TableMetadata.buildFrom(now).setLocation(table.location()).build(), target, io);
        Map<String, String> summary = summary(then);
        String sources = SourceLedger.head(now) == null ? null : sources(log);
        if (sources != null) {
            summary.put(SourceLedger.HEAD, sources);
        }
        TableMetadata next =
                SnapshotState.withSnapshot(then, target, SnapshotIdGeneratorUtil.generateSnapshotID(), summary);
        if (sources != null) {
            next = TableMetadata.buildFrom(next)
                    .setProperties(SourceLedger.properties(sources, next.currentSnapshot()))
                    .build();
        }
        Draft draft = new Draft(
                Epochs.renew(next, Epochs.ROLLBACK),
                new TableFileIO(storage.chunks().io(), table.location()));
        keepSketches(now, draft);
        boolean won = table.log().publish(base, draft, List.of(), scratch.folder()) != null;
        if (won) {
            TableSketches.discard(now, draft.current(), table.location(), storage);
        }
        return won;
    }

    /** The head of the record of sources as it was. Another engine's snapshot does not hand it on. */
    private String sources(SnapshotLog log) {
        return log.newest(
                        target.sequenceNumber(), snapshot -> snapshot.summary().containsKey(SourceLedger.HEAD))
                .map(snapshot -> snapshot.summary().get(SourceLedger.HEAD))
                .orElse("");
    }

    /** The old sketches are gone. The present ones serve as estimates if they have seen those columns and as many rows. */
    private void keepSketches(TableMetadata now, Draft draft) throws IOException {
        TableSketches.removeFrom(draft);
        List<Field> fields = Schemas.fromIceberg(draft.current().schema());
        if (fields.stream().allMatch(field -> now.schema().findField(field.id()) != null)
                && 2 * SnapshotState.liveRows(now.currentSnapshot()) >= SnapshotState.liveRows(target)) {
            Optional<TableSketches> sketches = TableSketches.after(now, List.of(), fields, table.location(), storage);
            if (sketches.isPresent()) {
                sketches.get().addTo(draft);
            }
        }
    }

    private Map<String, String> summary(TableMetadata then) {
        Map<String, String> summary = new HashMap<>(target.summary());
        summary.keySet().removeIf(key -> !key.startsWith("total-"));
        summary.putAll(SnapshotState.of(then));
        long gained = SnapshotState.liveRows(target) - SnapshotState.liveRows(then.currentSnapshot());
        summary.put(
                gained < 0 ? SnapshotSummary.DELETED_RECORDS_PROP : SnapshotSummary.ADDED_RECORDS_PROP,
                Long.toString(Math.abs(gained)));
        summary.put(Draft.OPERATION, "rollback");
        summary.put(SnapshotState.RESTORED, Long.toString(target.sequenceNumber()));
        return summary;
    }
}
