package dev.quern.plan;

import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.util.List;

/**
 * One aggregate of a grouping. Rows in which an argument is NULL do not count.
 *
 * @param parameters the constants that say how it aggregates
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

    public List<DataType> stateTypes() {
        return function.stateTypes(argumentTypes);
    }
}
