package dev.quern.table;

import dev.quern.type.Field;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A write to one table that nobody sees until it is committed. Always close it. One thread at a time. */
public interface StagedWrite extends AutoCloseable {
    /** The columns to write, with the ids that the table has for them. */
    List<Field> fields();

    /** Gives the commit a note on where its rows came from, which its snapshot will show. */
    void label(String label);

    /**
     * Has the commit record these sources, even if it has no rows. It fails with WRITE_CONFLICT unless each is then the
     * next revision of what {@link Table#sources} has under its name. So of two writes of one source only one commits.
     */
    void record(List<SourceRecord> sources);

    /** How the rows must be arranged: as the table says, or as {@link #arrange} did. */
    TableLayout layout();

    /**
     * Gives the table this layout from this commit on. An empty part of it leaves that part as it is. Call it before
     * {@link #target}. Fails if it does not fit the fields, or if it would partition rows that stay in another way.
     */
    void arrange(TableLayout layout);

    /** Notes that the types of these columns were not declared. Columns that stay keep their mark without it. */
    void markInferred(Collection<String> names);

    /** Takes that mark from these columns. */
    void markDeclared(Collection<String> names);

    /** Makes the write store the table's rows again, in its own layout. */
    void rewrite();

    /**
     * Whether old rows must be stored again, as when their chunks cannot be read with the new types. The commit then
     * fails with WRITE_CONFLICT if another came between.
     */
    boolean needsRewrite();

    /** The rows that must be stored again beside these chunks of new rows. The commit names the chunks of both. */
    Optional<OldRows> oldRows(List<WrittenChunk> added);

    /** Where tasks write the chunks. */
    WriteTarget target(long maxChunkBytes, int zoneRows);

    /**
     * Publishes the chunks, in this order, atomically and durably. Call it at most once. After any failure but
     * COMMIT_UNKNOWN the table is as it was.
     */
    void commit(List<WrittenChunk> chunks);

    /** Removes the files of this write that no commit names, unless the commit's outcome is unknown. */
    @Override
    void close();
}
