package dev.quern.window;

import dev.quern.plan.WindowFunction;
import dev.quern.vector.Batch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;
import java.util.function.Supplier;

/** {@code first_value}, {@code last_value} and {@code nth_value}. */
final class PickedValues implements WindowColumn {
    private final boolean fromEnd;
    private final Candidates candidates;
    private final Frames frames;
    private final Supplier<FlatVector> positions;
    private final VectorScratch scratch = new VectorScratch();

    PickedValues(WindowFunction.Pick function, CallInput input) {
        fromEnd = function.fromEnd();
        candidates = new Candidates(function.ignoreNulls(), input);
        frames = new Frames(function.frame(), input);
        positions = input.operand(function.position());
    }

    @Override
    public void append(Batch input) {
        candidates.append(input);
    }

    @Override
    public Vector compute(Slice slice) {
        Spans[] parts = frames.find(slice);
        LongVector wanted = (LongVector) positions.get();
        long[] chosen = scratch.longs(slice.count);
        for (int i = 0; i < slice.count; i++) {
            chosen[i] = wanted.isNull(i)
                    ? Candidates.NONE
                    : pick(parts, i, Tiles.positive(wanted.values()[i], "nth_value") - 1);
        }
        return candidates.fetch(chosen, slice);
    }

    private long pick(Spans[] parts, int index, long skipped) {
        long left = skipped;
        for (int passed = 0; passed < parts.length; passed++) {
            Spans part = parts[fromEnd ? parts.length - 1 - passed : passed];
            long first = candidates.before(part.starts[index]);
            long end = candidates.before(part.ends[index]);
            if (left < end - first) {
                return candidates.row(fromEnd ? end - 1 - left : first + left);
            }
            left -= end - first;
        }
        return Candidates.NONE;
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
