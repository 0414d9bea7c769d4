package dev.quern.table;

/** A warehouse as one statement uses it. Until it is closed, no process reclaims a snapshot that was found through it. */
public interface HeldWarehouse extends Warehouse, AutoCloseable {
    @Override
    void close();
}
