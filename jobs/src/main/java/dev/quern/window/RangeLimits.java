package dev.quern.window;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.OperatorContext;
import dev.quern.plan.Expr;
import dev.quern.type.DataType;
import dev.quern.type.Dates;
import dev.quern.type.Decimals;
import dev.quern.type.Int128;
import dev.quern.type.Interval;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.type.WallClock;
import dev.quern.vector.DoubleBuilder;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Int128Builder;
import dev.quern.vector.Int128Vector;
import dev.quern.vector.LongBuilder;
import dev.quern.vector.LongVector;
import dev.quern.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;

/** Moves the keys of a RANGE frame by its offset. Nothing overflows: a limit past every possible key is NULL. */
final class RangeLimits {
    /** The distance between any two exact keys is less than twice this. */
    private static final BigInteger FAR = BigInteger.TEN.pow(DataType.MAX_PRECISION);

    /** Far outside the years 1 to 9999, and safe to turn into microseconds. */
    private static final long FAR_DAY = 50_000_000;

    private final DataType type;
    private final Expr.Literal offset;
    private final boolean upward;
    private final boolean lower;
    private final WallClock clock;
    private final VectorBuilder limits;

    /**
     * For keys of a type.
     *
     * @param upward whether the offset is added, not subtracted
     * @param lower whether the frame has the keys from the limit up, not down
     */
    RangeLimits(DataType type, Expr.Literal offset, boolean upward, boolean lower, OperatorContext context) {
        this.type = type;
        this.offset = offset;
        this.upward = upward;
        this.lower = lower;
        clock = WallClock.of(type.equals(DataType.TIMESTAMPTZ) ? context.query().timeZone() : "UTC");
        limits = VectorBuilder.of(type.physical(), MemoryAccount.UNTRACKED);
    }

    boolean isUpward() {
        return upward;
    }

    /** Valid until the next call. The limit of a NULL key means nothing. */
    FlatVector compute(FlatVector keys, int count) {
        limits.clear();
        switch (type.kind()) {
            case REAL, DOUBLE -> floating(((DoubleVector) keys).values(), count);
            case DATE, TIMESTAMP, TIMESTAMPTZ -> calendar((LongVector) keys, count);
            default -> exact(keys, count);
        }
        return limits.build();
    }

    private void floating(double[] keys, int count) {
        double distance = ((Value.OfDouble) offset.value()).value();
        // An infinite distance back from an infinite key may reach any number.
        double anywhere = lower ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            double limit = upward ? keys[i] + distance : keys[i] - distance;
            ((DoubleBuilder) limits).appendDouble(Double.isNaN(limit) && !Double.isNaN(keys[i]) ? anywhere : limit);
        }
    }

    private void exact(FlatVector keys, int count) {
        BigInteger distance = exactDistance();
        // In halves, because the whole may need 129 bits.
        Int128 half = new Int128().set(distance.shiftRight(1));
        Int128 rest = new Int128().set(distance.subtract(distance.shiftRight(1)));
        DataType range = type.physical() == PhysicalType.LONG ? DataType.BIGINT : type;
        Int128 limit = new Int128();
        for (int i = 0; i < count; i++) {
            if (keys instanceof Int128Vector wide) {
                limit.set(wide.highAt(i), wide.low()[i]);
            } else {
                limit.set(((LongVector) keys).values()[i]);
            }
            if (!limit.add(half).add(rest).fits(range)) {
                limits.appendNull();
            } else if (limits instanceof LongBuilder longs) {
                longs.appendLong(limit.low());
            } else {
                ((Int128Builder) limits).appendInt128(limit.high(), limit.low());
            }
        }
    }

    /** In the units of the key, with its sign, and rounded so that the frame has the same keys. */
    private BigInteger exactDistance() {
        BigDecimal distance;
        if (offset.type().equals(DataType.INTERVAL)) {
            // A time of day moves only by the time of an interval. Any other key here is the span of one.
            distance = BigDecimal.valueOf(
                    type.equals(DataType.TIME)
                            ? interval().micros()
                            : interval().high());
        } else {
            distance =
                    Decimals.toBigDecimal(offset.value(), offset.type().scale()).movePointRight(type.scale());
        }
        distance = distance.min(new BigDecimal(FAR.shiftLeft(1)));
        return (upward ? distance : distance.negate())
                .setScale(0, lower ? RoundingMode.CEILING : RoundingMode.FLOOR)
                .toBigInteger();
    }

    private Interval interval() {
        Value.OfInt128 packed = (Value.OfInt128) offset.value();
        return Interval.unpack(packed.high(), packed.low());
    }

    private void calendar(LongVector keys, int count) {
        Interval interval = interval();
        boolean dates = type.equals(DataType.DATE);
        for (int i = 0; i < count; i++) {
            long key = keys.isNull(i) ? 0 : keys.values()[i];
            long limit = shifted(dates ? key * Dates.MICROS_PER_DAY : key, interval);
            ((LongBuilder) limits)
                    .appendLong(dates ? Dates.dayOf(limit) + (lower && Dates.timeOf(limit) > 0 ? 1 : 0) : limit);
        }
    }

    /** As the operators + and - do it, but to any year. */
    private long shifted(long key, Interval interval) {
        long sign = upward ? 1 : -1;
        long moved = key;
        if ((interval.months() | interval.days()) != 0) {
            long local = clock.toLocal(key);
            long day = Dates.dayOf(local);
            if (interval.months() != 0) {
                day = LocalDate.ofEpochDay(day)
                        .plusMonths(sign * interval.months())
                        .toEpochDay();
            }
            day = Math.max(-FAR_DAY, Math.min(FAR_DAY, day + sign * interval.days()));
            moved = clock.toInstant(day * Dates.MICROS_PER_DAY + Dates.timeOf(local));
        }
        long farthest = FAR_DAY * Dates.MICROS_PER_DAY;
        return moved + sign * Math.max(-farthest, Math.min(farthest, interval.micros()));
    }
}
