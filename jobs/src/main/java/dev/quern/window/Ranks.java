package dev.quern.window;

import dev.quern.plan.WindowFunction;
import dev.quern.vector.DoubleVector;
import dev.quern.vector.LongVector;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorScratch;

/** The functions that depend only on where a row and its peers lie in their partition. */
final class Ranks implements WindowColumn {
    private final WindowFunction.Ranking.Kind kind;
    private final VectorScratch scratch = new VectorScratch();

    Ranks(WindowFunction.Ranking.Kind kind, Slice slice) {
        this.kind = kind;
        if (kind != WindowFunction.Ranking.Kind.ROW_NUMBER) {
            slice.needPeers();
        }
    }

    @Override
    public Vector compute(Slice slice) {
        return switch (kind) {
            case ROW_NUMBER -> rowNumbers(slice);
            case RANK -> places(slice.peers.starts, slice.partitions.starts, slice.count);
            case DENSE_RANK -> places(slice.peers.numbers, slice.firstGroups, slice.count);
            case PERCENT_RANK -> shares(slice, slice.peers.starts, 1);
            case CUME_DIST -> shares(slice, slice.peers.ends, 0);
        };
    }

    private Vector rowNumbers(Slice slice) {
        long[] numbers = scratch.longs(slice.count);
        long[] starts = slice.partitions.starts;
        for (int i = 0; i < slice.count; i++) {
            numbers[i] = slice.first + i - starts[i] + 1;
        }
        return new LongVector(numbers, null, slice.count);
    }

    private Vector places(long[] positions, long[] origins, int count) {
        long[] places = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            places[i] = positions[i] - origins[i] + 1;
        }
        return new LongVector(places, null, count);
    }

    /** The rows before each position, as a share of the partition less some of its rows. */
    private Vector shares(Slice slice, long[] positions, int uncounted) {
        double[] shares = scratch.doubles(slice.count);
        long[] starts = slice.partitions.starts;
        long[] ends = slice.partitions.ends;
        for (int i = 0; i < slice.count; i++) {
            shares[i] = (double) (positions[i] - starts[i]) / (double) Math.max(1, ends[i] - starts[i] - uncounted);
        }
        return new DoubleVector(shares, null, slice.count);
    }
}
