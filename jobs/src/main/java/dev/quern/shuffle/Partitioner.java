package dev.quern.shuffle;

import dev.quern.vector.Batch;
import dev.quern.vector.Selection;
import dev.quern.vector.VectorScratch;
import java.util.Arrays;

/** Deals the rows of batches out to partitions. One thread only. */
public abstract sealed class Partitioner permits HashPartitioner, RangePartitioner {
    private final int[] ends;
    private final VectorScratch scratch = new VectorScratch();

    /** Takes the rows of one partition, which stay valid until the next batch is dealt. */
    interface Receiver {
        void accept(int partition, Selection rows);
    }

    Partitioner(int partitions) {
        this.ends = new int[partitions];
    }

    final int partitions() {
        return ends.length;
    }

    abstract void assign(Batch batch, int[] partitions);

    final void deal(Batch batch, Receiver receiver) {
        int count = batch.rowCount();
        int[] partitions = scratch.codes(count);
        assign(batch, partitions);
        // So it is for rows that come in order.
        if (count > 0 && Arrays.equals(partitions, 0, count - 1, partitions, 1, count)) {
            receiver.accept(partitions[0], Selection.all(count));
            return;
        }
        Arrays.fill(ends, 0);
        for (int row = 0; row < count; row++) {
            ends[partitions[row]]++;
        }
        int start = 0;
        for (int partition = 0; partition < ends.length; partition++) {
            int rows = ends[partition];
            ends[partition] = start;
            start += rows;
        }
        int[] rows = scratch.starts(count);
        for (int row = 0; row < count; row++) {
            rows[ends[partitions[row]]++] = row;
        }
        start = 0;
        for (int partition = 0; partition < ends.length; partition++) {
            if (ends[partition] > start) {
                receiver.accept(partition, new Selection(rows, start, ends[partition] - start));
            }
            start = ends[partition];
        }
    }
}
