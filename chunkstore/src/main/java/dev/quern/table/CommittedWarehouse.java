package dev.quern.table;

/** A warehouse as every process sees it, with nothing uncommitted. */
public interface CommittedWarehouse extends Warehouse {
    /** Touches no file. */
    Transaction begin();
}
