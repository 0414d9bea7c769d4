package dev.quern.statement;

import dev.quern.format.source.ReadOptions;
import dev.quern.table.PrimaryKey;
import dev.quern.table.StagedWrite;
import dev.quern.table.TableLayout;
import dev.quern.table.TableName;
import dev.quern.table.TableSource;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows to put into a table, which is created from them if it does not exist.
 *
 * @param layout of a table that the load creates or replaces; one that is appended to keeps its own
 * @param key for a table that has none or is replaced; any other must have this one, unless it is empty
 * @param dryRun whether only to find out what the load would do
 * @param beforeCommit is given the write once all input has been read, to add to the commit or, by throwing, prevent it
 * @param reruns whether the load runs again after a WRITE_CONFLICT, or leaves that to its caller
 */
public record LoadRequest(
        TableName table,
        Origin origin,
        Mode mode,
        TableLayout layout,
        PrimaryKey key,
        ReadOptions options,
        boolean dryRun,
        Consumer<StagedWrite> beforeCommit,
        boolean reruns) {
    /** What becomes of a table that exists. */
    public enum Mode {
        APPEND,
        /** The table takes the columns and rows of the input, in one commit. */
        REPLACE,
        /** The input takes the place of the partitions for which it has rows, in one commit. */
        REPLACE_PARTITIONS,
        /** Each row of the input takes the place of the one with its primary key, or is added. */
        UPSERT
    }

    /** Where the rows come from. */
    public sealed interface Origin {}

    /**
     * Files, folders and globs, as local paths or URIs. The path "-" is standard input.
     *
     * @param root if not null, the paths are files below this folder, with no globs, and the {@code key=value} folders
     *     between it and them become columns
     * @param standardInput null if there is none to read
     */
    public record Files(
            List<String> paths,
            @Nullable String root,
            @Nullable InputStream standardInput) implements Origin {
        public Files(List<String> paths) {
            this(paths, null, null);
        }

        public Files(List<String> paths, @Nullable String root) {
            this(paths, root, null);
        }
    }

    /** Rows that are ready to scan, such as generated ones. The label, unless empty, marks their snapshot. */
    public record Source(TableSource source, String label) implements Origin {}

    /** The result of a query in another database. */
    public record Jdbc(String url, String query) implements Origin {
        /** The URL may hold a password. */
        @Override
        public String toString() {
            return query;
        }
    }

    public LoadRequest(TableName table, Origin origin, Mode mode) {
        this(table, origin, mode, TableLayout.NONE, PrimaryKey.NONE, ReadOptions.DEFAULT, false, write -> {}, true);
    }

    public static LoadRequest ofFiles(TableName table, List<String> paths, Mode mode) {
        return new LoadRequest(table, new Files(List.copyOf(paths)), mode);
    }

    public static LoadRequest ofSource(TableName table, TableSource source, Mode mode) {
        return new LoadRequest(table, new Source(source, ""), mode);
    }

    public LoadRequest withLayout(TableLayout other) {
        return new LoadRequest(table, origin, mode, other, key, options, dryRun, beforeCommit, reruns);
    }

    public LoadRequest withKey(PrimaryKey other) {
        return new LoadRequest(table, origin, mode, layout, other, options, dryRun, beforeCommit, reruns);
    }

    public LoadRequest withOptions(ReadOptions other) {
        return new LoadRequest(table, origin, mode, layout, key, other, dryRun, beforeCommit, reruns);
    }

    public LoadRequest asDryRun() {
        return new LoadRequest(table, origin, mode, layout, key, options, true, beforeCommit, reruns);
    }

    public LoadRequest withBeforeCommit(Consumer<StagedWrite> hook) {
        return new LoadRequest(table, origin, mode, layout, key, options, dryRun, hook, reruns);
    }

    public LoadRequest withoutReruns() {
        return new LoadRequest(table, origin, mode, layout, key, options, dryRun, beforeCommit, false);
    }
}
