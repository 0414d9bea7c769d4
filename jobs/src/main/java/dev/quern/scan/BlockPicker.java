package dev.quern.scan;

import dev.quern.plan.Input;
import dev.quern.type.Field;
import dev.quern.vector.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Applies a condition that reads only a row's chunk and block, once for each block of a zone. */
final class BlockPicker {
    private static final int BLOCK_ROWS = Input.Scan.BLOCK_ROWS;

    private BlockPicker() {}

    static boolean suits(ScanCondition condition, List<Field> fields) {
        return condition.role() == ScanCondition.Role.MOVABLE
                && Arrays.stream(condition.fields())
                        .mapToObj(fields::get)
                        .allMatch(field -> field.equals(Input.Scan.CHUNK) || field.equals(Input.Scan.BLOCK));
    }

    /** Writes the selected rows that pass to {@code out}, which may be the selection's own array. */
    static int select(RowTest test, ZoneColumns columns, Selection selection, int[] out) {
        long position = columns.firstPosition();
        long[] blocks = LongStream.rangeClosed(
                        (position + selection.row(0)) / BLOCK_ROWS,
                        (position + selection.row(selection.count() - 1)) / BLOCK_ROWS)
                .toArray();
        int[] passed = new int[blocks.length];
        int count = test.select(columns.ofBlocks(blocks), passed);
        int[] rows = selection.rows();
        int kept = 0;
        int next = 0;
        for (int i = 0; i < count; i++) {
            int first = (int) (blocks[passed[i]] * BLOCK_ROWS - position);
            if (rows == null) {
                next = Math.max(next, first - selection.from());
            }
            for (; next < selection.count() && selection.row(next) < first + BLOCK_ROWS; next++) {
                int row = selection.row(next);
                out[kept] = row;
                kept += row >= first ? 1 : 0;
            }
        }
        return kept;
    }
}
