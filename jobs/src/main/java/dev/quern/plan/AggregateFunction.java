package dev.quern.plan;

import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import java.util.Collections;
import java.util.List;

/** The aggregates that have an accumulator. Each has partial state that is ordinary columns, and can be merged. */
public enum AggregateFunction {
    COUNT,
    /** The bits that are set in its argument. */
    COUNT_BITS,
    /** Of numbers or intervals. Exact for integers and decimals. */
    SUM,
    /** Of numbers, as a DOUBLE, or of intervals. */
    AVG,
    MIN,
    MAX,
    /** The first argument of the row that comes first in the call's order. */
    FIRST,
    /** As FIRST, of the rows that have a key. So for ARG_MAX. */
    ARG_MIN,
    ARG_MAX,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    VAR_POP,
    VAR_SAMP,
    STDDEV_POP,
    STDDEV_SAMP,
    /** Of two doubles, the dependent one first. So for the rest of the statistics. */
    COVAR_POP,
    COVAR_SAMP,
    CORR,
    REGR_SXX,
    REGR_SYY,
    REGR_SXY,
    REGR_SLOPE,
    REGR_INTERCEPT,
    REGR_R2,
    /** Of doubles or intervals, at the call's fraction of its order. */
    PERCENTILE_CONT,
    PERCENTILE_DISC,
    /** The most frequent value, and of several the first in the call's order. */
    MODE,
    /** Of a value and the separator that goes before it, in the call's order. */
    STRING_AGG,
    APPROX_COUNT_DISTINCT;

    /** What a group remembers. */
    public enum State {
        COUNT,
        /** The sum, its number of values, and how often it wrapped past 128 bits. */
        EXACT_SUM,
        /** The sum and its number of values. */
        DOUBLE_SUM,
        /** The months, days and microseconds, and the number of values. */
        INTERVAL_SUM,
        /** The arguments of the best row. */
        EXTREME,
        BITS,
        /** The number of rows, a centre, and the sums of the deviations from it and of their products. */
        MOMENTS,
        /** Every value, in eight bytes each. */
        VALUES,
        /** Every value: those that fit eight bytes, and then the others in sixteen. */
        WIDE_VALUES,
        /** Values, and how often each came. One may be listed more than once. */
        TALLY,
        /** Each distinct value, and how often it came. */
        FREQUENCIES,
        /** The arguments of every row. */
        ROWS,
        /** A few hashes, or a sketch of many. */
        SKETCH
    }

    State state(List<DataType> arguments) {
        return switch (this) {
            case COUNT, COUNT_BITS -> State.COUNT;
            case SUM, AVG -> sumState(arguments.get(0));
            case MIN, MAX, FIRST, ARG_MIN, ARG_MAX -> State.EXTREME;
            case BIT_AND, BIT_OR, BIT_XOR -> State.BITS;
            case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP, COVAR_POP, COVAR_SAMP, CORR -> State.MOMENTS;
            case REGR_SXX, REGR_SYY, REGR_SXY, REGR_SLOPE, REGR_INTERCEPT, REGR_R2 -> State.MOMENTS;
            case PERCENTILE_CONT, PERCENTILE_DISC ->
                switch (arguments.get(0).physical()) {
                    case LONG, DOUBLE -> State.VALUES;
                    case INT128 -> arguments.get(0).isNumeric() ? State.WIDE_VALUES : State.TALLY;
                    case BYTES -> State.TALLY;
                };
            case MODE -> State.FREQUENCIES;
            case STRING_AGG -> State.ROWS;
            case APPROX_COUNT_DISTINCT -> State.SKETCH;
        };
    }

    public DataType resultType(List<DataType> arguments) {
        return switch (state(arguments)) {
            case COUNT, SKETCH -> DataType.BIGINT;
            case EXACT_SUM -> this == AVG ? DataType.DOUBLE : exactSumType(arguments.get(0));
            case DOUBLE_SUM, MOMENTS -> DataType.DOUBLE;
            case INTERVAL_SUM, EXTREME, BITS, VALUES, WIDE_VALUES, TALLY, FREQUENCIES, ROWS -> arguments.get(0);
        };
    }

    /** A state whose first column is NULL is empty. */
    List<DataType> stateTypes(List<DataType> arguments) {
        return switch (state(arguments)) {
            case COUNT -> List.of(DataType.BIGINT);
            case EXACT_SUM -> List.of(widestDecimal(arguments.get(0)), DataType.BIGINT, DataType.BIGINT);
            case DOUBLE_SUM -> List.of(DataType.DOUBLE, DataType.BIGINT);
            case INTERVAL_SUM -> Collections.nCopies(4, DataType.BIGINT);
            case EXTREME, BITS -> arguments;
            case MOMENTS -> Collections.nCopies(8, DataType.DOUBLE);
            case VALUES, TALLY, FREQUENCIES, ROWS -> List.of(DataType.BYTEA);
            case WIDE_VALUES, SKETCH -> List.of(DataType.BYTEA, DataType.BYTEA);
        };
    }

    /** Whether a state grows with the values of its group. */
    public boolean isHolistic() {
        return this == PERCENTILE_CONT || this == PERCENTILE_DISC || this == MODE || this == STRING_AGG;
    }

    /** Whether a row counts when an argument other than the first is NULL. */
    public boolean takesLaterNulls() {
        return this == FIRST || this == STRING_AGG;
    }

    /** Its result for a group without rows. */
    public Value ofNoRows() {
        return this == COUNT || this == COUNT_BITS || this == APPROX_COUNT_DISTINCT ? Value.of(0L) : Value.NULL;
    }

    private static State sumState(DataType argument) {
        if (argument.equals(DataType.INTERVAL)) {
            return State.INTERVAL_SUM;
        }
        return argument.physical() == PhysicalType.DOUBLE ? State.DOUBLE_SUM : State.EXACT_SUM;
    }

    private static DataType exactSumType(DataType argument) {
        return argument.kind() == DataType.Kind.INTEGER ? DataType.BIGINT : widestDecimal(argument);
    }

    private static DataType widestDecimal(DataType argument) {
        return DataType.decimal(DataType.MAX_PRECISION, argument.scale());
    }
}
