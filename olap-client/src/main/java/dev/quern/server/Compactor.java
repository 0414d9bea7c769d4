package dev.quern.server;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.quern.session.Connection;
import dev.quern.session.Engine;
import dev.quern.statement.BackgroundCompaction;
import dev.quern.statement.Upkeep;
import dev.quern.table.ChunkHandle;
import dev.quern.table.ChunkSplit;
import dev.quern.table.ChunkStore;
import dev.quern.table.Table;
import dev.quern.table.TableName;
import dev.quern.table.TableSnapshot;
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
import org.jspecify.annotations.Nullable;

/**
 * Compacts in the background: the tables that the server's clients write to, soon after, and in a sweep now and then all
 * tables, whoever wrote them. A table that has not changed between two sweeps is quiet, and is tidied further. A sweep
 * also clears the cache of the chunks that tables no longer have.
 */
final class Compactor implements BackgroundCompaction {
    private static final Duration AFTER_WRITE = Duration.ofSeconds(1);
    private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(30);

    /** How long a table is left to its writers after a transaction has changed rows of it. */
    private static final Duration LEFT_ALONE = Duration.ofMinutes(10);

    private final Warehouse warehouse;
    private final ChunkStore store;
    private final Chores chores;
    private final Consumer<String> log;
    private final Set<TableName> written = ConcurrentHashMap.newKeySet();

    /** By folded name. */
    private final Cache<TableName, Boolean> leftAlone =
            CacheBuilder.newBuilder().expireAfterWrite(LEFT_ALONE).build();

    private volatile @Nullable Running running;
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();

    /** The tables as the last sweep found them. */
    private final Map<TableName, Sighting> swept = new HashMap<>();

    /** @param settled whether it needs no look until it changes: it is tidy, or its compaction has failed */
    private record Sighting(TableSnapshot snapshot, boolean settled) {}

    private record Running(TableName table, Connection connection) {}

    Compactor(Engine engine, Chores chores, Consumer<String> log) {
        this.warehouse = engine.warehouse();
        this.store = engine.store();
        this.chores = chores;
        this.log = log;
    }

    void start() {
        chores.every(AFTER_WRITE, this::compactWritten);
        chores.every(BETWEEN_SWEEPS, () -> sweep(BETWEEN_SWEEPS));
    }

    @Override
    public boolean offer(TableName table) {
        if (chores.isClosed() || isLeftAlone(table)) {
            return false;
        }
        written.add(table);
        return true;
    }

    @Override
    public void leaveAlone(TableName table) {
        leftAlone.put(table.folded(), true);
        Running now = running;
        if (now != null && now.table.isSame(table)) {
            now.connection.cancel();
        }
    }

    private boolean isLeftAlone(TableName table) {
        return leftAlone.getIfPresent(table.folded()) != null;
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
            ifReadable(() -> stored(name).ifPresent(table -> compact(table, false)));
        }
    }

    /** Chunks that tables have lost stay cached only if they were used within the given time. */
    void sweep(Duration unused) {
        ifReadable(() -> {
            List<TableName> names = warehouse.schemas().stream()
                    .flatMap(schema -> warehouse.tables(schema).stream())
                    .toList();
            swept.keySet().retainAll(Set.copyOf(names));
            names.forEach(name -> ifReadable(() -> stored(name).ifPresent(table -> visit(name, table))));
            List<ChunkHandle> current = swept.values().stream()
                    .flatMap(sighting -> sighting.snapshot.splits().stream())
                    .map(ChunkSplit::handle)
                    .toList();
            store.forgetReplaced(warehouse.location(), current, unused);
        });
    }

    private void visit(TableName name, Table table) {
        Sighting before = swept.get(name);
        boolean quiet = before != null
                && before.snapshot.snapshotId() == table.snapshot().snapshotId();
        // It fails here if the manifests are damaged, and is then left out of the sweep's list.
        if (!table.snapshot().splits().isEmpty() && (before == null || !quiet || !before.settled)) {
            compact(table, quiet);
        }
        swept.put(name, new Sighting(table.snapshot(), quiet && !isLeftAlone(name)));
    }

    private Optional<Table> stored(TableName name) {
        return chores.isClosed() || warehouse.isAttached(name) ? Optional.empty() : warehouse.findTable(name);
    }

    private static void ifReadable(Runnable look) {
        try {
            look.run();
        } catch (RuntimeException | OutOfMemoryError unreadable) {
            // Something was dropped just now, or is damaged or out of reach, as whoever queries it is told.
        }
    }

    private long rewrite(Running work, boolean quiet) {
        running = work;
        try {
            return isLeftAlone(work.table) ? 0 : work.connection.compactDue(work.table, quiet);
        } finally {
            running = null;
        }
    }

    private void compact(Table table, boolean quiet) {
        try {
            if (Upkeep.isDue(table, quiet)
                    && chores.connected(owner -> rewrite(new Running(table.name(), owner), quiet)) > 0) {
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
