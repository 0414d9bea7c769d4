package dev.quern.shuffle;

import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.ConstantVector;
import dev.quern.vector.Selection;
import dev.quern.vector.Vector;
import dev.quern.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers the rows that a partitioner deals into full batches for each partition. One thread at a time. */
public final class Dealer {
    private static final long KEPT_BYTES = 1 << 14;

    private final Partitioner partitioner;
    private final int batchRows;
    private final long bytesPerPartition;
    private final Receiver receiver;
    private final VectorBuilder[][] open;
    private final int[] sizes;
    private final List<DataType> types;
    private final MemoryAccount[] memories;
    private final BatchScratch flattened = new BatchScratch();

    /** Fewer than a batch has, where the rows are wide for the memory allowed. */
    private long fullRows;

    /** Takes a borrowed batch of one partition. */
    public interface Receiver {
        void accept(int partition, Batch batch);
    }

    public Dealer(
            Partitioner partitioner,
            List<DataType> types,
            int batchRows,
            long allowance,
            MemoryAccount memory,
            Receiver receiver) {
        this.partitioner = partitioner;
        this.batchRows = batchRows;
        this.bytesPerPartition = allowance / 2 / partitioner.partitions();
        this.receiver = receiver;
        this.sizes = new int[partitioner.partitions()];
        this.open = new VectorBuilder[partitioner.partitions()][types.size()];
        this.types = types;
        this.memories = new MemoryAccount[open.length];
        for (int partition = 0; partition < open.length; partition++) {
            memories[partition] = memory.child();
            startEmpty(partition);
        }
    }

    private void startEmpty(int partition) {
        memories[partition].close();
        Arrays.setAll(open[partition], i -> VectorBuilder.of(types.get(i).physical(), memories[partition]));
    }

    public void deal(Batch batch) {
        deal(batch, batch, 0);
    }

    /** Deals rows by the keys of the same rows in another form, which is larger by so many bytes. */
    @SuppressWarnings("ReferenceEquality") // Only to flatten a column once.
    void deal(Batch rows, Batch keyed, long extraBytes) {
        Vector[] columns = new Vector[types.size()];
        Vector[] keys = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            Vector column = rows.column(i);
            columns[i] = column instanceof ConstantVector constant
                            && constant.single().isNull(0)
                    ? constant
                    : flattened.column(i).flatten(column);
            keys[i] = keyed.column(i) == column ? columns[i] : keyed.column(i);
        }
        Batch flat = Batch.of(rows.rowCount(), columns);
        fullRows = Math.min(batchRows, bytesPerPartition * flat.rowCount() / Math.max(1, flat.byteSize() + extraBytes));
        List<Share> shares = new ArrayList<>();
        partitioner.deal(Batch.of(rows.rowCount(), keys), (partition, some) -> shares.add(new Share(partition, some)));
        append(flat, shares);
    }

    /** Hands over the batches that are not yet full. */
    public void flush() {
        for (int partition = 0; partition < open.length; partition++) {
            if (sizes[partition] > 0) {
                handOver(partition);
            }
        }
    }

    private record Share(int partition, Selection rows) {}

    /** Column by column, so that each stays in the processor's cache while all the partitions gather from it. */
    private void append(Batch batch, List<Share> shares) {
        for (int i = 0; i < types.size(); i++) {
            Vector column = batch.column(i);
            for (Share share : shares) {
                open[share.partition()][i].append(column, share.rows());
            }
        }
        for (Share share : shares) {
            sizes[share.partition()] += share.rows().count();
            if (sizes[share.partition()] >= fullRows) {
                handOver(share.partition());
            }
        }
    }

    private void handOver(int partition) {
        VectorBuilder[] builders = open[partition];
        Vector[] columns = new Vector[builders.length];
        Arrays.setAll(columns, i -> builders[i].build());
        receiver.accept(partition, Batch.of(sizes[partition], columns));
        sizes[partition] = 0;
        for (VectorBuilder builder : builders) {
            builder.clear();
        }
        // One large row must not leave its room behind in every partition.
        if (memories[partition].held() > Math.max(KEPT_BYTES, 4 * bytesPerPartition)) {
            startEmpty(partition);
        }
    }
}
