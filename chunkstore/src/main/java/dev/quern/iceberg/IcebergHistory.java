package dev.quern.iceberg;

import dev.quern.table.Moment;
import dev.quern.table.Reclaimed;
import dev.quern.table.TableHistory;
import dev.quern.table.TableSnapshot;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/** A table's history, for one statement. */
record IcebergHistory(IcebergTable table, Holds holds) implements TableHistory {
    @Override
    public List<Entry> entries() {
        List<Snapshot> snapshots = read(log -> log.all()
                .filter(snapshot -> snapshot.sequenceNumber() <= last())
                .toList());
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < snapshots.size(); i++) {
            entries.add(entry(snapshots.get(i), i + 1 < snapshots.size() ? committed(snapshots.get(i + 1)) : null));
        }
        return entries;
    }

    private static Entry entry(Snapshot snapshot, @Nullable Instant replaced) {
        Map<String, String> summary = snapshot.summary();
        Function<String, Long> count = key -> PropertyUtil.propertyAsLong(summary, key, 0);
        boolean totals = summary.containsKey(SnapshotSummary.TOTAL_RECORDS_PROP);
        return new Entry(
                snapshot.sequenceNumber(),
                snapshot.snapshotId(),
                snapshot.parentId(),
                committed(snapshot),
                replaced,
                summary.getOrDefault(Draft.OPERATION, snapshot.operation()),
                count.apply(SnapshotSummary.ADDED_RECORDS_PROP),
                count.apply(SnapshotSummary.DELETED_RECORDS_PROP)
                        + count.apply(SnapshotSummary.ADDED_POS_DELETES_PROP)
                        - count.apply(SnapshotSummary.REMOVED_POS_DELETES_PROP),
                totals ? SnapshotState.liveRows(snapshot) : null,
                PropertyUtil.propertyAsNullableLong(summary, SnapshotSummary.TOTAL_POS_DELETES_PROP),
                PropertyUtil.propertyAsNullableLong(summary, SnapshotSummary.TOTAL_DATA_FILES_PROP),
                PropertyUtil.propertyAsNullableLong(summary, SnapshotSummary.TOTAL_FILE_SIZE_PROP),
                PropertyUtil.propertyAsNullableLong(summary, SnapshotState.RESTORED));
    }

    private static Instant committed(Snapshot snapshot) {
        return Instant.ofEpochMilli(snapshot.timestampMillis());
    }

    @Override
    public TableSnapshot snapshot(Moment moment) {
        Snapshot snapshot = hold(moment);
        TableMetadata metadata = table.version().metadata();
        if (snapshot.snapshotId() == table.snapshot().snapshotId()
                && Objects.equals(snapshot.schemaId(), metadata.currentSchemaId())) {
            return table.snapshot();
        }
        return new IcebergSnapshot(
                SnapshotState.view(table, snapshot), table.location(), table.storage(), table.snapshot());
    }

    /** The table as it was, with its key and layout of then. Only for reading. */
    IcebergTable table(Moment moment) {
        TableMetadata then = SnapshotState.view(table, hold(moment));
        return new IcebergTable(
                table.storage(),
                table.name(),
                table.location(),
                new Version(table.version().number(), table.version().status(), then),
                new IcebergSnapshot(then, table.location(), table.storage(), table.snapshot()));
    }

    @Override
    public long rollBack(Moment moment) {
        Snapshot snapshot = hold(moment);
        return Storage.attempt("roll back table \"" + table.name() + "\"", () -> {
            new Rollback(table, snapshot).commit();
            return snapshot.sequenceNumber();
        });
    }

    @Override
    public Reclaimed vacuum(Duration retention, Runnable checkpoint) {
        return Storage.attempt(
                "vacuum table \"" + table.name() + "\"",
                () -> new Expiry(table, retention, checkpoint)
                        .run()
                        .plus(new Leftovers(table.storage(), checkpoint).sweep(table.location())));
    }

    private Snapshot hold(Moment moment) {
        Snapshot snapshot = read(log -> find(moment, log).orElseThrow(() -> unknown(moment, log)));
        holds.holdPast(table, snapshot.sequenceNumber());
        return read(log -> {
            if (log.oldest() > snapshot.sequenceNumber()) {
                throw unknown(moment, log);
            }
            return snapshot;
        });
    }

    private Optional<Snapshot> find(Moment moment, SnapshotLog log) {
        if (moment instanceof Moment.OfTime then) {
            return log.at(then.time().toEpochMilli(), last());
        }
        long number = ((Moment.OfVersion) moment).number();
        // Ids are drawn from 63 bits.
        return number <= last()
                ? log.withSequenceNumber(number)
                : log.newest(last(), snapshot -> snapshot.snapshotId() == number);
    }

    private QuernException unknown(Moment moment, SnapshotLog log) {
        String asked = moment instanceof Moment.OfTime then
                ? "no snapshot as old as " + then.time()
                : "no version " + ((Moment.OfVersion) moment).number();
        String kept = log.withSequenceNumber(log.oldest())
                .map(oldest -> "It keeps versions %d to %d, from %s on, which sys.snapshots lists.%s"
                        .formatted(
                                oldest.sequenceNumber(),
                                last(),
                                committed(oldest),
                                oldest.parentId() == null
                                        ? ""
                                        : " Older ones have passed the GC safe point (gc_retention)."))
                .orElse("Nothing has been written to it.");
        return new QuernException(
                ErrorCode.UNKNOWN_SNAPSHOT, "table \"%s\" has %s. %s".formatted(table.name(), asked, kept));
    }

    private long last() {
        return table.version().metadata().lastSequenceNumber();
    }

    /** Of the latest version, since the files of an earlier one's archive may be gone. */
    private <T> T read(Function<SnapshotLog, T> reader) {
        return Storage.attempt(
                "read the history of table \"" + table.name() + "\"",
                () -> table.log()
                        .withHistory(
                                table.latest(table.version()),
                                version -> reader.apply(
                                        new SnapshotLog(table.storage(), table.location(), version.metadata()))));
    }
}
