package dev.quern.window;

import dev.quern.aggregate.Aggregator;
import dev.quern.plan.AggregateCall;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;

/**
 * Aggregates overlapping frames with a few merges each, whatever their width, and with no subtraction.
 *
 * <p>Frames only move forward, so a run of them shares a pivot row. Each is then a tail that ends at the pivot and a head
 * that starts there. The tails of a run are one chain, taken backwards, and the heads another.
 */
final class SlidingFrames implements OverlappingFrames {
    private final Aggregator totals;
    private final Chains chains;
    private final int[] tails;
    private final int[] heads;
    private final int[] sources;
    private final int[] targets;
    private final BatchScratch taken = new BatchScratch();

    SlidingFrames(AggregateCall call, CallInput input) {
        int capacity = input.context().batchRows();
        totals = new Aggregator(call, input.context().memory(), input.context().cancellation());
        chains = new Chains(call, 2 * capacity, input);
        tails = new int[capacity];
        heads = new int[capacity];
        sources = new int[2 * capacity];
        targets = new int[2 * capacity];
    }

    @Override
    public Vector results(Spans[] parts, long[] partitions, int first, int end) {
        totals.reset();
        int count = end - first;
        for (Spans part : parts) {
            chains.reset();
            for (int frame = first; frame < end; ) {
                frame = linkRun(part, partitions, frame, end);
            }
            Aggregator links = chains.scan();
            int merges = listMerges(first, end);
            if (parts.length == 1 && isOneLinkEach(merges, count)) {
                return taken.column(0).take(links.results(0, chains.size()), Selection.of(sources, count));
            }
            totals.ensureGroups(count);
            if (merges > 0) {
                totals.merge(targets, taken.take(links.states(0, chains.size()), Selection.of(sources, merges)));
            }
        }
        return totals.results(0, count);
    }

    /** Links the frames that can share a pivot with the first, and returns the next frame. */
    private int linkRun(Spans part, long[] partitions, int first, int limit) {
        long[] starts = part.starts;
        long[] ends = part.ends;
        long partition = partitions[first];
        boolean growing = first + 1 < limit && starts[first + 1] == starts[first];
        long pivot = growing ? starts[first] : ends[first];
        int end = first;
        chains.startChain();
        for (long reached = pivot; end < limit && starts[end] <= pivot && partitions[end] == partition; end++) {
            heads[end] = chains.extend(partition, reached, ends[end]);
            reached = ends[end];
        }
        chains.startChain();
        long reached = pivot;
        for (int frame = end - 1; frame >= first; frame--) {
            tails[frame] = chains.extend(partition, starts[frame], reached);
            reached = starts[frame];
        }
        return end;
    }

    private int listMerges(int first, int end) {
        int count = 0;
        for (int frame = first; frame < end; frame++) {
            if (tails[frame] >= 0) {
                sources[count] = chains.group(tails[frame]);
                targets[count++] = frame - first;
            }
            if (heads[frame] >= 0) {
                sources[count] = chains.group(heads[frame]);
                targets[count++] = frame - first;
            }
        }
        return count;
    }

    /** So it is for running totals, whose links are the results. */
    private boolean isOneLinkEach(int merges, int frames) {
        boolean each = merges == frames;
        for (int i = 0; each && i < merges; i++) {
            each = targets[i] == i;
        }
        return each;
    }

    @Override
    public void discardBefore(long row) {
        chains.discardBefore(row);
    }

    @Override
    public void close() {
        totals.close();
        chains.close();
    }
}
