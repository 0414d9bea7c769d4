package dev.quern.window;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.WindowFunction;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongBuilder;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import java.util.function.Supplier;

/** {@code ntile}. Where the rows do not divide evenly, the first tiles have one more. */
final class Tiles implements WindowColumn {
    private final Supplier<FlatVector> counts;
    private final LongBuilder results = new LongBuilder(MemoryAccount.UNTRACKED);

    /** Of the current partition, or 0 for NULL. */
    private long tiles;

    Tiles(WindowFunction.Tile function, CallInput input) {
        counts = input.operand(function.tiles());
    }

    @Override
    public Vector compute(Slice slice) {
        LongVector wanted = (LongVector) counts.get();
        results.clear();
        for (int i = 0; i < slice.count; i++) {
            long place = slice.first + i - slice.partitions.starts[i];
            if (place == 0) {
                tiles = wanted.isNull(i) ? 0 : positive(wanted.values()[i], "ntile");
            }
            if (tiles == 0) {
                results.appendNull();
            } else {
                long rows = slice.partitions.ends[i] - slice.partitions.starts[i];
                long small = rows / tiles;
                long larger = rows % tiles;
                results.appendLong(1 + (place < larger * (small + 1) ? place / (small + 1) : (place - larger) / small));
            }
        }
        return results.build();
    }

    static long positive(long argument, String function) {
        if (argument <= 0) {
            throw new QuernException(
                    ErrorCode.INVALID_PARAMETER,
                    "the argument of %s must be greater than zero, not %d".formatted(function, argument));
        }
        return argument;
    }
}
