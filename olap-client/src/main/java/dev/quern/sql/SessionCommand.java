package dev.quern.sql;

import dev.quern.sql.Statement.Located;
import dev.quern.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement about the connection's own state. The names of cursors and prepared statements are in lower case unless
 * they were quoted, since the protocol compares them exactly.
 */
public sealed interface SessionCommand {
    /** The value is as in {@link Statement.SetSetting}. */
    record SetLocal(Located<String> setting, @Nullable String value) implements SessionCommand {}

    record Prepare(Located<String> name, List<DataType> declared, SqlText statement) implements SessionCommand {}

    /** The name is null for ALL. */
    record Deallocate(@Nullable Located<String> name) implements SessionCommand {}

    /** Anything but ALL names something that Quern never keeps. */
    record Discard(boolean all) implements SessionCommand {}

    record Declare(Located<String> name, SqlText query, boolean scroll, boolean hold) implements SessionCommand {}

    /** The name is null for ALL. */
    record Close(@Nullable Located<String> name) implements SessionCommand {}

    /**
     * FETCH, or MOVE if it returns no rows.
     *
     * @param count negative to go backward or to count from the end; ALL is {@link Long#MAX_VALUE}
     */
    record Fetch(Located<String> name, Motion motion, long count, boolean returnsRows) implements SessionCommand {}

    enum Motion {
        /** Over so many rows, all of which are fetched. */
        THROUGH,
        /** To the row with this number. */
        ABSOLUTE,
        /** To the row so many away. */
        RELATIVE
    }
}
