package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.plan.AggregateCall;
import dev.quern.type.PhysicalType;
import dev.quern.vector.FlatVector;
import dev.quern.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one aggregate for every group, in primitive arrays indexed by group number.
 *
 * <p>It never sees a NULL. Where {@code groups} is null, every row belongs to group 0. The vectors that it returns are
 * valid until its next call.
 */
interface Accumulator {
    static Accumulator of(AggregateCall call, MemoryAccount memory, Cancellation cancellation) {
        return switch (call.function()) {
            case COUNT -> new Count(memory);
            case SUM, AVG ->
                call.argumentTypes().get(0).physical() == PhysicalType.DOUBLE
                        ? new DoubleSum(call, memory)
                        : new ExactSum(call, memory);
            case MIN, MAX ->
                switch (call.resultType().physical()) {
                    case LONG, DOUBLE -> new NarrowExtreme(call, memory);
                    case INT128, BYTES -> new WideExtreme(call, memory);
                };
        };
    }

    /** Makes room for more groups, which start empty. */
    void grow(int capacity);

    void add(int @Nullable [] groups, FlatVector[] arguments, int count);

    void merge(int @Nullable [] groups, FlatVector[] states, int count);

    /** The state columns of {@code count} groups, starting with group {@code first}. */
    List<Vector> states(int first, int count);

    Vector results(int first, int count);

    static int group(int @Nullable [] groups, int row) {
        return groups == null ? 0 : groups[row];
    }
}
