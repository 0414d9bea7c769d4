package dev.quern.iceberg;

import dev.quern.table.Moment;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Snapshot;

/** The committed tables as they were at one moment, for a transaction whose reads repeat. Thread-safe. */
final class PinnedTables {
    private final IcebergWarehouse warehouse;
    private final Instant moment = Instant.now();
    private final Map<TableName, Pin> pins = new HashMap<>();

    /** A table as it is read, and as it was when first found. They differ if others had changed it since the moment. */
    private record Pin(Table read, Table found) {}

    /** The warehouse holds its snapshots until the transaction ends. */
    PinnedTables(IcebergWarehouse warehouse) {
        this.warehouse = warehouse;
    }

    synchronized Optional<Table> find(TableName name) {
        return Optional.ofNullable(pins.computeIfAbsent(
                        name.folded(),
                        unused -> warehouse.findTable(name).flatMap(this::pin).orElse(null)))
                .map(Pin::read);
    }

    private Optional<Pin> pin(Table found) {
        if (!(found instanceof IcebergTable table)) {
            return Optional.of(new Pin(found, found));
        }
        Snapshot current = table.version().metadata().currentSnapshot();
        if (current == null || current.timestampMillis() <= moment.toEpochMilli()) {
            return Optional.of(new Pin(table, table));
        }
        IcebergHistory history = (IcebergHistory) warehouse.history(table);
        try {
            return Optional.of(new Pin(history.table(new Moment.OfTime(moment)), table));
        } catch (QuernException failure) {
            if (failure.code() != ErrorCode.UNKNOWN_SNAPSHOT) {
                throw failure;
            } else if (history.entries().get(0).parentId() == null) {
                // It was created since.
                return Optional.empty();
            }
            throw new QuernException(
                    ErrorCode.WRITE_CONFLICT,
                    "table \"%s\" no longer keeps the rows that it had when the transaction began (gc_retention); run the transaction again"
                            .formatted(table.name()),
                    failure);
        }
    }

    /** The version that has the table's history. */
    synchronized Table found(Table table) {
        Pin pin = pins.get(table.name().folded());
        return pin == null ? table : pin.found;
    }

    /** A write can start only from a version that was current when it was found. */
    synchronized void checkWritable(TableName name) {
        Pin pin = pins.get(name.folded());
        if (pin != null && isPast(pin)) {
            throw changed(name);
        }
    }

    /** Fails with WRITE_CONFLICT unless every stored table still has the rows that were read. */
    synchronized void checkUnchanged() {
        for (Pin pin : pins.values()) {
            if (isPast(pin) || (pin.read instanceof IcebergTable table && !table.isUnchanged())) {
                throw changed(pin.read.name());
            }
        }
    }

    private static boolean isPast(Pin pin) {
        return !pin.read.equals(pin.found);
    }

    private static QuernException changed(TableName name) {
        return new QuernException(
                ErrorCode.WRITE_CONFLICT,
                "others have changed table \"%s\" since the transaction began; run the transaction again"
                        .formatted(name));
    }
}
