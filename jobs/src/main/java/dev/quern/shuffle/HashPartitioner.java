package dev.quern.shuffle;

import dev.quern.vector.Batch;
import dev.quern.vector.BatchScratch;
import dev.quern.vector.KeyHasher;
import java.util.List;

/** Sends rows with equal keys to the same partition, in every process. */
public final class HashPartitioner extends Partitioner {
    private final List<Integer> keys;
    private final int multiplier;
    private final KeyHasher hasher = new KeyHasher();
    private final BatchScratch flattened = new BatchScratch();

    /** Each level cuts the rows of a partition of the level before anew. */
    public HashPartitioner(List<Integer> keys, int partitions, int level) {
        super(partitions);
        this.multiplier = 1 + 2 * level * 0x9E3779B9;
        this.keys = keys;
    }

    @Override
    void assign(Batch batch, int[] partitions) {
        long[] hashes = hasher.hash(flattened.flatten(batch.project(keys)), batch.rowCount());
        int count = partitions();
        for (int row = 0; row < batch.rowCount(); row++) {
            partitions[row] = (int) ((((hashes[row] * multiplier) & 0xFFFFFFFFL) * count) >>> 32);
        }
    }
}
