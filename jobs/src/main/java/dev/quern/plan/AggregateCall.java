package dev.quern.plan;

import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One aggregate of a grouping. Rows in which an argument is NULL do not count, unless the function {@linkplain
 * AggregateFunction#takesLaterNulls takes them}.
 *
 * @param parameters the constants that say how it aggregates: its {@link #order}, and then a percentile's fraction
 * @param argumentTypes the types of the original arguments, in every phase; none for {@code count(*)}
 * @param inputs the columns that hold the arguments or, when merging, the states
 * @param merging whether the input is the state that an earlier phase emitted
 */
public record AggregateCall(
        AggregateFunction function,
        List<Value> parameters,
        List<DataType> argumentTypes,
        List<Integer> inputs,
        boolean merging) {

    public DataType resultType() {
        return function.resultType(argumentTypes);
    }

    public AggregateFunction.State state() {
        return function.state(argumentTypes);
    }

    public List<DataType> stateTypes() {
        return function.stateTypes(argumentTypes);
    }

    /** The parameter for one key of the order. The key's column is a position among the arguments. */
    public static Value parameter(SortKey key) {
        return Value.of(4L * key.column() + (key.descending() ? 2 : 0) + (key.nullsFirst() ? 1 : 0));
    }

    public List<SortKey> order() {
        List<SortKey> order = new ArrayList<>();
        for (Value parameter : parameters) {
            if (parameter instanceof Value.OfLong key) {
                order.add(new SortKey((int) (key.value() / 4), (key.value() & 2) != 0, (key.value() & 1) != 0));
            }
        }
        return order;
    }

    public double fraction() {
        return ((Value.OfDouble) parameters.get(parameters.size() - 1)).value();
    }

    /**
     * The position of the call whose state serves the one at {@code index}: itself, or the first that would remember the
     * same. So several percentiles of a column hold its values once, and a mean shares a sum. Only owners have state columns.
     */
    public static int stateOwner(List<AggregateCall> calls, int index) {
        AggregateCall call = calls.get(index);
        AggregateFunction.State state = call.state();
        boolean shared = switch (state) {
            case EXACT_SUM, DOUBLE_SUM, MOMENTS, VALUES, WIDE_VALUES, TALLY, FREQUENCIES -> true;
            default -> false;
        };
        for (int earlier = 0; shared && earlier < index; earlier++) {
            AggregateCall other = calls.get(earlier);
            if (other.inputs.equals(call.inputs) && other.merging == call.merging && other.state() == state) {
                return earlier;
            }
        }
        return index;
    }

    /** The calls that merge the states which these emit after so many keys. */
    public static List<AggregateCall> merging(List<AggregateCall> calls, int keyCount) {
        List<AggregateCall> merges = new ArrayList<>();
        int position = keyCount;
        for (AggregateCall call : calls) {
            int owner = stateOwner(calls, merges.size());
            int end = position + (owner < merges.size() ? 0 : call.stateTypes().size());
            List<Integer> states = owner < merges.size()
                    ? merges.get(owner).inputs
                    : IntStream.range(position, end).boxed().toList();
            merges.add(new AggregateCall(call.function, call.parameters, call.argumentTypes, states, true));
            position = end;
        }
        return merges;
    }
}
