package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;
import dev.quern.type.ErrorCode;
import dev.quern.type.Interval;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Builder;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SUM and AVG of intervals, part by part. */
final class IntervalSum implements Accumulator {
    private static final int MONTHS = 0;
    private static final int DAYS = 1;
    private static final int MICROS = 2;
    private static final int COUNT = 3;

    private final boolean average;
    private final MemoryAccount memory;
    private final BatchScratch scratch = new BatchScratch();
    private final Int128Builder results = new Int128Builder(MemoryAccount.UNTRACKED);
    private final long[][] sums = new long[COUNT + 1][0];

    IntervalSum(AggregateCall call, MemoryAccount memory) {
        this.average = call.function() == AggregateFunction.AVG;
        this.memory = memory;
    }

    @Override
    public void grow(int capacity) {
        Arrays.setAll(sums, part -> memory.grow(sums[part], capacity));
    }

    @Override
    public void add(int @Nullable [] groups, FlatVector[] arguments, int count) {
        Int128Vector values = (Int128Vector) arguments[0];
        for (int row = 0; row < count; row++) {
            int group = Accumulator.group(groups, row);
            Interval value = Interval.unpack(values.highAt(row), values.low()[row]);
            addPart(MONTHS, group, value.months());
            addPart(DAYS, group, value.days());
            addPart(MICROS, group, value.micros());
            sums[COUNT][group]++;
        }
    }

    @Override
    public void merge(int @Nullable [] groups, FlatVector[] states, int count) {
        for (int part = 0; part < sums.length; part++) {
            long[] partial = ((LongVector) states[part]).values();
            for (int row = 0; row < count; row++) {
                addPart(part, Accumulator.group(groups, row), partial[row]);
            }
        }
    }

    private void addPart(int part, int group, long value) {
        try {
            sums[part][group] = Math.addExact(sums[part][group], value);
        } catch (ArithmeticException e) {
            throw outOfRange();
        }
    }

    @Override
    public List<Vector> states(int first, int count) {
        List<Vector> parts = Stream.of(sums).<Vector>map(LongVector::of).toList();
        return scratch.take(new Batch(parts, sums[COUNT].length), new Selection(null, first, count))
                .columns();
    }

    @Override
    public Vector results(int first, int count) {
        results.clear();
        for (int group = first; group < first + count; group++) {
            if (sums[COUNT][group] == 0) {
                results.appendNull();
            } else {
                appendResult(sums[MONTHS][group], sums[DAYS][group], sums[MICROS][group], (double) sums[COUNT][group]);
            }
        }
        return results.build();
    }

    private void appendResult(long months, long days, long micros, double values) {
        try {
            Interval result = average
                    ? Interval.ofFractions((double) months / values, (double) days / values, (double) micros / values)
                    : Interval.of(months, days, micros);
            results.appendInt128(result.high(), result.low());
        } catch (ArithmeticException e) {
            throw outOfRange();
        }
    }

    private static QuernException outOfRange() {
        return new QuernException(ErrorCode.OUT_OF_RANGE, "a sum is out of range for INTERVAL");
    }
}
