package dev.quern.window;

import dev.quern.aggregate.Aggregator;
import dev.quern.plan.AggregateCall;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.Selection;

/**
 * Running aggregates along chains of ranges: each link ends up with its own rows and those of the links before it.
 *
 * <p>It is a Brent-Kung scan, so it takes two merges a link, in waves that are each one vector. A link's level is the number
 * of trailing zeros in its position, counted from 1, and the groups are numbered by level so that a wave reads a range.
 */
final class Chains {
    private final Aggregator aggregator;
    private final BlockStates ranges;
    private final BatchScratch taken = new BatchScratch();
    private final long[] partitions;
    private final long[] starts;
    private final long[] ends;
    private final int[] positions;
    private final int[] groups;
    private final int[] links;
    private final int[] sources;
    private final int[] targets;
    private final int[] firstOfLevel = new int[Integer.SIZE + 1];
    private int size;
    private int position;

    Chains(AggregateCall call, int capacity, CallInput input) {
        aggregator =
                new Aggregator(call, input.context().memory(), input.context().cancellation());
        ranges = new BlockStates(call, aggregator, input);
        partitions = new long[capacity];
        starts = new long[capacity];
        ends = new long[capacity];
        positions = new int[capacity];
        groups = new int[capacity];
        links = new int[capacity];
        sources = new int[capacity];
        targets = new int[capacity];
    }

    /** Forgets every link. */
    void reset() {
        aggregator.reset();
        size = 0;
    }

    void startChain() {
        position = 0;
    }

    /** Adds some rows to the chain, and returns the link that has all its rows so far, or -1 if it has none. */
    int extend(long partition, long from, long to) {
        if (from < to) {
            partitions[size] = partition;
            starts[size] = from;
            ends[size] = to;
            positions[size++] = ++position;
        }
        return position == 0 ? -1 : size - 1;
    }

    int size() {
        return size;
    }

    /** After {@link #scan}, the group that has a link's state. */
    int group(int link) {
        return groups[link];
    }

    /** Computes the links, as the first {@link #size} groups of the aggregator that it returns. */
    Aggregator scan() {
        int levels = numberGroups();
        aggregator.ensureGroups(size);
        for (int link = 0; link < size; link++) {
            ranges.add(partitions[link], starts[link], ends[link], groups[link]);
        }
        ranges.flush();
        for (int level = 0; level < levels - 1; level++) {
            passOn(level, 1 << level, 1 << level);
        }
        for (int level = levels - 1; level > 0; level--) {
            passOn(level, 1, 1 << (level - 1));
        }
        return aggregator;
    }

    /** Returns the number of levels. */
    private int numberGroups() {
        int[] next = new int[Integer.SIZE];
        for (int link = 0; link < size; link++) {
            next[Integer.numberOfTrailingZeros(positions[link])]++;
        }
        int levels = 0;
        for (; next[levels] > 0; levels++) {
            firstOfLevel[levels + 1] = firstOfLevel[levels] + next[levels];
            next[levels] = firstOfLevel[levels];
        }
        for (int link = 0; link < size; link++) {
            int group = next[Integer.numberOfTrailingZeros(positions[link])]++;
            groups[link] = group;
            links[group] = link;
        }
        return levels;
    }

    /** Merges each link of a level into those of its chain that are a power of two further on, between these two powers. */
    private void passOn(int level, int nearest, int furthest) {
        int first = firstOfLevel[level];
        int width = firstOfLevel[level + 1] - first;
        int count = 0;
        for (int step = nearest; step <= furthest; step *= 2) {
            for (int i = 0; i < width; i++) {
                int link = links[first + i];
                if (link + step < size && positions[link + step] == positions[link] + step) {
                    sources[count] = i;
                    targets[count++] = groups[link + step];
                }
            }
        }
        if (count > 0) {
            aggregator.merge(targets, taken.take(aggregator.states(first, width), Selection.of(sources, count)));
        }
    }

    void discardBefore(long row) {
        ranges.discardBefore(row);
    }

    void close() {
        aggregator.close();
        ranges.clear();
    }
}
