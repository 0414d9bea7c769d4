package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.FlatVector;
import dev.quern.vector.RowPages;
import dev.quern.vector.Selection;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Sends rows to partitions that follow each other in an order. */
public final class RangePartitioner extends Partitioner {
    private static final int SAMPLES_PER_PARTITION = 32;

    private final RowOrder order;
    private final FlatVector[] splitters;
    private final long[] prefixes;
    private final BatchScratch flattened = new BatchScratch();

    /** Each of the splitter rows, which are in order, is the last that its partition may hold. */
    public RangePartitioner(RowOrder order, Batch splitters) {
        super(splitters.rowCount() + 1);
        this.order = order;
        this.splitters = new BatchScratch().flatten(splitters);
        this.prefixes = new long[splitters.rowCount()];
        Arrays.setAll(prefixes, row -> order.prefix(this.splitters, row));
    }

    /** Chooses splitters that cut the batches into partitions of about equal size. */
    public static Batch sampleSplitters(
            RowOrder order, Iterator<Batch> batches, long rows, List<DataType> types, int partitions) {
        long stride = Math.max(1, rows / ((long) partitions * SAMPLES_PER_PARTITION));
        RowPages sample = new RowPages(types, MemoryAccount.UNTRACKED);
        long next = 0;
        while (batches.hasNext()) {
            Batch batch = batches.next();
            for (; next < batch.rowCount(); next += stride) {
                sample.append(batch, new Selection(null, (int) next, 1));
            }
            next -= batch.rowCount();
        }
        int[] sorted = RowSorter.sort(sample, order, MemoryAccount.UNTRACKED, () -> {});
        int[] chosen = new int[partitions - 1];
        Arrays.setAll(chosen, i -> sorted[(int) ((i + 1L) * sorted.length / partitions)]);
        return sample.reader().batch(chosen, chosen.length);
    }

    @Override
    void assign(Batch batch, int[] partitions) {
        FlatVector[] columns = flattened.flatten(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            long prefix = order.prefix(columns, row);
            int low = 0;
            int high = prefixes.length;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (prefix > prefixes[middle]
                        || (prefix == prefixes[middle] && order.compare(columns, row, splitters, middle, 0) > 0)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            partitions[row] = low;
        }
    }
}
