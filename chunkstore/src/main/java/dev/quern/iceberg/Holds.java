package dev.quern.iceberg;

import dev.quern.file.Leases;
import dev.quern.file.Leases.Lease;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The leases that one statement has on snapshots. Each keeps its snapshot and all later ones. Thread-safe. */
final class Holds implements AutoCloseable {
    private final List<Lease> leases = new ArrayList<>();

    /** The lowest sequence number that is leased, by the table's place and UUID. */
    private final Map<List<String>, Long> lowest = new HashMap<>();

    private boolean closed;

    /** Holds nothing, for callers that are no statement. */
    static Holds none() {
        Holds holds = new Holds();
        holds.close();
        return holds;
    }

    /**
     * Leases the table's current snapshot. Returns true if that is safe now. If not, it may have been reclaimed just before,
     * and the table must be found again.
     */
    synchronized boolean holdCurrent(IcebergTable table) {
        long number = table.version().sequenceNumber();
        if (closed || lowest.getOrDefault(key(table), Long.MAX_VALUE) <= number) {
            return true;
        }
        Leases source = table.storage().leases();
        leases.add(source.takeSoon(table.location(), number));
        lowest.put(key(table), number);
        // Nothing that was replaced within the delay is reclaimed.
        return !source.delay().isZero();
    }

    /** Leases an earlier snapshot. The caller then checks that the table still has it. */
    synchronized void holdPast(IcebergTable table, long number) {
        if (!closed) {
            leases.add(table.storage().leases().take(table.location(), number));
        }
    }

    private static List<String> key(IcebergTable table) {
        return List.of(table.location(), table.version().metadata().uuid());
    }

    @Override
    public synchronized void close() {
        closed = true;
        leases.forEach(Lease::close);
        leases.clear();
    }
}
