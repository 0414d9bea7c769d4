package dev.quern.window;

import dev.quern.plan.SortKey;
import dev.quern.plan.WindowFrame;
import dev.quern.vector.FlatVector;

/** An end of a RANGE frame with an offset. One cursor passes over the keys once, as in PostgreSQL. */
final class RangeEdge implements Frames.Edge {
    private final boolean isEnd;
    private final SortKey key;
    private final HeldRows held;
    private final RangeLimits limits;
    private long cursor;

    RangeEdge(WindowFrame.Bound bound, boolean isEnd, CallInput input) {
        this.isEnd = isEnd;
        key = input.step().order().get(0);
        held = input.rows();
        limits = new RangeLimits(
                input.step().types().get(key.column()),
                bound.offset(),
                (bound.side() == WindowFrame.Side.FOLLOWING) != key.descending(),
                isEnd == key.descending(),
                input.context());
    }

    @Override
    public void find(Slice slice, long[] rows) {
        FlatVector keys = held.page(slice.first)[key.column()];
        FlatVector reached = limits.compute(keys, slice.count);
        long row = cursor;
        for (int i = 0; i < slice.count; i++) {
            if (keys.isNull(i)) {
                // No distance leads to or from NULL, so its peers are all that it reaches.
                row = isEnd ? slice.peers.ends[i] : slice.peers.starts[i];
            } else {
                row = Math.max(row, slice.partitions.starts[i]);
                while (row < slice.partitions.ends[i] && liesBefore(row, reached, i)) {
                    row++;
                }
            }
            rows[i] = row;
        }
        cursor = row;
    }

    private boolean liesBefore(long row, FlatVector reached, int index) {
        FlatVector page = held.page(row)[key.column()];
        int offset = held.offset(row);
        if (page.isNull(offset)) {
            return key.nullsFirst();
        }
        int order = reached.isNull(index) ? (limits.isUpward() ? -1 : 1) : page.compare(offset, reached, index);
        return order == 0 ? isEnd : (order < 0) != key.descending();
    }
}
