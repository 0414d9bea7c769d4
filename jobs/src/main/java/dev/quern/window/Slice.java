package dev.quern.window;

import dev.quern.operator.OperatorContext;
import dev.quern.plan.SortKey;
import dev.quern.plan.Step;
import dev.quern.vector.Batch;
import java.util.Arrays;

/** The rows whose results are being computed, and where they lie among the partitions and their peers. */
final class Slice {
    final Runs partitions;
    final Runs peers;

    /** For each row, the number of the first group of peers in its partition. */
    final long[] firstGroups;

    /** The number of the first row in the stream. */
    long first;

    int count;
    Batch batch = Batch.of(0);

    private boolean readsPeers;
    private long firstGroup;
    private boolean[] changed = {};

    Slice(Step.Window step, OperatorContext context) {
        partitions = new Runs(step.partition(), step.types(), context);
        peers = new Runs(step.order().stream().map(SortKey::column).toList(), step.types(), context);
        firstGroups = new long[context.batchRows()];
    }

    /** Peers are found only if some function asks for them, before the first row. */
    void needPeers() {
        readsPeers = true;
    }

    /** Notes where the partitions and peers of some input start. */
    void append(Batch input) {
        if (changed.length < input.rowCount()) {
            changed = new boolean[input.rowCount()];
        }
        Arrays.fill(changed, 0, input.rowCount(), false);
        partitions.append(input, changed);
        if (readsPeers) {
            peers.append(input, changed);
        }
    }

    /** The number of the first row after the slice. */
    long end() {
        return first + count;
    }

    /** Moves on to the rows that follow, of which there is at most a batch. */
    void advance(Batch rows) {
        first = end();
        count = rows.rowCount();
        batch = rows;
        partitions.locate(first, count);
        partitions.discardBefore(partitions.numbers[0]);
        if (readsPeers) {
            peers.locate(first, count);
            long group = firstGroup;
            for (int i = 0; i < count; i++) {
                group = partitions.starts[i] == first + i ? peers.numbers[i] : group;
                firstGroups[i] = group;
            }
            firstGroup = group;
        }
    }

    /** Forgets the groups of peers before the last row's partition or, if no function looks back, before that row. */
    void discardPeers(boolean lookBack) {
        if (readsPeers) {
            peers.discardBefore(lookBack ? firstGroup : peers.numbers[count - 1]);
        }
    }

    void clear() {
        partitions.clear();
        peers.clear();
    }
}
