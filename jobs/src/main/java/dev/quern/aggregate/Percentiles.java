package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.plan.AggregateCall;
import dev.quern.type.Ordering;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DoubleBuilder;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongBuilder;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Percentiles of longs and doubles, which are held as longs that order in the same way, and are never sorted. */
final class Percentiles extends Accumulator.Shared {
    private final Cancellation cancellation;
    private final GroupedLongs values;
    private final VectorScratch scratch = new VectorScratch();

    Percentiles(AggregateCall call, MemoryAccount memory, Cancellation cancellation) {
        super(call);
        this.cancellation = cancellation;
        this.values = new GroupedLongs(memory, cancellation);
    }

    @Override
    public void grow(int capacity) {
        values.grow(capacity);
    }

    @Override
    public void add(int @Nullable [] groups, FlatVector[] arguments, int count) {
        values.append(groups, NarrowExtreme.keys(arguments[0], count, scratch), count);
    }

    @Override
    public void merge(int @Nullable [] groups, FlatVector[] states, int count) {
        values.unpack(groups, (BytesVector) states[0], count);
    }

    @Override
    public List<Vector> states(int first, int count) {
        return List.of(values.pack(first, count));
    }

    @Override
    Vector results(AggregateCall call, int first, int count) {
        long[] all = values.arrange();
        Percentile percentile = Percentile.of(call);
        VectorBuilder results = emptyResults(call);
        for (int group = first; group < first + count; group++) {
            int from = values.start(group);
            int to = values.start(group + 1);
            if (to - from > Batch.DEFAULT_ROWS) {
                cancellation.check();
            }
            if (from == to) {
                results.appendNull();
            } else if (results instanceof DoubleBuilder doubles) {
                doubles.appendDouble(interpolate(percentile, all, from, to));
            } else {
                ((LongBuilder) results)
                        .appendLong(QuickSelect.select(all, from, to, from + (int) percentile.rank(to - from)));
            }
        }
        return results.build();
    }

    private static double interpolate(Percentile percentile, long[] keys, int from, int to) {
        int place = from + (int) percentile.rank(to - from);
        double beyond = percentile.beyond(to - from);
        if (beyond == 0) {
            return Ordering.fromKey(QuickSelect.select(keys, from, to, place));
        }
        int lowerPlace = percentile.descending() ? place - 1 : place;
        double lower = Ordering.fromKey(QuickSelect.select(keys, from, to, lowerPlace));
        double upper = Ordering.fromKey(QuickSelect.least(keys, lowerPlace + 1, to));
        return percentile.descending() ? upper + beyond * (lower - upper) : lower + beyond * (upper - lower);
    }
}
