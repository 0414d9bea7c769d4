package dev.quern.session;

import dev.quern.hadoop.ClusterCapacity;
import dev.quern.table.ChunkStore;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Remembers for a moment what YARN had free, so that a burst of statements asks it once. Thread-safe. */
final class Clusters {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final ChunkStore store;
    private volatile @Nullable Answer last;

    private record Answer(Map<String, String> properties, int threads, long nanoTime, ClusterCapacity capacity) {}

    Clusters(ChunkStore store) {
        this.store = store;
    }

    ClusterCapacity capacity(Map<String, String> properties, int threads) {
        Answer known = last;
        if (known == null
                || known.threads() != threads
                || !known.properties().equals(properties)
                || System.nanoTime() - known.nanoTime() > FRESH_NANOS) {
            ClusterCapacity capacity = ClusterCapacity.ask(store.hadoopConfiguration(), properties, threads);
            known = new Answer(properties, threads, System.nanoTime(), capacity);
            last = known;
        }
        return known.capacity();
    }
}
