package dev.quern.plan;

import dev.quern.table.WriteTarget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a stage's rows go. */
public sealed interface Output {
    /** To one consumer, in the order of the input's zones or partitions. */
    record Gather() implements Output {}

    /** Whole, to every task of the stages that join with it, or held for those that share it. */
    record Broadcast() implements Output {}

    /** To partitions, so that rows that agree on the key columns meet. */
    record Hash(List<Integer> keys) implements Output {}

    /** To partitions that follow each other in the keys' order. Rows within a partition are in no order. */
    record Range(List<SortKey> keys) implements Output {}

    /**
     * To new chunks, in the order that a gather gives. The columns have exactly the target's types.
     *
     * @param oldChunks null unless the rows change a table, which has the chunks at these locations. Then three more
     *     columns follow: the {@code chunk_tag} and the position of an old row to delete, or NULLs; and whether the row
     *     is to be written. If none ever is, those three may be the only columns
     */
    record Write(WriteTarget target, @Nullable List<String> oldChunks) implements Output {
        public static final int CHANGE_COLUMNS = 3;
    }
}
