package dev.quern.iceberg;

import static java.util.Objects.requireNonNull;

import dev.quern.iceberg.PendingChanges.Before;
import dev.quern.iceberg.PendingChanges.Named;
import dev.quern.iceberg.PendingTable.Trait;
import dev.quern.table.HeldWarehouse;
import dev.quern.table.TableName;
import dev.quern.table.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A transaction's changes in memory, and their chunks in one scratch folder for each table. Its writes are staged and
 * checked as any other, but end in a {@link PendingTable}, and the commit is a single write of the difference.
 */
final class IcebergTransaction implements Transaction {
    private final Storage storage;

    /** Holds what must outlast a statement: the snapshots that it writes on top of, and those that it has pinned. */
    private final IcebergWarehouse warehouse;

    private final Map<TableName, Scratch> scratches = new HashMap<>();
    private volatile PendingChanges changes = PendingChanges.NONE;
    private volatile Isolation isolation = Isolation.READ_COMMITTED;
    private @Nullable PinnedTables pins;

    IcebergTransaction(Storage storage, IcebergWarehouse warehouse) {
        this.storage = storage;
        this.warehouse = warehouse;
    }

    @Override
    public void isolate(Isolation level) {
        isolation = level;
    }

    @Override
    public void start() {
        pins();
    }

    /** Null under READ_COMMITTED. */
    synchronized @Nullable PinnedTables pins() {
        if (pins == null && isolation != Isolation.READ_COMMITTED) {
            pins = new PinnedTables(warehouse);
        }
        return pins;
    }

    @Override
    public HeldWarehouse hold() {
        return new PendingWarehouse(this, storage, warehouse.hold());
    }

    PendingChanges changes() {
        return changes;
    }

    void change(PendingChanges next) {
        changes = next;
    }

    @Override
    public void checkAtomic() {
        changes.checkAtomic();
    }

    @Override
    public Optional<String> changed() {
        return changes.units().stream().findFirst();
    }

    @Override
    public boolean keepsFiles() {
        return isolation != Isolation.READ_COMMITTED || changed().isPresent();
    }

    @Override
    public List<TableName> written() {
        return changes.names().values().stream()
                .filter(named -> named.table() != null)
                .map(Named::name)
                .toList();
    }

    @Override
    public Runnable mark() {
        PendingChanges now = changes;
        return () -> changes = now;
    }

    /** For a write that is being staged. */
    Venue venue(TableName table) {
        changes.checkRoomFor(table);
        PinnedTables pinned = pins();
        if (pinned != null) {
            pinned.checkWritable(table);
        }
        return new Venue(scratch(table), this);
    }

    private Scratch scratch(TableName table) {
        return scratches.computeIfAbsent(
                table.folded(), unused -> Venue.own(storage, table).scratch());
    }

    /** Takes the commit of a new table. */
    void created(TableName name, String location, PendingTable table) {
        put(name, location, new Before.Nothing(), table);
    }

    /** Takes the commit of a write to a table that was found through it. */
    void wrote(IcebergTable table, UnaryOperator<PendingTable> write) {
        Named named = changes.named(table.name());
        PendingTable pending = named == null ? null : named.pending();
        if (named != null && pending != null) {
            put(table.name(), table.location(), named.before(), write.apply(pending));
            return;
        }
        IcebergTable origin = table.in(null);
        warehouse.keep(origin);
        PendingTable first = PendingTable.of(origin, origin.version().metadata());
        if (named != null) {
            first = first.with(Trait.RECREATES);
        }
        if (isolation == Isolation.SERIALIZABLE) {
            first = first.with(Trait.DEPENDS_ON_ROWS);
        }
        put(table.name(), table.location(), new Before.OldTable(origin), write.apply(first));
    }

    private void put(TableName name, String location, Before before, PendingTable table) {
        changes = changes.with(new Named(name, before, table.table(storage, name, location, this), null));
    }

    @Override
    public boolean isBehind() {
        if (isolation != Isolation.READ_COMMITTED || changes.names().size() != 1) {
            return false;
        }
        PendingTable pending = changes.names().values().iterator().next().pending();
        IcebergTable origin = pending == null ? null : pending.origin();
        return pending != null
                && origin != null
                && !pending.has(Trait.OVERTAKEN)
                && !pending.has(Trait.DEPENDS_ON_ROWS)
                && !origin.isCurrent();
    }

    @Override
    public boolean catchUp(KeyProbe keys) {
        if (!isBehind()) {
            return false;
        }
        Named named = changes.names().values().iterator().next();
        IcebergTable table = requireNonNull(named.table());
        PendingTable pending = requireNonNull(named.pending());
        IcebergTable origin = requireNonNull(pending.origin());
        TableUpdate write = TableUpdate.net(table, origin, new Venue(scratch(named.name()), this), keys);
        if (warehouse.findTable(named.name()).orElse(null) instanceof IcebergTable latest
                && write.fitsOnto(latest, table.snapshot().only(table.uncommitted()))) {
            put(named.name(), table.location(), new Before.OldTable(latest), pending.onto(latest));
            return true;
        }
        put(named.name(), table.location(), named.before(), pending.with(Trait.OVERTAKEN));
        return false;
    }

    @Override
    public void commit(KeyProbe keys) {
        changes.checkAtomic();
        if (changed().isEmpty()) {
            return;
        }
        TransactionCommit commit = new TransactionCommit(storage, warehouse, this::scratch, keys);
        PinnedTables pinned = pins();
        if (isolation != Isolation.SERIALIZABLE || pinned == null) {
            commit.publish(changes);
            return;
        }
        // Otherwise two that each write what the other read could both pass the check.
        synchronized (warehouse.serializableCommits()) {
            pinned.checkUnchanged();
            commit.publish(changes);
        }
    }

    @Override
    public void close() {
        changes = PendingChanges.NONE;
        scratches.values().forEach(Scratch::close);
        scratches.clear();
        warehouse.close();
    }
}
