package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.plan.AggregateCall;
import dev.quern.type.Ordering;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Builder;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Percentiles of 128-bit decimals. Most such values fit a long, and are held and selected as longs. The others lie below or
 * above all of those, and are held apart, as their two halves.
 */
final class DecimalPercentiles extends Accumulator.Shared {
    private final MemoryAccount memory;
    private final Cancellation cancellation;
    private final GroupedLongs narrow;
    private final GroupedLongs halves;
    private final VectorScratch narrowScratch = new VectorScratch();
    private final VectorScratch wideScratch = new VectorScratch();

    /** Selecting reorders, and the halves must stay in pairs. */
    private long[] words = {};

    DecimalPercentiles(AggregateCall call, MemoryAccount memory, Cancellation cancellation) {
        super(call);
        this.memory = memory;
        this.cancellation = cancellation;
        this.narrow = new GroupedLongs(memory, cancellation);
        this.halves = new GroupedLongs(memory, cancellation);
    }

    @Override
    public void grow(int capacity) {
        narrow.grow(capacity);
        halves.grow(capacity);
    }

    @Override
    public void add(int @Nullable [] groups, FlatVector[] arguments, int count) {
        Int128Vector values = (Int128Vector) arguments[0];
        if (values.high() == null) {
            narrow.append(groups, values.low(), count);
            return;
        }
        long[] fitting = narrowScratch.longs(count);
        int[] fittingGroups = narrowScratch.codes(count);
        long[] pairs = wideScratch.longs(2 * count);
        int[] pairGroups = wideScratch.codes(2 * count);
        int fits = 0;
        int split = 0;
        for (int row = 0; row < count; row++) {
            long low = values.low()[row];
            int group = Accumulator.group(groups, row);
            if (values.highAt(row) == low >> 63) {
                fittingGroups[fits] = group;
                fitting[fits++] = low;
            } else {
                pairGroups[split] = group;
                pairs[split++] = values.highAt(row);
                pairGroups[split] = group;
                pairs[split++] = low;
            }
        }
        narrow.append(fittingGroups, fitting, fits);
        halves.append(pairGroups, pairs, split);
    }

    @Override
    public void merge(int @Nullable [] groups, FlatVector[] states, int count) {
        narrow.unpack(groups, (BytesVector) states[0], count);
        halves.unpack(groups, (BytesVector) states[1], count);
    }

    @Override
    public List<Vector> states(int first, int count) {
        return List.of(narrow.pack(first, count), halves.pack(first, count));
    }

    @Override
    Vector results(AggregateCall call, int first, int count) {
        Percentile percentile = Percentile.of(call);
        Int128Builder results = (Int128Builder) emptyResults(call);
        for (int group = first; group < first + count; group++) {
            append(percentile, group, results);
        }
        return results.build();
    }

    private void append(Percentile percentile, int group, Int128Builder results) {
        long[] longs = narrow.arrange();
        long[] pairs = halves.arrange();
        int from = narrow.start(group);
        int fitting = narrow.start(group + 1) - from;
        int wideFrom = halves.start(group);
        int wide = (halves.start(group + 1) - wideFrom) / 2;
        long total = (long) fitting + wide;
        if (total == 0) {
            results.appendNull();
            return;
        } else if (total > Batch.DEFAULT_ROWS) {
            cancellation.check();
        }
        long rank = percentile.rank(total);
        int negative = countBelow(0, pairs, wideFrom, wide);
        if (rank >= negative && rank - negative < fitting) {
            long value = QuickSelect.select(longs, from, from + fitting, from + (int) (rank - negative));
            results.appendInt128(value >> 63, value);
        } else {
            appendWide((int) (rank < negative ? rank : rank - fitting), pairs, wideFrom, wide, results);
        }
    }

    /** Selects the high half, and then the low one among the pairs that have it. */
    private void appendWide(int rank, long[] pairs, int from, int count, Int128Builder results) {
        words = words.length < count ? memory.grow(words, count) : words;
        for (int i = 0; i < count; i++) {
            words[i] = pairs[from + 2 * i];
        }
        long high = QuickSelect.select(words, 0, count, rank);
        int ties = 0;
        for (int i = 0; i < count; i++) {
            words[ties] = pairs[from + 2 * i + 1] ^ Long.MIN_VALUE;
            ties += pairs[from + 2 * i] == high ? 1 : 0;
        }
        long low = QuickSelect.select(words, 0, ties, rank - countBelow(high, pairs, from, count));
        results.appendInt128(high, low ^ Long.MIN_VALUE);
    }

    private static int countBelow(long high, long[] pairs, int from, int count) {
        int below = 0;
        for (int i = 0; i < count; i++) {
            below += Ordering.lessBit(pairs[from + 2 * i], high);
        }
        return below;
    }
}
