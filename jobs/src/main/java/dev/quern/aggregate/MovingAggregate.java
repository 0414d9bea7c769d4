package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.AggregateCall;
import dev.quern.type.DataType;
import dev.quern.vector.FlatVector;
import dev.quern.vector.VectorBuilder;

/** An aggregate of values that come and go, in logarithmic time for each. One thread only. */
public sealed interface MovingAggregate permits MovingPercentile, MovingWidePercentile, MovingMode {
    /** Whether the call is a percentile or the mode, of anything but intervals. */
    static boolean serves(AggregateCall call) {
        return switch (call.state()) {
            case VALUES, WIDE_VALUES, TALLY, FREQUENCIES -> !call.resultType().equals(DataType.INTERVAL);
            default -> false;
        };
    }

    static MovingAggregate of(AggregateCall call, MemoryAccount memory) {
        return switch (call.state()) {
            case FREQUENCIES -> new MovingMode(call, memory);
            case VALUES -> new MovingPercentile(call, memory);
            default -> new MovingWidePercentile(call, memory);
        };
    }

    /** Takes a row of an immutable vector. It is quickest when the same few vectors come again and again. */
    void add(FlatVector values, int row);

    /** Takes back a value that was added. */
    void remove(FlatVector values, int row);

    void appendResult(VectorBuilder results);

    /** Whether most of its memory is for values that have gone, so that it should be cleared and filled again. */
    default boolean isBloated() {
        return false;
    }

    /** Forgets every value. */
    void clear();

    /** Frees its memory. */
    default void close() {
        clear();
    }
}
