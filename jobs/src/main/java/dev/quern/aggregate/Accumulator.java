package dev.quern.aggregate;

import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.plan.AggregateCall;
import dev.quern.vector.Batch;
import dev.quern.vector.Codes;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.DictionaryVector;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one aggregate for every group, in primitive arrays indexed by group number.
 *
 * <p>It sees only the rows that count, and no empty state that is NULL. Where {@code groups} is null, every row belongs
 * to group 0. The vectors that it returns are valid until its next call.
 */
interface Accumulator {
    static Accumulator of(AggregateCall call, MemoryAccount memory, Cancellation cancellation) {
        return switch (call.state()) {
            case COUNT -> new Count(call, memory);
            case EXACT_SUM -> new ExactSum(call, memory);
            case DOUBLE_SUM -> new DoubleSum(call, memory);
            case INTERVAL_SUM -> new IntervalSum(call, memory);
            case EXTREME ->
                NarrowExtreme.serves(call) ? new NarrowExtreme(call, memory) : new WideExtreme(call, memory);
            case BITS -> new Bitwise(call, memory);
            case MOMENTS -> new Moments(call, memory);
            case VALUES -> new Percentiles(call, memory, cancellation);
            case WIDE_VALUES -> new DecimalPercentiles(call, memory, cancellation);
            case TALLY -> new WidePercentiles(call, memory, cancellation);
            case FREQUENCIES -> new Mode(call, memory, cancellation);
            case ROWS -> new Concatenation(call, memory, cancellation);
            case SKETCH -> new DistinctSketches(memory);
        };
    }

    /** Makes room for more groups, which start empty. */
    void grow(int capacity);

    /** Adds an only argument without decoding it, NULLs and all, or returns false to have it flat. */
    default boolean addCoded(int @Nullable [] groups, DictionaryVector values) {
        return false;
    }

    /** Adds rows by their lists, or returns false to have them by their group numbers. */
    default boolean addListed(GroupLists lists, FlatVector[] arguments) {
        return false;
    }

    void add(int @Nullable [] groups, FlatVector[] arguments, int count);

    void merge(int @Nullable [] groups, FlatVector[] states, int count);

    /** The state columns of {@code count} groups, starting with group {@code first}. */
    List<Vector> states(int first, int count);

    Vector results(int first, int count);

    /** The state columns of groups of one row each, if they follow from the arguments without any work. These may be NULL. */
    default @Nullable List<Vector> statesOfRows(Batch arguments) {
        return null;
    }

    static Vector repeated(long value, int count) {
        return new ConstantVector(LongVector.of(value), count);
    }

    static int group(int @Nullable [] groups, int row) {
        return groups == null ? 0 : groups[row];
    }

    /** The groups of some rows. */
    static int @Nullable [] groups(int @Nullable [] groups, Selection rows, VectorScratch scratch) {
        if (groups == null) {
            return null;
        }
        int[] gathered = scratch.codes(rows.count());
        new Codes.Of32(groups).gather(rows, gathered);
        return gathered;
    }

    /** One whose result is all of its state, and merges as one more value. */
    interface Folding extends Accumulator {
        @Override
        default void merge(int @Nullable [] groups, FlatVector[] states, int count) {
            add(groups, states, count);
        }

        @Override
        default List<Vector> states(int first, int count) {
            return List.of(results(first, count));
        }

        @Override
        default @Nullable List<Vector> statesOfRows(Batch arguments) {
            return arguments.columns().size() == 1 ? arguments.columns() : null;
        }
    }

    /** One that also answers the other calls that would have the same state. */
    abstract class Shared implements Accumulator {
        private final AggregateCall own;
        private final IdentityHashMap<AggregateCall, VectorBuilder> outputs = new IdentityHashMap<>(2);

        Shared(AggregateCall own) {
            this.own = own;
        }

        /** The vector is valid until the results of the same call are read again. */
        abstract Vector results(AggregateCall call, int first, int count);

        final VectorBuilder emptyResults(AggregateCall call) {
            VectorBuilder results = outputs.computeIfAbsent(
                    call, unused -> VectorBuilder.of(call.resultType().physical(), MemoryAccount.UNTRACKED));
            results.clear();
            return results;
        }

        @Override
        public final Vector results(int first, int count) {
            return results(own, first, count);
        }
    }
}
