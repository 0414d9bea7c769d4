package dev.quern.aggregate;

import dev.quern.plan.AggregateCall;
import dev.quern.plan.AggregateFunction;

/** Where a percentile lies among some number of values, which are ranked from 0 in ascending order. */
record Percentile(double fraction, boolean descending, boolean continuous) {
    static Percentile of(AggregateCall call) {
        return new Percentile(
                call.fraction(),
                call.order().get(0).descending(),
                call.function() == AggregateFunction.PERCENTILE_CONT);
    }

    /** The rank of the value at it or, in the call's order, before it. */
    long rank(long count) {
        long rank = continuous
                ? (long) (fraction * (double) (count - 1))
                : Math.max(0, (long) Math.ceil(fraction * (double) count) - 1);
        return descending ? count - 1 - rank : rank;
    }

    /** How far it lies from that value towards the next in the call's order, from 0 up to 1. */
    double beyond(long count) {
        double position = fraction * (double) (count - 1);
        return continuous ? position - Math.floor(position) : 0;
    }
}
