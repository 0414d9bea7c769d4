package dev.quern.plan;

import dev.quern.type.DataType;
import dev.quern.type.Names;
import dev.quern.type.Value;
import java.util.List;

/**
 * A window function with its frame, as plain data. What varies by row is among the arguments of its call. An {@link Expr}
 * here is a literal, which then need not be sorted with the rows, or a column whose index is that of an argument.
 */
public sealed interface WindowFunction {
    WindowFunction ROW_NUMBER = new Ranking(Ranking.Kind.ROW_NUMBER);
    WindowFunction RANK = new Ranking(Ranking.Kind.RANK);

    DataType resultType(List<DataType> arguments);

    /** A call with these arguments, for EXPLAIN. */
    String describe(List<String> arguments);

    /** A row's place in its partition. */
    record Ranking(Kind kind) implements WindowFunction {
        public enum Kind {
            ROW_NUMBER,
            RANK,
            DENSE_RANK,
            PERCENT_RANK,
            CUME_DIST;

            /** Whether it is a share of the partition, and so needs its size. */
            public boolean isShare() {
                return this == PERCENT_RANK || this == CUME_DIST;
            }
        }

        @Override
        public DataType resultType(List<DataType> arguments) {
            return kind.isShare() ? DataType.DOUBLE : DataType.BIGINT;
        }

        @Override
        public String describe(List<String> arguments) {
            return WindowText.call(Names.fold(kind.name()), false);
        }
    }

    /** {@code ntile}, with as many tiles as the first row of the partition says. */
    record Tile(Expr tiles) implements WindowFunction {
        @Override
        public DataType resultType(List<DataType> arguments) {
            return DataType.INTEGER;
        }

        @Override
        public String describe(List<String> arguments) {
            return WindowText.call("ntile", false, WindowText.operand(tiles, arguments));
        }
    }

    /** {@code lead} or {@code lag} of the first argument. */
    record Shift(boolean forward, Expr offset, Expr fallback, boolean ignoreNulls) implements WindowFunction {
        @Override
        public DataType resultType(List<DataType> arguments) {
            return arguments.get(0);
        }

        @Override
        public String describe(List<String> arguments) {
            return WindowText.call(
                    forward ? "lead" : "lag",
                    ignoreNulls,
                    arguments.get(0),
                    WindowText.operand(offset, arguments),
                    WindowText.operand(fallback, arguments));
        }
    }

    /** The first argument at a position in the frame, counted from 1 at either end. */
    record Pick(boolean fromEnd, Expr position, boolean ignoreNulls, WindowFrame frame) implements WindowFunction {
        @Override
        public DataType resultType(List<DataType> arguments) {
            return arguments.get(0);
        }

        @Override
        public String describe(List<String> arguments) {
            String place = WindowText.operand(position, arguments);
            String call = place.equals("1")
                    ? WindowText.call(fromEnd ? "last_value" : "first_value", ignoreNulls, arguments.get(0))
                    : WindowText.call("nth_value", ignoreNulls, arguments.get(0), place);
            return call + frame.describe();
        }
    }

    /** An aggregate of the arguments over the frame. */
    record Aggregate(AggregateFunction function, List<Value> parameters, WindowFrame frame) implements WindowFunction {
        @Override
        public DataType resultType(List<DataType> arguments) {
            return function.resultType(arguments);
        }

        @Override
        public String describe(List<String> arguments) {
            String inside = arguments.isEmpty() ? "*" : String.join(", ", arguments);
            return WindowText.call(Names.fold(function.name()), false, inside) + frame.describe();
        }
    }
}
