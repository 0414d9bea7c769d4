package dev.quern.function;

import static dev.quern.function.Definition.define;

import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.List;

/** Checks that the binder writes into queries. SQL cannot name them. */
final class InternalFunctions {
    static final List<ScalarFunction> FUNCTIONS = List.of(
            define("at_most_one_row(BIGINT): BOOLEAN", "True, unless a scalar subquery has several rows.")
                    .longs((in, row) -> {
                        if (in.longAt(0, row) > 1) {
                            throw new QuernException(
                                    ErrorCode.TOO_MANY_ROWS,
                                    "a subquery that stands for one value has %,d rows".formatted(in.longAt(0, row)));
                        }
                        return 1;
                    }),
            define("row_count(BIGINT, VARCHAR): BIGINT", "The count of a LIMIT or OFFSET, unless it is negative.")
                    .longs((in, row) -> {
                        if (in.longAt(0, row) < 0) {
                            throw new QuernException(
                                    ErrorCode.INVALID_PARAMETER,
                                    "%s cannot be negative, and is %d."
                                            .formatted(
                                                    ((Value.OfBytes) in.argument(1)
                                                                    .value(row))
                                                            .text(),
                                                    in.longAt(0, row)));
                        }
                        return in.longAt(0, row);
                    }));

    private InternalFunctions() {}
}
