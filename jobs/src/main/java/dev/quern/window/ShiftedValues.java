package dev.quern.window;

import dev.quern.memory.MemoryAccount;
import dev.quern.plan.Expr;
import dev.quern.plan.WindowFunction;
import dev.quern.vector.Batch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import dev.quern.vector.VectorScratch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code lag} and {@code lead}. */
final class ShiftedValues implements WindowColumn {
    /** Further than any partition reaches, and safe to negate and add. */
    private static final long FAR = 1L << 62;

    private final boolean forward;
    private final Candidates candidates;
    private final Supplier<FlatVector> offsets;
    private final @Nullable Supplier<FlatVector> fallbacks;
    private final VectorBuilder results;
    private final VectorScratch scratch = new VectorScratch();

    ShiftedValues(WindowFunction.Shift function, CallInput input) {
        forward = function.forward();
        candidates = new Candidates(function.ignoreNulls(), input);
        offsets = input.operand(function.offset());
        boolean none = function.fallback() instanceof Expr.Literal literal
                && literal.value().isNull();
        fallbacks = none ? null : input.operand(function.fallback());
        results = VectorBuilder.of(function.fallback().type().physical(), MemoryAccount.UNTRACKED);
    }

    @Override
    public void append(Batch input) {
        candidates.append(input);
    }

    @Override
    public Vector compute(Slice slice) {
        LongVector distances = (LongVector) offsets.get();
        long[] chosen = scratch.longs(slice.count);
        int[] outside = scratch.codes(slice.count);
        int misses = 0;
        for (int i = 0; i < slice.count; i++) {
            if (distances.isNull(i)) {
                chosen[i] = Candidates.NONE;
            } else {
                long distance = Math.max(-FAR, Math.min(FAR, distances.values()[i]));
                chosen[i] = shifted(slice, i, forward ? distance : -distance);
                outside[misses] = i;
                misses += chosen[i] == Candidates.NONE ? 1 : 0;
            }
        }
        FlatVector values = candidates.fetch(chosen, slice);
        if (fallbacks == null || misses == 0) {
            return values;
        }
        FlatVector others = fallbacks.get();
        results.clear();
        for (int i = 0, miss = 0; i < slice.count; i++) {
            boolean missed = miss < misses && outside[miss] == i;
            results.appendRow(missed ? others : values, i);
            miss += missed ? 1 : 0;
        }
        return results.build();
    }

    private long shifted(Slice slice, int index, long distance) {
        long row = slice.first + index;
        if (distance < 0) {
            long candidate = candidates.before(row) + distance;
            return candidate < candidates.before(slice.partitions.starts[index])
                    ? Candidates.NONE
                    : candidates.row(candidate);
        } else if (distance > 0) {
            long candidate = candidates.before(row + 1) + distance - 1;
            return candidate < candidates.before(slice.partitions.ends[index])
                    ? candidates.row(candidate)
                    : Candidates.NONE;
        }
        return row;
    }

    @Override
    public void discardBefore(long row) {
        candidates.discardBefore(row);
    }

    @Override
    public void close() {
        candidates.clear();
    }
}
