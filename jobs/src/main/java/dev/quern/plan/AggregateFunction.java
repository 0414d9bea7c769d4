package dev.quern.plan;

import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import java.util.List;

/** The aggregates that have an accumulator. Each has partial state that is ordinary columns, and can be merged. */
public enum AggregateFunction {
    COUNT,
    /** Of numbers. Exact for integers and decimals. */
    SUM,
    /** Of numbers, as a DOUBLE. */
    AVG,
    MIN,
    MAX;

    public DataType resultType(List<DataType> arguments) {
        return switch (this) {
            case COUNT -> DataType.BIGINT;
            case SUM -> sumType(arguments.get(0));
            case AVG -> DataType.DOUBLE;
            case MIN, MAX -> arguments.get(0);
        };
    }

    /** Whether a state holds every value of its group. */
    public boolean isHolistic() {
        return false;
    }

    /** Its result for a group without rows. */
    public Value ofNoRows() {
        return this == COUNT ? Value.of(0L) : Value.NULL;
    }

    public List<DataType> stateTypes(List<DataType> arguments) {
        return switch (this) {
            case COUNT, MIN, MAX -> List.of(resultType(arguments));
            // The sum and its number of values; an exact sum also counts how often it wrapped past 128 bits.
            case SUM, AVG ->
                arguments.get(0).physical() == PhysicalType.DOUBLE
                        ? List.of(DataType.DOUBLE, DataType.BIGINT)
                        : List.of(widestDecimal(arguments.get(0)), DataType.BIGINT, DataType.BIGINT);
        };
    }

    private static DataType sumType(DataType argument) {
        if (argument.physical() == PhysicalType.DOUBLE) {
            return DataType.DOUBLE;
        }
        return argument.kind() == DataType.Kind.INTEGER ? DataType.BIGINT : widestDecimal(argument);
    }

    private static DataType widestDecimal(DataType argument) {
        return DataType.decimal(DataType.MAX_PRECISION, argument.scale());
    }
}
