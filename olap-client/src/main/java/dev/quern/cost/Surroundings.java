package dev.quern.cost;

import dev.quern.hadoop.ClusterCapacity;
import dev.quern.memory.MemoryAccount;
import dev.quern.operator.Cancellation;
import dev.quern.table.ChunkStore;

/** What one statement's estimates depend on besides its plan. */
public record Surroundings(
        ChunkStore store, Rates rates, Cluster cluster, MemoryAccount memory, Cancellation cancellation) {
    /** Slow to ask, so only long statements do. */
    public interface Cluster {
        ClusterCapacity capacity(int threadsPerTask);
    }
}
