package dev.quern.index;

import static java.util.Objects.requireNonNull;

import dev.quern.file.Folders;
import dev.quern.file.Replicas;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Where the replicas of one snapshot's chunks lie. They come from one listing of the data folder, which is made when
 * someone first asks, and again once it is {@link #MAX_AGE} old. They only say where reading is cheapest: a reader asks
 * the NameNode afresh. Thread-safe.
 */
public final class ChunkLocations {
    static final Duration MAX_AGE = Duration.ofSeconds(30);

    /** See {@link Folders#replicas}. */
    public interface Listing {
        void run(BiConsumer<String, Replicas> files) throws IOException;
    }

    private final List<ChunkEntry> chunks;
    private final Listing listing;
    private final LongSupplier nanoClock;
    private Replicas @Nullable [] replicas;
    private long listedAt;

    public ChunkLocations(List<ChunkEntry> chunks, Listing listing) {
        this(chunks, listing, System::nanoTime);
    }

    ChunkLocations(List<ChunkEntry> chunks, Listing listing, LongSupplier nanoClock) {
        this.chunks = chunks;
        this.listing = listing;
        this.nanoClock = nanoClock;
    }

    /** Of the chunk at this position. If the listing fails, what was known before stands for another term. */
    public synchronized Replicas of(int chunk) {
        if (replicas == null || nanoClock.getAsLong() - listedAt > MAX_AGE.toNanos()) {
            try {
                refresh();
            } catch (IOException e) {
                LoggerFactory.getLogger(ChunkLocations.class).warn("Could not locate the chunks", e);
                replicas = replicas == null ? unknown() : replicas;
                listedAt = nanoClock.getAsLong();
            }
        }
        return requireNonNull(replicas)[chunk];
    }

    /** Lists the folder now. */
    public synchronized void refresh() throws IOException {
        Map<String, Integer> positions = new HashMap<>();
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            positions.putIfAbsent(chunks.get(chunk).location(), chunk);
        }
        Replicas[] listed = unknown();
        Map<String, String> hosts = new HashMap<>();
        listing.run((location, found) -> {
            Integer chunk = positions.get(location);
            if (chunk != null) {
                String[] shared = found.hosts().stream()
                        .map(host -> hosts.computeIfAbsent(host, Function.identity()))
                        .toArray(String[]::new);
                listed[chunk] = new Replicas(found.count(), List.of(shared));
            }
        });
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            // The hosts are those of a file's first block, which the later parts of an attached file do not lie in.
            int first = requireNonNull(positions.get(chunks.get(chunk).location()));
            listed[chunk] = first == chunk ? listed[chunk] : new Replicas(listed[first].count(), List.of());
        }
        replicas = listed;
        listedAt = nanoClock.getAsLong();
    }

    private Replicas[] unknown() {
        Replicas[] none = new Replicas[chunks.size()];
        Arrays.fill(none, Replicas.NONE);
        return none;
    }
}
