package dev.quern.window;

import dev.quern.operator.Cancellation;
import dev.quern.operator.OperatorContext;
import dev.quern.vector.Batch;
import dev.quern.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Adds ranges of held rows to the groups of an aggregator, in order, and a batch at a time however short the ranges are. */
final class RangeFeeder {
    private final List<HeldRows.Reader> readers;
    private final BiConsumer<int[], Batch> target;
    private final Cancellation cancellation;
    private final long[] rows;
    private final int[] groups;
    private int count;

    RangeFeeder(HeldRows held, List<Integer> columns, BiConsumer<int[], Batch> target, OperatorContext context) {
        this.target = target;
        readers = columns.stream().map(held::reader).toList();
        cancellation = context.cancellation();
        rows = new long[context.batchRows()];
        groups = new int[context.batchRows()];
    }

    /** The rows may wait for {@link #flush}. */
    void add(long from, long to, int group) {
        for (long row = from; row < to; row++) {
            rows[count] = row;
            groups[count] = group;
            if (++count == rows.length) {
                flush();
            }
        }
    }

    void flush() {
        if (count > 0) {
            cancellation.check();
            Vector[] columns = new Vector[readers.size()];
            Arrays.setAll(columns, i -> readers.get(i).gather(rows, count));
            target.accept(groups, Batch.of(count, columns));
            count = 0;
        }
    }
}
