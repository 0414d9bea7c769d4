package dev.quern.table;

import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.util.List;
import java.util.Optional;

/**
 * Changes that only their maker sees until they are published together. One step of the file system must publish them,
 * so they are all to one table or view, or to one schema that is created or dropped with what it holds. It takes no
 * locks. Always close it. One thread at a time, though any may read through its warehouses.
 */
public interface Transaction extends AutoCloseable {
    /** Which commits of others it sees. */
    enum Isolation {
        /** Those before each statement. */
        READ_COMMITTED,
        /** Those before its {@link #start}. */
        REPEATABLE_READ,
        /** The same, and it commits only if no table that it read has changed. */
        SERIALIZABLE
    }

    /** Says exactly what the bounds of chunks can only suggest. */
    interface KeyProbe {
        boolean shareKey(TableSnapshot one, TableSnapshot other, List<Field> key);
    }

    /** The refusal of a statement that no transaction can hold. */
    static QuernException irreversible(String statement) {
        return new QuernException(
                ErrorCode.IRREVERSIBLE,
                "%s cannot run inside a transaction, because ROLLBACK could not undo it. Run it with autocommit."
                        .formatted(statement));
    }

    /** Call it before the start. It is READ_COMMITTED otherwise. */
    void isolate(Isolation isolation);

    /** Fixes the moment that it reads, unless that has been done. Finding a table does so too. */
    void start();

    /**
     * The warehouse with its changes, for one statement, which closes it. What is committed through it joins the
     * changes. Staging a write to a further table fails with NOT_ATOMIC.
     */
    HeldWarehouse hold();

    /** Fails with NOT_ATOMIC if the changes could not be published together. Call it after each statement. */
    void checkAtomic();

    /** What it has changed, such as {@code table "sales"}. */
    Optional<String> changed();

    /** Whether its warehouses may give files that go with it: those that it wrote, or of a snapshot that it alone holds. */
    boolean keepsFiles();

    /** The tables that it has created or written to. */
    List<TableName> written();

    /** The result takes the changes back to what they are now. */
    Runnable mark();

    /** Whether others have made commits that {@link #catchUp} would try to take in. */
    boolean isBehind();

    /**
     * Under READ_COMMITTED, puts its rows on top of what others have committed to their table, unless they conflict. Call
     * it between statements. Returns whether the table now reads differently.
     */
    boolean catchUp(KeyProbe keys);

    /**
     * Publishes the changes, atomically and durably. The {@link Table#unfinished} chunks must have been compacted. After
     * any failure but COMMIT_UNKNOWN nothing has changed, and one that others caused is a WRITE_CONFLICT.
     */
    void commit(KeyProbe keys);

    /** Removes the files that no commit names. */
    @Override
    void close();
}
