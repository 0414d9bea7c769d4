package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.SortKey;
import dev.quern.shuffle.RowOrder;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.Ordering;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.Int128Builder;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.util.concurrent.ThreadLocalRandom;

/** Percentiles of text and intervals. They are selected by their {@linkplain RowOrder#word words}, and never sorted. */
final class WidePercentiles extends Tally {
    private static final SortKey ASCENDING = new SortKey(VALUE, false, false);

    private final MemoryAccount memory;
    private final Cancellation cancellation;

    // The entries that may still hold the rank that is sought.
    private int[] places = {};
    private long[] words = {};
    private long[] weights = {};

    WidePercentiles(AggregateCall call, MemoryAccount memory, Cancellation cancellation) {
        super(call, memory, cancellation);
        this.memory = memory;
        this.cancellation = cancellation;
    }

    @Override
    Vector results(AggregateCall call, int first, int count) {
        GroupedRows entries = grouped();
        Percentile percentile = Percentile.of(call);
        VectorBuilder results = emptyResults(call);
        for (int group = first; group < first + count; group++) {
            int from = entries.start(group);
            int to = entries.start(group + 1);
            if (from == to) {
                results.appendNull();
            } else {
                append(percentile, entries, from, to, results);
            }
        }
        return results.build();
    }

    private void append(Percentile percentile, GroupedRows entries, int from, int to, VectorBuilder results) {
        long total = admit(entries, from, to);
        long rank = percentile.rank(total);
        int place = select(rank, entries, to - from);
        double beyond = percentile.beyond(total);
        if (beyond == 0) {
            results.appendRow(entries.column(place, VALUE), entries.offset(place));
            return;
        }
        Interval start = interval(entries, place);
        admit(entries, from, to);
        Interval end = interval(entries, select(percentile.descending() ? rank - 1 : rank + 1, entries, to - from));
        try {
            Interval gap = end.plus(start.negated());
            Interval between = start.plus(
                    Interval.ofFractions(gap.months() * beyond, gap.days() * beyond, (double) gap.micros() * beyond));
            ((Int128Builder) results).appendInt128(between.high(), between.low());
        } catch (ArithmeticException e) {
            throw new QuernException(ErrorCode.OUT_OF_RANGE, "a percentile is out of range for INTERVAL");
        }
    }

    /** Starts a search among some entries, with their first words, and returns how many values they stand for. */
    private long admit(GroupedRows entries, int from, int to) {
        int count = to - from;
        if (places.length < count) {
            places = memory.grow(places, count);
            words = memory.grow(words, count);
            weights = memory.grow(weights, count);
        }
        long total = 0;
        for (int i = 0; i < count; i++) {
            places[i] = from + i;
            weights[i] = times(entries, from + i);
            words[i] = word(entries, from + i, 0);
            total += weights[i];
        }
        return total;
    }

    private static long word(GroupedRows entries, int place, int index) {
        return RowOrder.word(ASCENDING, entries.column(place, VALUE), entries.offset(place), index);
    }

    /** The place of the admitted entry that has a rank. */
    private int select(long rank, GroupedRows entries, int admitted) {
        int count = admitted;
        long left = rank;
        for (int word = 0; ; word++) {
            for (int side = 1; side != 0; ) {
                if (count > Batch.DEFAULT_ROWS) {
                    cancellation.check();
                }
                long pivot = words[ThreadLocalRandom.current().nextInt(count)];
                long below = 0;
                long above = 0;
                long all = 0;
                for (int i = 0; i < count; i++) {
                    below += weights[i] * Ordering.lessBit(words[i], pivot);
                    above += weights[i] * Ordering.lessBit(pivot, words[i]);
                    all += weights[i];
                }
                side = left < below ? -1 : left < all - above ? 0 : 1;
                left -= side < 0 ? 0 : side == 0 ? below : all - above;
                count = keep(side, pivot, count);
            }
            if (count == 1 || !RowOrder.continues(entries.column(places[0], VALUE), entries.offset(places[0]), word)) {
                return places[0];
            }
            for (int i = 0; i < count; i++) {
                words[i] = word(entries, places[i], word + 1);
            }
        }
    }

    /** Keeps the entries whose comparison with the pivot has this sign, and returns how many they are. */
    private int keep(int side, long pivot, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long word = words[i];
            places[kept] = places[i];
            weights[kept] = weights[i];
            words[kept] = word;
            int difference = Ordering.lessBit(pivot, word) - Ordering.lessBit(word, pivot) - side;
            kept += (difference * difference - 1) >>> 31;
        }
        return kept;
    }

    private static Interval interval(GroupedRows entries, int place) {
        Int128Vector values = (Int128Vector) entries.column(place, VALUE);
        return Interval.unpack(values.highAt(entries.offset(place)), values.low()[entries.offset(place)]);
    }
}
