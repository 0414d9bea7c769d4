package dev.quern.operator;

import dev.quern.expression.Evaluator;
import dev.quern.expression.Expressions;
import dev.quern.function.Strides;
import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Int128;
import dev.quern.type.Interval;
import dev.quern.type.Ordering;
import dev.quern.type.PhysicalType;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import dev.quern.type.WallClock;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each row for each value from its start to its stop. It adds a column for the value and, if the step's types
 * have room for one, a second that counts from 1.
 */
public final class SeriesOperator extends StreamingOperator {
    private final Step.Generate step;
    private final OperatorContext context;
    private final int inputWidth;
    private final boolean numbered;
    private final DataType type;
    private final DataType strideType;
    private final boolean daysVary;
    private final BatchScratch arguments = new BatchScratch();
    private final BatchScratch repeated = new BatchScratch();
    private final Int128 wide = new Int128();
    private final int[] rows;
    private final long[] lows;
    private final long[] highs;
    private final long[] ordinals;
    private @Nullable Evaluator calendar;
    private Batch input = Batch.of(0);
    private int count;
    private boolean wanted = true;

    public SeriesOperator(Step.Generate step, int inputWidth, OperatorContext context, Operator next) {
        super(next);
        this.step = step;
        this.context = context;
        this.inputWidth = inputWidth;
        numbered = step.types().size() == inputWidth + 2;
        type = step.types().get(inputWidth);
        strideType = step.types().get(step.arguments().get(2));
        daysVary = type.equals(DataType.TIMESTAMPTZ)
                && !WallClock.of(context.query().timeZone()).isFixed();
        rows = new int[context.batchRows()];
        lows = new long[rows.length];
        highs = new long[type.physical() == PhysicalType.INT128 ? rows.length : 0];
        ordinals = new long[rows.length];
    }

    @Override
    public boolean push(Batch batch) {
        input = batch;
        FlatVector[] given = arguments.flatten(batch.project(step.arguments()));
        for (int row = 0; wanted && row < batch.rowCount(); row++) {
            if (given[0].isNull(row) || given[1].isNull(row) || given[2].isNull(row)) {
                continue;
            } else if (given[0] instanceof Int128Vector starts) {
                decimals(row, starts, (Int128Vector) given[1], (Int128Vector) given[2]);
                continue;
            }
            long start = ((LongVector) given[0]).values()[row];
            long stop = ((LongVector) given[1]).values()[row];
            if (given[2] instanceof Int128Vector intervals) {
                moments(
                        row,
                        start,
                        stop,
                        Interval.unpack(intervals.highAt(row), intervals.low()[row]));
            } else {
                evenly(row, start, stop, ((LongVector) given[2]).values()[row]);
            }
        }
        emit();
        return wanted;
    }

    private void evenly(int row, long start, long stop, long stride) {
        Strides.check(stride);
        if (Strides.isEmpty(start, stop, stride)) {
            return;
        }
        long last = Strides.laterValues(start, stop, stride);
        boolean ends = false;
        for (long done = 0; wanted && !ends; ) {
            int room = rows.length - count;
            ends = Long.compareUnsigned(last - done, room) < 0;
            int length = ends ? (int) (last - done) + 1 : room;
            Arrays.fill(rows, count, count + length, row);
            fill(lows, count, length, start + done * stride, stride);
            fill(ordinals, count, numbered ? length : 0, done + 1, 1);
            done += length;
            advance(length);
        }
    }

    /** Writes {@code length} values of a series, from index {@code from} on. */
    public static void fill(long[] values, int from, int length, long first, long stride) {
        long value = first;
        for (int i = from; i < from + length; i++, value += stride) {
            values[i] = value;
        }
    }

    private void decimals(int row, Int128Vector starts, Int128Vector stops, Int128Vector strides) {
        long strideHigh = strides.highAt(row);
        long strideLow = strides.low()[row];
        Strides.check(strideHigh | strideLow);
        int direction = strideHigh < 0 ? -1 : 1;
        wide.set(starts.highAt(row), starts.low()[row]);
        for (long ordinal = 1; wanted && wide.fits(type); ordinal++) {
            if (Ordering.compare(wide.high(), wide.low(), stops.highAt(row), stops.low()[row]) * direction > 0) {
                return;
            }
            highs[count] = wide.high();
            add(row, wide.low(), ordinal);
            wide.add(strideHigh, strideLow);
        }
    }

    /** Each value is the one before plus the interval, so a month after 31 January loses the 31st for good. */
    private void moments(int row, long start, long stop, Interval stride) {
        long span = stride.high();
        if (stride.months() == 0 && (stride.days() == 0 || !daysVary)) {
            evenly(row, start, stop, span);
            return;
        }
        Strides.check(span);
        if (calendar == null) {
            Expr sum = Expressions.call("+", new Expr.Column(0, type), new Expr.Column(1, strideType));
            calendar = Evaluator.of(sum, context.query());
        }
        long[] moment = {start};
        Batch terms = Batch.of(
                1, LongVector.of(moment), new Int128Vector(new long[] {span}, new long[] {stride.low()}, null, 1));
        for (long ordinal = 1; wanted && (span > 0 ? moment[0] <= stop : moment[0] >= stop); ordinal++) {
            add(row, moment[0], ordinal);
            try {
                moment[0] = ((Value.OfLong) calendar.evaluate(terms).value(0)).value();
            } catch (QuernException failure) {
                if (failure.code() != ErrorCode.OUT_OF_RANGE) {
                    throw failure;
                }
                // What is past the last timestamp is past the stop too.
                return;
            }
        }
    }

    private void add(int row, long low, long ordinal) {
        rows[count] = row;
        lows[count] = low;
        ordinals[count] = ordinal;
        advance(1);
    }

    private void advance(int added) {
        count += added;
        if (count == rows.length) {
            emit();
        }
    }

    private void emit() {
        if (count == 0) {
            return;
        }
        context.cancellation().check();
        List<Vector> columns = new ArrayList<>(inputWidth + 2);
        columns.addAll(repeated.take(input, Selection.of(rows, count)).columns());
        columns.add(highs.length == 0 ? new LongVector(lows, null, count) : new Int128Vector(highs, lows, null, count));
        if (numbered) {
            columns.add(new LongVector(ordinals, null, count));
        }
        wanted = next.push(new Batch(columns, count));
        count = 0;
    }
}
