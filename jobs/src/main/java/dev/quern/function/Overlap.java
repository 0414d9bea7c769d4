package dev.quern.function;

import static dev.quern.function.Definition.define;

import dev.quern.type.DataType;

/** OVERLAPS. A period includes its start but not its end, and one known end can be enough for an answer. */
final class Overlap {
    private static final long ABSENT = Long.MAX_VALUE;

    private Overlap() {}

    static ScalarFunction of(String start, String firstEnd, String secondEnd) {
        return define(
                        "overlaps(%s, %s, %s, %s): BOOLEAN".formatted(start, firstEnd, start, secondEnd),
                        "(start, end or length) OVERLAPS (start, end or length): whether the periods share a moment.")
                .failsIf(call -> firstEnd.equals("INTERVAL") || secondEnd.equals("INTERVAL"))
                .handlesNulls()
                .longs(Overlap::test);
    }

    private static long test(Invocation in, int row) {
        long a = moment(in, 0, row);
        long b = moment(in, 1, row);
        long c = moment(in, 2, row);
        long d = moment(in, 3, row);
        long firstStart = Math.min(a, b);
        long secondStart = Math.min(c, d);
        long earlierEnd = firstStart < secondStart ? Math.max(a, b) : Math.max(c, d);
        long laterStart = Math.max(firstStart, secondStart);
        if (firstStart != secondStart && earlierEnd != ABSENT && laterStart < earlierEnd) {
            return 1;
        } else if (Math.max(Math.max(a, b), Math.max(c, d)) == ABSENT) {
            in.setNull(row);
        }
        return firstStart == secondStart ? 1 : 0;
    }

    private static long moment(Invocation in, int argument, int row) {
        if (in.argument(argument).isNull(row)) {
            return ABSENT;
        } else if (!in.type(argument).equals(DataType.INTERVAL)) {
            return in.longAt(argument, row);
        }
        long start = moment(in, argument - 1, row);
        return start == ABSENT
                ? ABSENT
                : DateArithmetic.shifted(in, in.type(0), start, in.intervalAt(argument, row), 1);
    }
}
