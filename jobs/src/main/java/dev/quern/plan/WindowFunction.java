package dev.quern.plan;

import dev.quern.type.DataType;
import java.util.List;

/** A window function with its frame, as plain data. What varies by row is among the arguments of its call. */
public record WindowFunction(String name) {
    public static final WindowFunction ROW_NUMBER = new WindowFunction("row_number");
    public static final WindowFunction RANK = new WindowFunction("rank");

    public DataType resultType(List<DataType> arguments) {
        return DataType.BIGINT;
    }

    /** A call with these arguments, for EXPLAIN. */
    public String describe(List<String> arguments) {
        return name + "(" + String.join(", ", arguments) + ")";
    }
}
