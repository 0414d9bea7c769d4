package dev.quern.server;

import dev.quern.statement.Upkeep;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.Warehouse;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Compacts in the background: the tables that the server's clients write to, soon after, and in a sweep now and then all
 * tables, whoever wrote them. A table that has not changed between two sweeps is quiet, and is tidied further.
 */
final class Compactor {
    private static final Duration AFTER_WRITE = Duration.ofSeconds(1);
    private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(30);

    private final Warehouse warehouse;
    private final Chores chores;
    private final Consumer<String> log;
    private final Set<TableName> written = ConcurrentHashMap.newKeySet();
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();

    /** The tables as the last sweep found them. */
    private Map<TableName, Sighting> swept = Map.of();

    /** @param settled whether it needs no look until it changes: it is tidy, or its compaction has failed */
    private record Sighting(long snapshotId, boolean settled) {}

    Compactor(Warehouse warehouse, Chores chores, Consumer<String> log) {
        this.warehouse = warehouse;
        this.chores = chores;
        this.log = log;
    }

    void start() {
        chores.every(AFTER_WRITE, this::compactWritten);
        chores.every(BETWEEN_SWEEPS, this::sweep);
    }

    /** Returns whether it will look at the table, which a client has just written to. */
    boolean offer(TableName table) {
        written.add(table);
        return !chores.isClosed();
    }

    long done() {
        return done.get();
    }

    long failed() {
        return failed.get();
    }

    void compactWritten() {
        for (TableName name : written.toArray(TableName[]::new)) {
            written.remove(name);
            find(name).ifPresent(table -> compact(table, false));
        }
    }

    void sweep() {
        Map<TableName, Sighting> found = new HashMap<>();
        for (TableName name : allTables()) {
            find(name).ifPresent(table -> found.put(name, visit(table)));
        }
        swept = found;
    }

    private Sighting visit(Table table) {
        long snapshotId = table.snapshot().snapshotId();
        Sighting before = swept.get(table.name());
        if (before == null || before.snapshotId != snapshotId) {
            compact(table, false);
            return new Sighting(snapshotId, false);
        } else if (!before.settled) {
            compact(table, true);
        }
        return new Sighting(snapshotId, true);
    }

    private List<TableName> allTables() {
        try {
            return warehouse.schemas().stream()
                    .flatMap(schema -> warehouse.tables(schema).stream())
                    .toList();
        } catch (RuntimeException | OutOfMemoryError unlisted) {
            // A schema was dropped just now, or the warehouse is out of reach, which the health page shows.
            return List.of();
        }
    }

    private Optional<Table> find(TableName name) {
        try {
            return chores.isClosed() || warehouse.isAttached(name) ? Optional.empty() : warehouse.findTable(name);
        } catch (RuntimeException | OutOfMemoryError unreadable) {
            // Whoever queries the table is told why.
            return Optional.empty();
        }
    }

    private void compact(Table table, boolean quiet) {
        try {
            if (Upkeep.isDue(table, quiet) && chores.connected(owner -> owner.compactDue(table.name(), quiet)) > 0) {
                done.incrementAndGet();
            }
        } catch (RuntimeException | Error thrown) {
            QuernException failure = QuernException.from(thrown);
            if (!Set.of(ErrorCode.WRITE_CONFLICT, ErrorCode.CANCELLED, ErrorCode.UNKNOWN_TABLE)
                    .contains(failure.code())) {
                failed.incrementAndGet();
                log.accept("cannot compact table \"%s\": %s".formatted(table.name(), failure.getMessage()));
            }
        }
    }
}
