package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.plan.SortKey;
import dev.quern.shuffle.GroupNumbers;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.BytesVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Builder;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import dev.quern.vector.RowPages;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** MODE, and percentiles of text and 128-bit values. It counts each group's distinct values, and sorts them at the end. */
final class Tally extends Accumulator.Shared {
    private static final int VALUE = 0;
    private static final int TIMES = 1;
    private static final int GROUP = 2;

    private final List<DataType> types;
    private final MemoryAccount memory;
    private final MemoryAccount sortedMemory;
    private final Cancellation cancellation;
    /** Numbers the pairs of a value and a group. */
    private final GroupNumbers pairs;

    private final PackedRows packing;
    private final VectorScratch scratch = new VectorScratch();
    private long[] times = {};
    private int capacity;
    private @Nullable GroupedRows sorted;

    Tally(AggregateCall call, MemoryAccount memory, Cancellation cancellation) {
        super(call);
        this.types = List.of(call.argumentTypes().get(0), DataType.BIGINT);
        this.memory = memory;
        this.sortedMemory = memory.child();
        this.cancellation = cancellation;
        this.pairs = new GroupNumbers(GroupedRows.withGroup(call.argumentTypes()), memory);
        this.packing = new PackedRows(types, memory);
    }

    @Override
    public void grow(int capacity) {
        this.capacity = capacity;
        sorted = null;
    }

    @Override
    public boolean addCoded(int @Nullable [] groups, DictionaryVector values) {
        count(groups, values, values.size());
        return true;
    }

    @Override
    public void add(int @Nullable [] groups, FlatVector[] arguments, int count) {
        count(groups, arguments[0], count);
    }

    private void count(int @Nullable [] groups, Vector values, int count) {
        int[] numbers = number(Batch.of(count, values, GroupedRows.groupColumn(groups, count, scratch)));
        for (int row = 0; row < count; row++) {
            times[numbers[row]]++;
        }
    }

    @Override
    public void merge(int @Nullable [] groups, FlatVector[] states, int count) {
        packing.unpack(groups, (BytesVector) states[0], count, rows -> {
            int[] numbers = number(rows.project(List.of(VALUE, GROUP)));
            long[] partial = ((LongVector) rows.column(TIMES)).values();
            for (int row = 0; row < rows.rowCount(); row++) {
                times[numbers[row]] += partial[row];
            }
        });
    }

    private int[] number(Batch valuesAndGroups) {
        int[] numbers = scratch.codes(valuesAndGroups.rowCount());
        pairs.assign(valuesAndGroups, numbers);
        if (pairs.size() > times.length) {
            times = memory.grow(times, Math.max(pairs.size(), 2 * times.length));
        }
        sorted = null;
        return numbers;
    }

    private GroupedRows sorted() {
        if (sorted == null) {
            sortedMemory.close();
            Batch keys = pairs.keys();
            RowPages rows = new RowPages(GroupedRows.withGroup(types), sortedMemory);
            Batch counted =
                    Batch.of(pairs.size(), keys.column(0), new LongVector(times, null, pairs.size()), keys.column(1));
            // Coded values came with their NULLs.
            for (int first = 0; first < pairs.size(); first += Batch.DEFAULT_ROWS) {
                int[] present = IntStream.range(first, Math.min(pairs.size(), first + Batch.DEFAULT_ROWS))
                        .filter(pair -> !counted.column(VALUE).isNull(pair))
                        .toArray();
                rows.append(counted, Selection.of(present, present.length));
            }
            sorted = new GroupedRows(
                    rows, GROUP, capacity, List.of(new SortKey(VALUE, false, false)), sortedMemory, cancellation);
        }
        return sorted;
    }

    @Override
    public List<Vector> states(int first, int count) {
        return List.of(packing.pack(sorted(), first, count));
    }

    @Override
    Vector results(AggregateCall call, int first, int count) {
        GroupedRows rows = sorted();
        boolean descending = call.order().get(0).descending();
        Percentile percentile = call.function() == AggregateFunction.MODE ? null : Percentile.of(call);
        VectorBuilder results = VectorBuilder.of(call.resultType().physical(), MemoryAccount.UNTRACKED);
        for (int group = first; group < first + count; group++) {
            int from = rows.start(group);
            int to = rows.start(group + 1);
            if (from == to) {
                results.appendNull();
            } else if (percentile == null) {
                int place = mostFrequent(rows, from, to, descending);
                results.appendRow(rows.column(place, VALUE), rows.offset(place));
            } else {
                appendPercentile(percentile, rows, from, to, results);
            }
        }
        return results.build();
    }

    private int mostFrequent(GroupedRows rows, int from, int to, boolean lastWins) {
        boolean intervals = types.get(VALUE).equals(DataType.INTERVAL);
        int best = from;
        long most = 0;
        long run = 0;
        for (int place = from; place < to; place++) {
            // Intervals of one span are equal, however they are spelt.
            boolean same = intervals
                    && place > from
                    && interval(rows, place).high() == interval(rows, place - 1).high();
            run = (same ? run : 0) + times(rows, place);
            if (run > most || (lastWins && run == most)) {
                most = run;
                best = place;
            }
        }
        return best;
    }

    private static void appendPercentile(
            Percentile percentile, GroupedRows rows, int from, int to, VectorBuilder results) {
        long total = 0;
        for (int place = from; place < to; place++) {
            total += times(rows, place);
        }
        long rank = percentile.rank(total);
        int place = placeOf(rank, rows, from);
        double beyond = percentile.beyond(total);
        if (beyond == 0) {
            results.appendRow(rows.column(place, VALUE), rows.offset(place));
            return;
        }
        Interval start = interval(rows, place);
        Interval end = interval(rows, placeOf(percentile.descending() ? rank - 1 : rank + 1, rows, from));
        try {
            Interval gap = end.plus(start.negated());
            Interval between = start.plus(
                    Interval.ofFractions(gap.months() * beyond, gap.days() * beyond, (double) gap.micros() * beyond));
            ((Int128Builder) results).appendInt128(between.high(), between.low());
        } catch (ArithmeticException e) {
            throw new QuernException(ErrorCode.OUT_OF_RANGE, "a percentile is out of range for INTERVAL");
        }
    }

    private static int placeOf(long rank, GroupedRows rows, int from) {
        int place = from;
        for (long passed = times(rows, place); passed <= rank; passed += times(rows, place)) {
            place++;
        }
        return place;
    }

    private static long times(GroupedRows rows, int place) {
        return ((LongVector) rows.column(place, TIMES)).values()[rows.offset(place)];
    }

    private static Interval interval(GroupedRows rows, int place) {
        Int128Vector values = (Int128Vector) rows.column(place, VALUE);
        return Interval.unpack(values.highAt(rows.offset(place)), values.low()[rows.offset(place)]);
    }
}
