package dev.quern.scan;

import dev.quern.expression.BoundsTest;
import dev.quern.vector.LongRange;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One test that a scan applies, with each way in which it can run. Shared by the scan's threads.
 *
 * @param fields the indexes of the fields that it reads
 * @param proof of the condition, where there is one that a zone's bounds might prove true
 * @param range the values that pass, if it reads one column of longs and they form a range
 * @param table the outcome for each value, if it reads one column of longs, rejects NULL and the values are few
 */
record ScanCondition(
        Role role,
        int[] fields,
        Supplier<RowTest> tests,
        @Nullable BoundsTest proof,
        @Nullable LongRange range,
        @Nullable ValueTable table) {
    enum Role {
        /** Only saves later work, so it is left out while it removes little. */
        OPTIONAL,
        MOVABLE,
        /** Can fail, so it runs after all others, in the written order. */
        FIXED
    }
}
